"""What every JSON document has in common, whether it is printed by `--json` or kept by `--save`."""

import platform
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, PlainSerializer

from limitcheck import __version__
from limitcheck.spec import Judgement
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import FORMAT

_LIBRARIES = ("z3-solver", "islpy", "hypothesis")


@cache
def versions() -> dict[str, str]:
    """The versions of Python and of the libraries that an answer may depend on."""
    from importlib.metadata import version

    ours = {"python": platform.python_version(), "limitcheck": __version__}
    return ours | {name: version(name) for name in _LIBRARIES}


class Stamped(Case):
    """A document, under its format version and with the versions, seed and budgets behind it.

    There is one subclass for each kind of document, which fixes `kind`. It both writes the
    document, through `data`, and reads it back. The stamp is a record, and nothing is checked
    against it.
    """

    format: int = FORMAT
    kind: str
    versions: Annotated[Any, PlainSerializer(lambda recorded: recorded or versions())] = None
    """Those of a document that was read. A new one looks them up only when it is written."""
    seed: Any = None
    budgets: Any = Field(default_factory=dict)

    @classmethod
    def prepare(cls) -> None:
        """Do ahead of time the slow part of writing the first such document."""
        cls.model_rebuild()
        versions()


class Saved(Stamped):
    """A document that makes statements which can be checked again from the definitions."""

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        """A title and a judgement for each statement. `claims` is the user's own claims."""
        raise NotImplementedError
