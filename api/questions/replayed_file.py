"""What `replay --json` prints."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from limitcheck.spec import Judgement, Outcome
from limitcheck.spec.formats.documents import Document
from limitcheck.stamps import Stamped
from limitcheck.stored_steps import StoredStep

_CONFIRMED = {Outcome.HOLDS: True, Outcome.VIOLATED: False, Outcome.VACUOUS: None}
_WORDS = {True: "confirmed", False: "NOT confirmed", None: "unknown"}


class Replayed(Document):
    """One statement of a saved file. `confirmed` is None if it could not be judged."""

    statement: str
    confirmed: bool | None
    explanation: tuple[StoredStep, ...]

    @property
    def word(self) -> str:
        return _WORDS[self.confirmed]


class Replay(Stamped):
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
    def word(self) -> str:
        return _WORDS[self.confirmed]
