"""What `learn --json` and `experiment --json` print. These are measurements, and do not replay."""

from typing import Any, Literal, Self

from limitcheck.checkers.experiments.learning_from_files import Learned, Score
from limitcheck.stamps import Stamped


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
    training: Score | None
    held_out: Score | None
    better_positive: str | None = None

    @classmethod
    def of(cls, learned: Learned, **stamp: Any) -> Self:
        return cls(
            layout=learned.layout,
            strings=learned.strings,
            positives=learned.positives,
            finished=learned.training is not None,
            optimal=learned.optimal,
            pattern=learned.pattern,
            regex=learned.regex,
            training=learned.training,
            held_out=learned.held_out,
            better_positive=learned.better_label,
            **stamp,
        )


class Experiment(Stamped):
    """The protocol of an experiment, and a summary for each string length."""

    kind: Literal["experiment"] = "experiment"
    reconstructed: bool = True
    libraries: dict[str, str]
    protocol: dict[str, Any]
    results: list[Any]
