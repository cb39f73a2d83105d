"""What `learn --json` and `experiment --json` print. These are measurements, and do not replay."""

from typing import Any, Literal

from limitcheck.checkers.documents.base import Stamped
from limitcheck.spec.formats.documents import Document


class Errors(Document):
    """The mistakes of a pattern on some strings, beside those of the commoner training label."""

    strings: int
    mistakes: int
    majority_mistakes: int
    error: float
    majority_error: float


class LearnedPattern(Stamped):
    """A pattern as far as it was learned. docs/learning.md explains the fields."""

    kind: Literal["learn"] = "learn"
    method: str = "safe_greedy_with_backtracking"
    reconstructed: bool = True
    layout: str
    strings: int
    positives: int
    finished: bool
    optimal: bool
    pattern: tuple[str, ...] | None
    regex: str
    training: Errors | None
    held_out: Errors | None
    better_positive: str | None = None


class Experiment(Stamped):
    """The protocol of an experiment, and a summary for each string length."""

    kind: Literal["experiment"] = "experiment"
    reconstructed: bool = True
    libraries: dict[str, str]
    protocol: dict[str, Any]
    results: list[Any]
