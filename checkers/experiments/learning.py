"""Learning a pattern from a file of labelled strings, and scoring it on strings held out."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from limitcheck.checkers.experiments.greedy import greedy_letters, predicts
from limitcheck.spec.formats.labelled_strings import load_labelled_strings
from limitcheck.spec.shuffle.greedy import Example


@dataclass(frozen=True)
class Score:
    """How many strings the pattern gets wrong, and how many the commoner training label does."""

    strings: int
    mistakes: int
    majority_mistakes: int


@dataclass(frozen=True)
class Learned:
    """A pattern as far as it has grown, or None for "always negative". Scores come at the end."""

    layout: str
    strings: int
    positives: int
    pattern: tuple[str, ...] | None
    spaced: bool
    """Whether the symbols of a string are written with spaces between them."""
    training: Score | None = None
    held_out: Score | None = None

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
    return Score(
        strings=len(examples),
        mistakes=sum(predicts(word, string) != label for string, label in examples),
        majority_mistakes=sum(majority != label for _, label in examples),
    )


def split(
    examples: Sequence[Example], holdout: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """Training and held-out examples, whatever order they came in. One at least is trained on."""
    shuffled = sorted(examples)
    random.Random(seed).shuffle(shuffled)
    held = min(round(holdout * len(shuffled)), len(shuffled) - 1)
    return shuffled[held:], shuffled[:held]


def learn_file(
    path: Path,
    *,
    holdout: float,
    seed: int,
    string_column: str | None = None,
    label_column: str | None = None,
) -> Iterator[Learned]:
    """The safe greedy pattern after each letter, and last with its scores."""
    data = load_labelled_strings(path, string_column=string_column, label_column=label_column)
    training, held_out = split(data.examples, holdout, seed)
    positives = sum(label for _, label in data.examples)
    learned = Learned(data.layout, len(data.examples), positives, (), bool(data.symbols))
    yield learned
    word = ""
    for letter in greedy_letters(training, safe=True):
        word += letter
        if len(word) < 100 or len(word) % 100 == 0:  # or sending them would take quadratic time
            yield replace(learned, pattern=tuple(data.symbols.get(a, a) for a in word))
    final = word if any(label for _, label in training) else None
    majority = majority_label(training)
    yield replace(
        learned,
        pattern=None if final is None else tuple(data.symbols.get(a, a) for a in final),
        training=score(final, majority, training),
        held_out=score(final, majority, held_out) if held_out else None,
    )
