"""A sample with its closure."""

from typing import Annotated, Any

from pydantic import Field

from limitcheck.checkers.samples import close
from limitcheck.spec import Judgement, holds, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural, StoredSize, portable, validate


class _Saved(Case):
    hypotheses: Annotated[StoredClass, Field(alias="class")]
    sample: tuple[StoredPoint, ...]
    noise: Natural
    size: StoredSize | None
    closure: Any
    version_space: Any = None


def replay_closure(data: object) -> Judgement:
    saved = validate(_Saved, data)
    found = close(saved.hypotheses, saved.sample, saved.noise)
    space = portable({"cardinality": found.cardinality, "members": found.members})
    agrees = (saved.size, saved.closure) == (found.size, portable(found.closure))
    step = f"At noise {saved.noise} the closure is {found.preview}."
    if saved.version_space not in (None, space):
        return violated(f"The version space is {', '.join(found.members) or 'empty'}.")
    return holds(step) if agrees else violated(step)
