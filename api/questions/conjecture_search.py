"""The documents of `refute` and `find`: what `--json` prints, and the case that `--save` keeps."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool

from limitcheck.checkers.assumptions import gathering
from limitcheck.checkers.conjectures.blueprints import Blueprint
from limitcheck.checkers.conjectures.conclusions import Conclusion, Coverage
from limitcheck.checkers.conjectures.evaluation import Classes, Evaluation
from limitcheck.checkers.conjectures.language import Conjecture
from limitcheck.checkers.conjectures.measures import FiniteMeasures, are_few
from limitcheck.checkers.conjectures.numbers import LeftOut
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.render.assumed import assumes_sentences
from limitcheck.spec import InputError, Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.errors import located
from limitcheck.spec.formats import parse_class
from limitcheck.spec.formats.documents import Document, Natural
from limitcheck.spec.generation import HypothesisClass, Unsettled
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.stamps import Saved, Stamped
from limitcheck.stored_steps import StoredStep


class _Case(Document):
    integers: dict[str, Natural]
    classes: dict[str, Any]


class ConclusionDocument(Stamped):
    """The verdict with its scopes. `refute` has a counterexample, and `find` an example."""

    kind: Literal["refute", "find"]
    statement: str
    verdict: str
    all_classes: bool = False
    scopes: list[Coverage]
    not_searched: str | None = None
    assumes: list[str]
    counterexample: _Case | None = None
    example: _Case | None = None
    minimal: bool
    values: dict[str, str]
    explanation: list[StoredStep]

    @classmethod
    def of(cls, kind: str, conclusion: Conclusion, **stamp: Any) -> Self:
        """The document of one command. `stamp` may give the seed and the budgets."""
        found = conclusion.example
        case = found and {"integers": found.integers, "classes": found.classes}
        content = {
            "kind": kind,
            "statement": conclusion.text,
            "verdict": str(conclusion.verdict),
            "all_classes": conclusion.all_classes,
            "scopes": conclusion.scopes,
            "not_searched": conclusion.not_searched,
            "assumes": conclusion.assumes,
            "example" if kind == "find" else "counterexample": case,
            "minimal": conclusion.minimal,
            "values": found.values if found else {},
            "explanation": found.steps if found else conclusion.theorems,
        }
        return cls.model_validate(content | stamp)

    def data(self) -> dict[str, Any]:
        other = "counterexample" if self.kind == "find" else "example"
        return {key: value for key, value in super().data().items() if key != other}


class SavedConjecture(Saved):
    """A case, which says that the statement has this truth value in it.

    A single class stands under "class", where `analyze` looks for it. Classes are read on replay.
    """

    kind: Literal["conjecture"] = "conjecture"
    statement: str
    truth: StrictBool
    integers: dict[str, Natural] = {}
    only: Annotated[Any, Field(alias="class")] = None
    classes: dict[str, Any] = {}
    witnesses: list[Any] = []
    witnesses_of: dict[str, list[Any]] = {}
    built: dict[str, Blueprint] = {}

    @classmethod
    def of(cls, conclusion: Conclusion, **stamp: Any) -> Self:
        """The file for a conclusion that has an example. `stamp` may give the seed and budgets."""
        found = conclusion.example
        assert found is not None
        files = list(found.classes.values())
        content = {
            "statement": conclusion.text,
            "truth": conclusion.verdict == "found",
            "integers": found.integers,
            **({"class": files[0]} if len(files) == 1 else {"classes": found.classes}),
            "witnesses": found.witnesses,
            "witnesses_of": found.witnesses_of,
            "built": found.built,
        }
        return cls.model_validate(content | stamp)

    def data(self) -> dict[str, Any]:
        """Keys that say nothing are left out, so that earlier releases read what they can."""
        optional = ("class", "classes", "witnesses", "witnesses_of", "built")
        return {key: value for key, value in super().data().items() if value or key not in optional}

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the saved case", self.judge()

    def judge(self) -> Judgement:
        """Holds if the statement has the saved truth value. Vacuous if only Z3 could tell."""
        with located("statement"):
            conjecture = parse_conjecture(self.statement, self.integers)
        if set(self.integers) != set(conjecture.integers):
            raise InputError(f"integers: give exactly the variables {list(conjecture.integers)}")
        classes = self._classes(conjecture.classes)
        if are_few(classes):
            return self._evaluate(conjecture, FiniteMeasures(classes))
        from limitcheck.checkers.conjectures.evidence import Evidence  # needs isl

        witnesses = {conjecture.classes[0]: self.witnesses} | self.witnesses_of
        for ceilings in (False, True):
            judge = Evidence(witnesses, self.built, ceilings).judge(classes)
            if (judgement := self._evaluate(conjecture, judge)).outcome is not Outcome.VACUOUS:
                break
        return judgement

    def _classes(self, names: tuple[str, ...]) -> dict[str, HypothesisClass]:
        if len(names) == 1 and (self.only is None or self.classes):
            raise InputError("the statement has one class variable: give 'class', not 'classes'")
        if len(names) != 1 and (self.only is not None or set(self.classes) != set(names)):
            raise InputError(f"classes: give exactly the variables {list(names)}, and no 'class'")
        classes = {}
        for name in names:
            with located(f"classes.{name}" if self.classes else "class"):
                classes[name] = parse_class(self.classes.get(name, self.only))
        return classes

    def _evaluate(self, conjecture: Conjecture, classes: Classes) -> Judgement:
        evaluation = Evaluation(classes, self.integers)
        try:
            with gathering(()) as assumes:
                truth = evaluation.truth(conjecture.statement)
        except InvalidWitness as reason:
            return violated(f"A witness is not valid: {reason}.")
        except LeftOut as reason:
            return violated(*evaluation.steps(), f"This case is left out: it needs {reason}.")
        except Unsettled as reason:
            return vacuous(
                *evaluation.steps(),
                f"These values and lower bounds are confirmed, but with them alone {reason}. "
                "An upper bound that is missing needs the solver: run `analyze` on the class.",
            )
        ending = f"So {conjecture.text} is {str(truth).lower()} here"
        steps = (*evaluation.steps(), *assumes_sentences(assumes))
        if truth != self.truth:
            return violated(*steps, f"{ending}, and the file says that it is not.")
        return holds(*steps, f"{ending}.")
