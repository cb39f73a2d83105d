"""`decide`: whether a class meets a definition, with a proof."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.definitions.decided import decided
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call
from limitcheck.render.assumed import assumes_sentences
from limitcheck.render.progress import Progress
from limitcheck.spec import Judgement, Outcome, Step, Table
from limitcheck.spec.definitions.library import Define, Definition, Library
from limitcheck.spec.errors import located
from limitcheck.spec.formats.codecs import read_class, write_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.documents import Document
from limitcheck.stamps import Saved, Stamped
from limitcheck.stored_steps import StoredStep, StoredText

_WORDS = {True: "yes", False: "no", None: "unknown"}
_BRIEF_LINES = 12
_NO_LIMIT = float("inf")


class SavedDecision(Saved):
    """Only the answers are kept. Replay decides each again, and writes its proof afresh."""

    kind: Literal["decision"] = "decision"
    class_data: Annotated[dict[str, Any], Field(alias="class")]
    define: dict[str, str]
    holds: Annotated[dict[str, StrictBool], Field(min_length=1)]

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        with located("class"):
            hypotheses = read_class(self.class_data)
        with located("define"):
            library = Library.of(self.define)
        for name, claimed in self.holds.items():
            with located("holds"):
                definition = library.find(name)
            found = decided(hypotheses, definition, _NO_LIMIT)
            outcome = Outcome.HOLDS if found.holds == claimed else Outcome.VIOLATED
            steps = (*_stated(definition), *found.because, *assumes_sentences(found.assumes))
            judgement = Judgement(Outcome.VACUOUS if found.holds is None else outcome, steps)
            yield f"the class {'meets' if claimed else 'does not meet'} {name}", judgement


def _stated(definition: Definition) -> list[str]:
    return [f"Definition: {definition.text}"] * (definition.name != definition.text)


class OneDecision(Document):
    """`holds` is None where the answer is unknown, and then the `explanation` says why."""

    definition: str
    statement: str
    about: str
    credit: str
    holds: bool | None
    explanation: tuple[StoredText, ...]
    assumes: tuple[str, ...]

    def account(self, *, explain: bool) -> Iterator[Step]:
        yield f"{self.definition}: {_WORDS[self.holds]}"
        if self.about:
            yield f"The condition: {self.about[0].lower()}{self.about[1:].rstrip('.')}."
        if self.statement != self.definition and (explain or not self.about):
            yield f"Definition: {self.statement}"
        if self.credit and explain:
            yield f"{self.credit.rstrip('.')}. This is cited, not checked."
        shown = self.explanation if explain else self.explanation[:_BRIEF_LINES]
        yield from shown
        if len(shown) < len(self.explanation):
            yield f"The proof has {len(self.explanation) - len(shown)} more lines; see --explain."


class _AboutOneClass(Answer, Stamped):
    kind: Literal["decide"] = "decide"
    class_data: Annotated[dict[str, Any], Field(alias="class")]
    define: dict[str, str]
    description: Annotated[tuple[StoredStep, ...], Field(exclude=True)] = ()

    def _saved(self, answers: dict[str, bool | None]) -> dict[str, Any] | None:
        known = {name: holds for name, holds in answers.items() if holds is not None}
        given: dict[str, Any] = {"class": self.class_data, "budgets": self.budgets}
        return SavedDecision(**given, define=self.define, holds=known).data() if known else None


class DecidedDefinition(OneDecision, _AboutOneClass):
    """The answer for one definition."""

    __repr__, __str__ = Answer.__repr__, Answer.__str__

    @property
    def headline(self) -> str:
        return f"{self.definition}: {_WORDS[self.holds]}"

    @property
    def success(self) -> bool | None:
        return self.holds

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        headline, *rest = self.account(explain=explain)
        yield from (headline, *self.description * explain, *rest, *assumes_sentences(self.assumes))

    def evidence(self) -> dict[str, Any] | None:
        return self._saved({self.definition: self.holds})


class DecidedDefinitions(_AboutOneClass):
    """The answers for all the definitions that have a name. `holds` has each by that name."""

    holds: dict[str, bool | None]
    decisions: tuple[OneDecision, ...]
    assumes: tuple[str, ...]

    @property
    def headline(self) -> str:
        return ", ".join(f"{name}: {_WORDS[holds]}" for name, holds in self.holds.items())

    @property
    def success(self) -> bool | None:
        return None if None in self.holds.values() else True

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        rows = ((d.definition, _WORDS[d.holds], d.about or d.statement) for d in self.decisions)
        yield Table(("definition", "holds", "condition"), tuple(rows))
        if explain:
            yield from self.description
            yield from (step for each in self.decisions for step in each.account(explain=True))
        else:
            yield from dict.fromkeys(d.explanation[0] for d in self.decisions if d.holds is None)
        yield from assumes_sentences(self.assumes)

    def evidence(self) -> dict[str, Any] | None:
        return self._saved(self.holds)


def decide(
    hypotheses: ClassOrName,
    definition: str | None = None,
    *,
    define: Define = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> DecidedDefinition | DecidedDefinitions:
    """Whether the class meets a definition, which is given by its name or as an expression.

    The answer has `holds` (True, False or None), `explanation` and `assumes`. `define` is a file or
    a mapping of your own definitions. With no definition, all that have a name are decided.
    """

    def described() -> dict[str, Any]:
        chosen = as_class(hypotheses)
        return {"class": write_class(chosen), "description": describe_class(chosen)}

    with Progress("reading the class", timeout, hypotheses, define) as progress:
        library = Library.of(define)
        wanted = list(library.named.values()) if definition is None else [library.find(definition)]
        shared = call(progress.deadline, described)
        shared |= {"define": library.own, "budgets": {"timeout": timeout}}
        answers = []
        for done, each in enumerate(wanted):
            progress.update(f"deciding {each.name}")
            # No definition takes all the time from those after it.
            deadline = progress.deadline.share(max(0.5, 1 / (len(wanted) - done)))
            answers.append(_answer(deadline, hypotheses, each))
    if definition is not None:
        return DecidedDefinition(**shared, **dict(answers[0]))
    holds = {answer.definition: answer.holds for answer in answers}
    assumes = tuple(dict.fromkeys(phrase for answer in answers for phrase in answer.assumes))
    return DecidedDefinitions(**shared, holds=holds, decisions=tuple(answers), assumes=assumes)


def _answer(deadline: Deadline, hypotheses: ClassOrName, definition: Definition) -> OneDecision:
    try:
        found = call(deadline, lambda: decided(as_class(hypotheses), definition, _NO_LIMIT))
    except Stopped as reason:
        found = Decision(None, (f"It is unknown, because {reason}.",))
    return OneDecision(
        definition=definition.name,
        statement=definition.text,
        about=definition.about,
        credit=definition.credit,
        holds=found.holds,
        explanation=found.because,
        assumes=found.assumes,
    )
