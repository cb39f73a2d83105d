"""Bounds on NC_n with their witnesses.

An upper bound is saved only for a class that lists its members, where replay can compute it again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, is_dataclass
from typing import Annotated, Any

from pydantic import Field

from limitcheck.checkers.dimension.engines import fast_dimension
from limitcheck.checkers.dimension.summaries import Summary
from limitcheck.spec import INF, Judgement, holds, vacuous, violated
from limitcheck.spec.formats import StoredClass
from limitcheck.spec.formats.documents import Document, Natural, StoredSize, validate
from limitcheck.spec.generation import FiniteClass, HypothesisClass, settle
from limitcheck.spec.generation.witnesses import InvalidWitness, MinimalSubfamily, RegionCounts
from limitcheck.spec.kinds.families.witnesses import FamilyWitness

_Witness = Annotated[MinimalSubfamily | RegionCounts | FamilyWitness, Field(discriminator="kind")]


class _Level(Document):
    noise: Natural
    lower: StoredSize
    upper: StoredSize
    witness: _Witness | None


class _Saved(Document):
    hypotheses: Annotated[StoredClass, Field(alias="class")]
    levels: list[_Level]


def saved_witnesses(summary: Summary, levels: Sequence[int]) -> dict[str, Any]:
    def entry(noise: int) -> dict[str, Any]:
        bounds = summary.analysis.levels[noise]
        witness = bounds.witness if bounds.lower != 0 else None
        exact = summary.listed and bounds.value is not None
        return {
            "noise": noise,
            "lower": bounds.lower,
            "upper": bounds.upper if exact else INF,
            "witness": asdict(witness) if is_dataclass(witness) else None,
        }

    return {"class": summary.data, "levels": list(map(entry, levels))}


def replay_witnesses(data: object) -> Iterator[tuple[str, Judgement]]:
    saved = validate(_Saved, data)
    for level in saved.levels:
        relation = "=" if level.lower == level.upper else "≥"
        title = f"NC_{level.noise} {relation} {level.lower}"
        if level.upper not in (level.lower, INF):
            title += f" and ≤ {level.upper}"
        yield title, _replay_level(saved.hypotheses, level)


def _replay_level(hypotheses: HypothesisClass, level: _Level) -> Judgement:
    try:
        shown = level.witness.certify(hypotheses, level.noise) if level.witness else 0
    except InvalidWitness as reason:
        return violated(f"The witness is not valid: {reason}.")
    if shown != level.lower or level.upper < shown:
        return violated(f"The witness has size {shown}.")
    size = "stands for samples of every size, each" if shown is INF else f"has size {shown},"
    steps = [f"The witness {size} with a finite closure."] if shown != 0 else []
    if level.upper is INF:
        return holds(*steps)
    if not isinstance(hypotheses, FiniteClass):
        return vacuous(*steps, "An upper bound for a family of hypotheses needs the solver.")
    bounds = settle(fast_dimension, hypotheses, level.noise)
    if bounds.lower > level.upper:
        return violated(f"There is a witness of size {bounds.lower}.")
    assumed = (f"Assumes {text}." for text in bounds.assumes)
    return holds(*steps, f"The closed form gives NC_{level.noise} = {bounds.lower}.", *assumed)
