"""Learning a pattern from a file of labelled strings, and scoring it on strings held out."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field, computed_field

from limitcheck.checkers.experiments.backtracking import Best, improve
from limitcheck.checkers.experiments.fast_greedy import greedy_letters, predicts
from limitcheck.checkers.experiments.labelled_strings import load_labelled_strings
from limitcheck.spec.formats.documents import Document
from limitcheck.spec.shuffle.greedy import Example


@dataclass(frozen=True)
class Score:
    """How many strings the pattern gets wrong, and how many the commoner training label does."""

    strings: int
    mistakes: int
    majority_mistakes: int
    error: float
    majority_error: float
    """The same two counts, as shares of the strings."""


class Learned(Document):
    """A pattern as far as it has grown, or None for "always negative". Scores come at the end."""

    layout: str
    strings: int
    positives: int
    pattern: tuple[str, ...] | None
    spaced: Annotated[bool, Field(exclude=True)]
    """Whether the symbols of a string are written with spaces between them."""
    optimal: bool = True
    """Whether it is known that no pattern that accepts every positive fits the training better."""
    training: Score | None = None
    held_out: Score | None = None
    better_positive: str | None = None
    """The negative label, if a pattern that accepts its strings instead fits far better."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def finished(self) -> bool:
        return self.training is not None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def regex(self) -> str:
        """Matches the whole of exactly the positive strings, each in one way and so quickly."""
        if self.pattern is None:
            return r"[^\s\S]"
        symbols = ["".join(map(_escaped, symbol)) for symbol in self.pattern]
        element = r"(?:(?!{0} )\S+ )*{0}(?: |$)" if self.spaced else "[^{0}]*{0}"
        return "".join(map(element.format, symbols)) + ".*"


def _escaped(letter: str) -> str:
    return re.escape(letter) if letter.isprintable() else ascii(letter)[1:-1]


def majority_label(examples: Sequence[Example]) -> bool:
    """The commoner label; negative in a tie."""
    return 2 * sum(label for _, label in examples) > len(examples)


def score(word: str | None, majority: bool, examples: Sequence[Example]) -> Score:
    count = len(examples)
    ours = sum(predicts(word, string) != label for string, label in examples)
    theirs = sum(majority != label for _, label in examples)
    return Score(count, ours, theirs, ours / count, theirs / count)


def split(
    examples: Sequence[Example], holdout: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """Training and held-out examples, whatever order they came in. One at least is trained on."""
    shuffled = sorted(examples)
    random.Random(seed).shuffle(shuffled)
    held = min(round(holdout * len(shuffled)), len(shuffled) - 1)
    return shuffled[held:], shuffled[:held]


def learn_file(
    path: Path, *, holdout: float, seed: int, **choices: str | None
) -> Iterator[Learned]:
    """The pattern as it grows and improves, and last with its scores."""
    data = load_labelled_strings(path, **choices)
    training, held_out = split(data.examples, holdout, seed)
    positives = sum(label for _, label in data.examples)
    learned = Learned(
        layout=data.layout,
        strings=len(data.examples),
        positives=positives,
        pattern=None,
        spaced=bool(data.symbols),
    )
    word = None
    for best in _words(training):
        word, pattern = best.word, tuple(data.symbols.get(a, a) for a in best.word)
        yield (learned := learned.model_copy(update={"pattern": pattern, "optimal": best.optimal}))
    majority = majority_label(training)
    fit = score(word, majority, training)
    held = score(word, majority, held_out) if held_out else None
    yield (learned := learned.model_copy(update={"training": fit, "held_out": held}))
    if fit.mistakes and data.negative is not None and _fits_better_swapped(training, fit):
        yield learned.model_copy(update={"better_positive": data.negative})


def _fits_better_swapped(examples: Sequence[Example], fit: Score) -> bool:
    """Whether greedy, with the labels swapped, halves both our mistakes and the majority's."""
    swapped = [(string, not label) for string, label in examples]
    if not any(label for _, label in swapped):
        return False
    mistakes = score("".join(greedy_letters(swapped, safe=True)), True, swapped).mistakes
    return 2 * mistakes < min(fit.mistakes, fit.majority_mistakes)


def _words(examples: Sequence[Example]) -> Iterator[Best]:
    """The safe greedy word as it grows, then better ones. With no positive there is none."""
    if not any(label for _, label in examples):
        return
    yield Best(word := "")
    for letter in greedy_letters(examples, safe=True):
        word += letter
        if len(word) < 100 or len(word) % 100 == 0:  # or sending them would take quadratic time
            yield Best(word)
    yield from improve(word, examples)
