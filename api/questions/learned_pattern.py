"""`learn`: a subsequence pattern for labelled strings. It is a measurement, and does not replay."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.checkers.experiments.learning_from_files import Learned, Score, learn_file
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.processes import follow
from limitcheck.render.progress import Progress
from limitcheck.render.terminal import say, show_steps
from limitcheck.spec import InputError, Step, Table
from limitcheck.stamps import Stamped


class LearnedPattern(Answer, Stamped, Learned):
    """A pattern as far as it was learned. docs/learning.md explains the fields."""

    kind: Literal["learn"] = "learn"
    method: str = "safe_greedy_with_backtracking"
    reconstructed: bool = True
    stopped: Annotated[str | None, Field(exclude=True)] = None

    @property
    def headline(self) -> str:
        return f"Pattern{'' if self.finished else ' so far'}: {self._pattern_text()}"

    @property
    def success(self) -> bool | None:
        return None if self.stopped else True

    def _pattern_text(self) -> str:
        if self.pattern is None:
            return "none (always negative: no training string is positive)"
        if not self.pattern:
            return "λ (the empty pattern: always positive)"
        text = (" " if self.spaced else "").join(self.pattern)
        return repr(text) if text == "λ" or text != text.strip() else text

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        yield from (self.headline, f"Regex:   {self.regex}")
        if self.training:
            rows = [_row("training", self.training)]
            if self.held_out:
                rows.append(_row(f"held out (seed {self.seed})", self.held_out))
            yield Table(("", "strings", "error", "majority baseline"), tuple(rows))
            yield from self._advice(self.training)
        if self.stopped:
            yield f"The search was stopped: {self.stopped}."

    def show(self, *, explain: bool = False) -> None:
        headline, regex, *rest = self.steps()
        say(f"Read {self.strings:,} strings, {self.positives:,} positive: {self.layout}.")
        say()
        say(str(headline), style="bold")
        say(str(regex), fold=False)  # so that it can be copied
        say()
        show_steps(rest, indent=0)

    def _advice(self, training: Score) -> Iterator[str]:
        if self.better_positive is not None:
            yield (
                "The other label fits far better: a pattern can say what a string contains, but "
                f"not what it lacks. Try --positive {shlex.quote(self.better_positive)}."
            )
        elif training.mistakes and self.optimal:
            yield (
                "No one pattern of single letters fits the training strings. This is the best that "
                "accepts every positive one. The data may need several patterns, as in “ab or cd”, "
                "or a wrong label may have cut this one short."
            )
        elif training.mistakes:
            yield "The search reached its limit, so a pattern that fits better may exist."
        if self.held_out is None:
            yield "No string was held out, so the error on new strings is unknown."
        yield "Method: greedy (reconstructed, not taken from the paper), with our own backtracking."


def _row(name: str, score: Score) -> tuple[str, ...]:
    mistakes = (score.mistakes, score.majority_mistakes)
    return (name, f"{score.strings:,}", *(f"{m / score.strings:.2%} ({m:,})" for m in mistakes))


def learn(
    data: FilePath,
    *,
    string_column: str | int | None = None,
    label_column: str | int | None = None,
    positive: str | None = None,
    holdout: float = 0.2,
    seed: int = 0,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> LearnedPattern:
    """Learn a pattern from a file of labelled strings, and test it on the share `holdout` of them.

    A column is a name from the header, or a number from 1. If time runs out, the answer has the
    pattern so far, and `finished` is false.
    """
    if not (isinstance(holdout, int | float) and 0 <= holdout < 1):
        raise InputError(f"the holdout is a fraction from 0 to below 1, not {holdout!r}")
    given = {"string_column": string_column, "label_column": label_column, "positive": positive}
    choices = {key: str(value) for key, value in given.items() if value is not None}
    learned, stopped = None, None
    with Progress(f"reading {data}", timeout, data) as progress:
        try:
            for learned in follow(
                progress.deadline, learn_file, Path(data), holdout=holdout, seed=seed, **choices
            ):
                progress.update(f"the pattern has {len(learned.pattern or ())} letters so far")
        except Stopped as reason:
            if learned is None:
                raise
            stopped = str(reason)
    budgets = {"holdout": holdout, "timeout": timeout}
    return LearnedPattern(**vars(learned), stopped=stopped, seed=seed, budgets=budgets)
