"""What `attack --save` keeps: a lost game, which the referee alone judges again."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from limitcheck.checkers.attack.judge import AnyTerms
from limitcheck.checkers.claims.sources import modules
from limitcheck.questions.saved_witnesses import SavedTrap
from limitcheck.spec import InputError, Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.formats import StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Document, StoredSize, read_integer
from limitcheck.spec.formats.indexed_files import as_recorded
from limitcheck.spec.generation import (
    Clock,
    Guarantee,
    Hypothesis,
    HypothesisClass,
    NewPoints,
    NoiseBudget,
    Point,
    Round,
    Terms,
    referee,
)
from limitcheck.spec.generation.game import Transcript
from limitcheck.spec.kinds.indexed import IndexedClass
from limitcheck.spec.sets.languages import plain_point
from limitcheck.stamps import Saved

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.traps import Trap


class _Promised(Document):
    threshold: StoredSize
    noise: StoredSize
    clock: Clock


class SavedAttack(Saved):
    """The outputs are a record: replay does not run the generator."""

    kind: Literal["attack"] = "attack"
    hypotheses: Annotated[StoredClass, Field(alias="class")]
    target: str
    broken: _Promised | SavedTrap | str
    """The paper's guarantee, generation in the limit, or a user's own terms in their own words."""
    examples: tuple[StoredPoint, ...]
    outputs: tuple[Any, ...]

    @model_validator(mode="before")
    @classmethod
    def _is_saved(cls, data: Any) -> Any:
        if isinstance(data, dict) and "verdict" in data:
            raise InputError("this is the output of --json; replay reads what --save writes")
        return data

    @classmethod
    def of(
        cls,
        hypotheses: HypothesisClass,
        target: Hypothesis,
        transcript: Transcript,
        broken: "AnyTerms | tuple[Trap, int]",
        **stamp: Any,
    ) -> Self:
        examples, outputs = [r.example for r in transcript], [r.output for r in transcript]
        stored: Any = str(broken)
        if isinstance(broken, tuple):
            stored = SavedTrap(witness=asdict(broken[0]), noise=broken[1])
        elif type(broken.streams) is NoiseBudget and type(broken.objective) is NewPoints:
            stored = _Promised(noise=broken.streams.noise, **vars(broken.objective))
        return cls.model_construct(
            hypotheses=as_recorded(hypotheses, target, [*examples, *outputs]),
            target=target.name,
            broken=stored,
            examples=tuple(examples),
            outputs=tuple(outputs),
            **stamp,
        )

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        if len(self.examples) != len(self.outputs):
            raise InputError("there must be as many outputs as examples")
        broken = self.broken
        if isinstance(broken, SavedTrap):
            yield broken.statement(), broken.replay(self.hypotheses)
            terms: AnyTerms | None = Guarantee(len(self.examples), broken.noise, Clock.ROUNDS)
        elif isinstance(broken, _Promised):
            terms = Guarantee(broken.threshold, broken.noise, broken.clock)
        else:
            terms = _own_terms(broken, claims)
        yield "the recorded game has a wrong output that was owed", self._game(terms)

    def _game(self, terms: AnyTerms | None) -> Judgement:
        if terms is None:
            return vacuous(
                f"The game was played on a user's own terms: {self.broken}. Give the Python file "
                "that defines them with --claims."
            )
        transcript = tuple(map(Round, self.examples, map(_output, self.outputs, self.examples)))
        judged = referee(transcript, self.hypotheses.member(self.target), terms)
        steps = judged.steps
        if isinstance(self.hypotheses, IndexedClass):
            steps += ("Assumes that the target is infinite, and its recorded answers are true.",)
        return (holds if judged.outcome is Outcome.VIOLATED else violated)(*steps)


def _output(raw: Any, example: Point) -> Point | None:
    """An output has the shape of an example, but it may lie outside the example space."""
    if raw is None or isinstance(example, str):
        return raw if raw is None else plain_point(raw, example)
    numbers = list(map(read_integer, raw)) if isinstance(raw, list | tuple) else read_integer(raw)
    return plain_point(numbers, example)


def _own_terms(text: str, source: Path | None) -> Terms | None:
    """The terms in a user's file that describe themselves in these words."""
    defined = (x for module in (modules(source) if source else ()) for x in vars(module).values())
    return next((x for x in defined if isinstance(x, Terms) and str(x) == text), None)
