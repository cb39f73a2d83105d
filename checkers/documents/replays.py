"""What `replay --json` prints."""

from typing import Literal

from limitcheck.checkers.documents.base import Stamped
from limitcheck.checkers.documents.steps import StoredStep
from limitcheck.spec.formats.documents import Document


class Replayed(Document):
    """One statement of a saved file. `confirmed` is None if it could not be judged."""

    statement: str
    confirmed: bool | None
    explanation: tuple[StoredStep, ...]


class Replay(Stamped):
    """A saved file is confirmed if it makes a statement, and every one is confirmed."""

    kind: Literal["replay"] = "replay"
    confirmed: bool | None
    statements: list[Replayed]
