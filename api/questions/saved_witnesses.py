"""What `analyze --save` keeps: bounds on NC_n with their witnesses, and a trap if there is one.

An upper bound is saved only for a class that lists its members, where replay can compute it again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, is_dataclass
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field

from limitcheck.checkers.kinds.engines import fast_dimension
from limitcheck.render.assumed import assumes_sentences
from limitcheck.spec import INF, Judgement, Size, holds, vacuous, violated
from limitcheck.spec.errors import located
from limitcheck.spec.formats import parse_class
from limitcheck.spec.formats.codecs import read_witness
from limitcheck.spec.formats.documents import Document, Natural, StoredSize, validate
from limitcheck.spec.generation import Bounds, HypothesisClass, settle
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.stamps import Saved

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.traps import Trap


class _Level(Document):
    noise: Natural
    lower: StoredSize
    upper: StoredSize
    witness: Any

    def statement(self) -> str:
        relation = "=" if self.lower == self.upper else "≥"
        at_most = "" if self.upper in (self.lower, INF) else f" and ≤ {self.upper}"
        return f"NC_{self.noise} {relation} {self.lower}{at_most}"

    def replay(self, hypotheses: HypothesisClass) -> Judgement:
        shown: Size = 0
        if self.witness is not None:
            try:
                shown = read_witness(self.witness, hypotheses).certify(hypotheses, self.noise)
            except InvalidWitness as reason:
                return violated(f"The witness is not valid: {reason}.")
        if shown != self.lower or self.upper < shown:
            return violated(f"The witness has size {shown}.")
        size = "stands for samples of every size, each" if shown is INF else f"has size {shown},"
        steps = [f"The witness {size} with a finite closure."] if shown != 0 else []
        if self.upper is INF:
            return holds(*steps or ["The file claims no bound at this level."])
        if hypotheses.listed() is None:
            return vacuous(*steps, "An upper bound for a family of hypotheses needs the solver.")
        bounds = settle(fast_dimension, hypotheses, self.noise)
        if bounds.lower > self.upper:
            return violated(f"There is a witness of size {bounds.lower}.")
        closed_form = f"The closed form gives NC_{self.noise} = {bounds.lower}."
        return holds(*steps, closed_form, *assumes_sentences(bounds.assumes))


class SavedTrap(Document):
    """Generation in the limit fails at this known noise level. `INF` speaks of Definition 2.7."""

    noise: StoredSize
    witness: Any

    def statement(self) -> str:
        if self.noise is INF:
            return "the class is not noisily generatable in the limit (Definition 2.7)"
        if self.noise == 0:
            return "the class is not generatable in the limit (Definition A.3)"
        return f"generation in the limit fails at the known noise level {self.noise}"

    def replay(self, hypotheses: HypothesisClass) -> Judgement:
        from limitcheck.spec.kinds.families.traps import Trap  # needs isl, which is slow to load

        class Holder(Document):
            witness: Trap

        try:
            trap = validate(Holder, {"witness": self.witness}).witness.certify(hypotheses)
        except InvalidWitness as reason:
            return violated(f"The trap is not valid: {reason}.")
        if trap.noise > self.noise:
            return violated(f"The trap needs more noise than that: {trap.cost()}.")
        return holds(*trap.explanation())


class SavedWitnesses(Saved):
    """The certificates behind an analysis. The spec alone checks them again."""

    kind: Literal["witnesses"] = "witnesses"
    hypotheses: Annotated[Any, Field(alias="class")]
    """The data of the class file. It is read on replay, so that saving does no set arithmetic."""
    levels: list[_Level]
    trap: SavedTrap | None = None

    @classmethod
    def of(
        cls,
        data: Mapping[str, Any],
        levels: Mapping[int, Bounds],
        trap: "tuple[Trap, Size] | None",
        *,
        listed: bool,
        **stamp: Any,
    ) -> Self:
        """The file for the class with this data, which is `listed` if it lists its members."""

        def level(noise: int, bounds: Bounds) -> _Level:
            witness = bounds.witness if bounds.lower != 0 else None
            return _Level(
                noise=noise,
                lower=bounds.lower,
                upper=bounds.upper if listed and bounds.value is not None else INF,
                witness=asdict(witness) if is_dataclass(witness) else None,
            )

        failure = trap and SavedTrap(witness=asdict(trap[0]), noise=trap[1])
        entries = list(starmap(level, levels.items()))
        return cls.model_validate({"class": data, "levels": entries, "trap": failure, **stamp})

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        with located("class"):
            hypotheses = parse_class(self.hypotheses)
        for number, level in enumerate(self.levels, start=1):
            with located(f"levels[{number}]"):
                yield level.statement(), level.replay(hypotheses)
        if self.trap is not None:
            with located("trap"):
                yield self.trap.statement(), self.trap.replay(hypotheses)
