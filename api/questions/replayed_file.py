"""`replay`: a saved file, checked again from the definitions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, Self, overload

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.checkers.runner.processes import follow
from limitcheck.questions.saved_files import read_saved, replay_file
from limitcheck.render.assumed import assumptions_in
from limitcheck.render.progress import Progress
from limitcheck.render.terminal import say, show_steps
from limitcheck.spec import InputError, Judgement, Outcome, Step
from limitcheck.spec.errors import located
from limitcheck.spec.formats.documents import Document, validate
from limitcheck.stamps import Stamped
from limitcheck.stored_steps import StoredStep

_CONFIRMED = {Outcome.HOLDS: True, Outcome.VIOLATED: False, Outcome.VACUOUS: None}
_WORDS = {True: "confirmed", False: "NOT confirmed", None: "unknown"}
_IN_FULL = 6
"""With more statements than this, one that is confirmed shows only what it assumes."""


class Replayed(Document):
    """One statement of a saved file. `confirmed` is None if it could not be judged."""

    statement: str
    confirmed: bool | None
    explanation: tuple[StoredStep, ...]

    @property
    def word(self) -> str:
        return _WORDS[self.confirmed]


class Replay(Answer, Stamped):
    """A saved file is confirmed if it makes a statement, and every one is confirmed."""

    kind: Literal["replay"] = "replay"
    confirmed: bool | None
    statements: list[Replayed]

    @classmethod
    def of(cls, judged: Sequence[tuple[str, Judgement]], **stamp: Any) -> Self:
        statements = [
            Replayed(statement=title, confirmed=_CONFIRMED[j.outcome], explanation=j.steps)
            for title, j in judged
        ]
        answers = {entry.confirmed for entry in statements}
        confirmed = False if False in answers else True if answers == {True} else None
        return cls(confirmed=confirmed, statements=statements, **stamp)

    @property
    def headline(self) -> str:
        return _WORDS[self.confirmed]

    @property
    def success(self) -> bool | None:
        return self.confirmed

    def _entries(self, explain: bool) -> Iterator[tuple[str, Sequence[Step]]]:
        for entry in self.statements:
            in_full = explain or len(self.statements) <= _IN_FULL or not entry.confirmed
            steps = entry.explanation if in_full else assumptions_in(entry.explanation)
            yield f"{entry.word}: {entry.statement}", steps
        if not self.statements:
            yield "unknown: the file holds nothing to replay", ()

    def steps(self, *, explain: bool = False) -> list[Step]:
        return [step for title, steps in self._entries(explain) for step in (title, *steps)]

    def show(self, *, explain: bool = False) -> None:
        for title, steps in self._entries(explain):
            say(title, style="bold")
            show_steps(steps)


@overload
def replay(
    path: FilePath, *, claims: FilePath | None = ..., timeout: float | None = ...
) -> Replay: ...


@overload
def replay(
    path: FilePath,
    command: str | Sequence[FilePath] | None,
    *,
    claims: FilePath | None = ...,
    timeout: float | None = ...,
) -> Answer: ...


def replay(
    path: FilePath,
    command: str | Sequence[FilePath] | None = None,
    *,
    claims: FilePath | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Answer:
    """Check a saved file from the definitions. The answer's `confirmed` is True, False or None.

    With a `command`, the failures that `conform` saved are run on that program instead.
    """
    if command:
        from limitcheck.questions.conformance_run import Conformance

        data = read_saved(Path(path))
        with located(path):
            if data["kind"] != "conformance":
                raise InputError("only what `conform` saved can be run on a program")
            return validate(Conformance, data).rerun(command, timeout=timeout)
    theirs = Path(claims) if claims else None
    with Progress("replaying", timeout, claims) as progress:
        judged = list(follow(progress.deadline, replay_file, Path(path), theirs))
    return Replay.of(judged, budgets={"timeout": timeout})
