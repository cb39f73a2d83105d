"""`refute` and `find`: their one answer, and the case that it saves for `replay`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, TypeAdapter

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.building import ClassOrName
from limitcheck.checkers.assumptions import gathering
from limitcheck.checkers.conjectures.blueprints import Blueprint
from limitcheck.checkers.conjectures.conclusions import Conclusion
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.given import from_file
from limitcheck.checkers.conjectures.language import Conjecture
from limitcheck.checkers.conjectures.numbers import LeftOut
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.typesetting import formula
from limitcheck.checkers.runner.pools import Pool
from limitcheck.outputs import write_class
from limitcheck.render.assumed import assumes_sentences
from limitcheck.render.progress import Progress
from limitcheck.spec import (
    InputError,
    Judgement,
    Outcome,
    Sentence,
    Step,
    Table,
    holds,
    vacuous,
    violated,
)
from limitcheck.spec.definitions.library import Define
from limitcheck.spec.errors import located
from limitcheck.spec.formats.documents import Natural, portable
from limitcheck.spec.generation import HypothesisClass, Unsettled
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.stamps import Saved, Stamped
from limitcheck.stored_steps import StoredStep

_VERBS = {
    "proved": "is proved for",
    "tested": "is not proved, but has no counterexample among",
    "refuted": "is refuted with",
    "found": "is met with",
    "none": "has no example among",
    "unknown": "is left open for",
}


@dataclass(frozen=True, repr=False)
class ConjectureAnswer(Answer, Conclusion):
    """The conclusion of `refute` or `find`. The `kind` in its stamp says which."""

    stamp: dict[str, Any] = field(default_factory=dict, compare=False)

    @property
    def _sought(self) -> str:
        return "example" if self.stamp["kind"] == "find" else "counterexample"

    @property
    def success(self) -> bool | None:
        return None if self.verdict == "unknown" else self.verdict not in ("refuted", "none")

    @property
    def headline(self) -> str:
        result = self.verdict
        if self.example is None and self.verdict != "unknown":
            if self.not_searched:
                result = f"no {self._sought} within the scopes searched"
            elif self.verdict == "none":
                result = "there is no example"
            if self.left_out:
                result += f" where it is defined; {self.left_out}"
        return f"{self.conjecture.text}: {result}"

    def show(self, *, explain: bool = False) -> None:
        from limitcheck.render.terminal import say, show_steps, show_table

        say(self.headline, style="bold")
        say()
        show_table(Table(("verdict", "scope"), tuple((s.verdict, s.text) for s in self.scopes)))
        say()
        show_steps(self._argument(explain), indent=0)

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        """Each verdict in one sentence with its scope, the overall one first, then the argument."""
        first, *others = sorted(self.scopes, key=lambda scope: scope.verdict != self.verdict)
        statement = formula(self.conjecture.statement, self.conjecture.text)
        yield Sentence("The statement ", statement, f" {_VERBS[first.verdict]} {first.text}.")
        yield from (f"It {_VERBS[scope.verdict]} {scope.text}." for scope in others)
        if self.left_out:
            yield f"Nothing is claimed where it is undefined: {self.left_out}."
        yield from self._argument(explain)

    def _argument(self, explain: bool) -> Iterator[Step]:
        """The case that was found, or the theorems of the proof, or what was not searched."""
        if self.example:
            yield from self.example.steps if explain else self.example.brief
            statement = formula(self.conjecture.statement, self.conjecture.text)
            yield Sentence("So ", statement, f" is {str(self.verdict == 'found').lower()} here.")
        elif self.theorems:
            yield from ("Z3 derives this from the following.", *self.theorems)
        elif self.not_searched:
            yield f"Not searched: {self.not_searched}."
        elif self.verdict != "unknown":
            yield "Z3 derives this by logic and arithmetic alone."
        yield from assumes_sentences(self.assumes)

    def data(self) -> dict[str, Any]:
        found = self.example
        explanation = list(found.steps if found else self.theorems)
        content = {
            "statement": self.conjecture.text,
            "verdict": self.verdict,
            "all_classes": self.all_classes,
            "scopes": list(map(asdict, self.scopes)),
            "not_searched": self.not_searched,
            "left_out": self.left_out,
            "assumes": list(map(str, self.assumes)),
            self._sought: found and {"integers": found.integers, "classes": found.classes},
            "minimal": self.minimal,
            "values": found.values if found else {},
            "explanation": TypeAdapter(list[StoredStep]).dump_python(explanation),
        }
        return {**Stamped(**self.stamp).data(), **portable(content)}

    def evidence(self) -> dict[str, Any] | None:
        if (found := self.example) is None:
            return None
        witnesses = dict(found.witnesses)
        case: dict[str, Any] = {"classes": found.classes}
        if len(found.classes) == 1:
            ((name, data),) = found.classes.items()
            case = {"class": data, "witnesses": witnesses.pop(name, [])}
        content = {
            "kind": "conjecture",
            "statement": self.conjecture.text,
            "truth": self.verdict == "found",
            "definitions": self.conjecture.sources,
            "integers": found.integers,
            "witnesses_of": witnesses,
            "built": found.built,
        }
        return SavedConjecture.model_validate(self.stamp | content | case).data()

    def save_class(self, path: FilePath) -> list[Path]:
        """Write a class file for each class variable, and give their paths.

        If there are several, `pair.toml` becomes `pair-H.toml` and `pair-G.toml`.
        """
        if not (self.example and self.example.classes):
            raise InputError("this answer holds no class that can be saved")
        path, classes = Path(path), self.example.classes
        paths = [
            path.with_stem(f"{path.stem}-{name}") if len(classes) > 1 else path for name in classes
        ]
        for target, data in zip(paths, classes.values(), strict=True):
            write_class(target, data)
        return paths


class SavedConjecture(Saved):
    """A case, which says that the statement has this truth value in it.

    A single class stands under "class", where `analyze` looks for it. Classes are read on replay.
    """

    kind: Literal["conjecture"] = "conjecture"
    statement: str
    truth: StrictBool
    definitions: dict[str, str] = {}
    integers: dict[str, Natural] = {}
    only: Annotated[Any, Field(alias="class")] = None
    classes: dict[str, Any] = {}
    witnesses: list[Any] = []
    witnesses_of: dict[str, list[Any]] = {}
    built: dict[str, Blueprint] = {}

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        yield "the saved case", self.judge()

    def judge(self) -> Judgement:
        """Holds if the statement has the saved truth value. Vacuous if only Z3 could tell."""
        from limitcheck.checkers.conjectures.evidence import Evidence  # needs isl

        with located("statement"):
            conjecture = parse_conjecture(self.statement, self.integers, self.definitions or None)
        if set(self.integers) != set(conjecture.integers):
            raise InputError(f"integers: give exactly the variables {list(conjecture.integers)}")
        classes = self._classes(conjecture.classes)
        for plan in self.built.values():
            plan.check()
        witnesses = dict.fromkeys(conjecture.classes[:1], self.witnesses) | self.witnesses_of
        for ceilings in (False, True):
            evidence = Evidence(classes, conjecture, self.built, witnesses, ceilings)
            judgement = self._evaluate(conjecture, Evaluation(evidence, self.integers))
            if judgement.outcome is not Outcome.VACUOUS:
                break
        return judgement

    def _classes(self, names: tuple[str, ...]) -> dict[str, HypothesisClass]:
        if len(names) == 1 and (self.only is None or self.classes):
            raise InputError("the statement has one class variable: give 'class', not 'classes'")
        if len(names) != 1 and (self.only is not None or set(self.classes) != set(names)):
            raise InputError(f"classes: give exactly the variables {list(names)}, and no 'class'")
        classes: dict[str, HypothesisClass] = {}
        for name in names:
            with located(f"classes.{name}" if self.classes else "class"):
                classes[name] = from_file(self.classes.get(name, self.only))
                if classes[name].universe != classes[names[0]].universe:
                    raise InputError(f"this class is not on the same points as {names[0]}")
        return classes

    def _evaluate(self, conjecture: Conjecture, evaluation: Evaluation) -> Judgement:
        account = partial(evaluation.steps, explain=True)
        try:
            with gathering(()) as assumes:
                truth = evaluation.truth(conjecture.statement)
        except InvalidWitness as reason:
            return violated(f"A witness is not valid: {reason}.")
        except LeftOut as reason:
            return violated(*account(), f"This case is left out: it needs {reason}.")
        except Unsettled as reason:
            return vacuous(
                *account(),
                f"These values and lower bounds are confirmed, but with them alone {reason}. "
                "An upper bound that is missing needs the solver: run `analyze` on the class.",
            )
        ending = f"So {conjecture.text} is {str(truth).lower()} here"
        steps = (*account(), *assumes_sentences(assumes))
        if truth != self.truth:
            return violated(*steps, f"{ending}, and the file says that it is not.")
        return holds(*steps, f"{ending}.")


def refute(
    conjecture: str,
    *,
    define: Define = None,
    classes: Iterable[ClassOrName] | ClassOrName = (),
    max_size: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    smt2: FilePath | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> ConjectureAnswer:
    """Prove a conjecture or find a counterexample, trying your own `classes` too.

    The answer has `verdict`, `scopes`, `all_classes`, `left_out`, `assumes` and `example`.
    """
    options = {"define": define, "max_size": max_size, "seed": seed, "smt2": smt2}
    return _ask("refute", conjecture, classes, (jobs, scheduler), timeout, options)


def find(
    condition: str,
    *,
    define: Define = None,
    classes: Iterable[ClassOrName] | ClassOrName = (),
    max_size: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    smt2: FilePath | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> ConjectureAnswer:
    """Find an example of a condition, or show that it has none. The answer is like `refute`'s."""
    options = {"define": define, "max_size": max_size, "seed": seed, "smt2": smt2}
    return _ask("find", condition, classes, (jobs, scheduler), timeout, options)


def _ask(
    kind: str, text: str, classes: Any, where: Any, timeout: float | None, options: dict[str, Any]
) -> ConjectureAnswer:
    from limitcheck.checkers.conjectures.search import as_list, settle  # needs Z3

    given = as_list(classes)
    with Progress("searching", timeout, options["define"], *given) as progress:
        pool, example = Pool(progress.deadline, *where), kind == "find"
        conclusion = settle(
            text, example=example, classes=given, pool=pool, progress=progress.update, **options
        )
    budgets = {"max_size": options["max_size"], "timeout": timeout}
    stamp = {"kind": kind, "seed": options["seed"], "budgets": budgets}
    return ConjectureAnswer(**vars(conclusion), stamp=stamp)
