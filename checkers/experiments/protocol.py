"""The paper's experiment (Section D.3), with our reconstructions of its two methods."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from time import process_time
from typing import TypeAlias

from limitcheck.checkers.experiments.fast_greedy import fast_greedy, predicts
from limitcheck.checkers.experiments.learning_from_files import majority_label
from limitcheck.checkers.experiments.texts import text_letters, uniform_letters
from limitcheck.spec import InputError, limits
from limitcheck.spec.shuffle.greedy import Example

STRINGS = 8192
LENGTH = 500
RUNS = 10_000
LETTERS = 100

METHODS = {"greedy": "greedy", "safe_greedy": "safe greedy", "svm": "SVM", "majority": "majority"}
"""The title of each method, by its key."""

_Method: TypeAlias = Callable[[Sequence[Example]], Sequence[bool]]
"""From training examples to a prediction for each test string."""


@dataclass(frozen=True)
class Protocol:
    """The settings. The defaults are the paper's, which leaves the step between lengths open."""

    alphabet: str = "abcdefgh"
    lengths: tuple[int, ...] = (16, 24, 32, 40, 48, 56)
    strings: int = 1024
    runs: int = 10

    def __post_init__(self) -> None:
        if not all(isinstance(n, int) and n > 0 for n in (*self.lengths, self.strings, self.runs)):
            raise InputError("the lengths and the numbers of strings and runs must be from 1")
        letters = set(self.alphabet)
        if len(letters) < max(2, len(self.alphabet)) or self.alphabet != self.alphabet.lower():
            raise InputError("the alphabet must list two or more different lower-case letters")
        limits.at_most(LETTERS, len(letters), "letters")
        limits.at_most(LENGTH, max(self.lengths), "letters in a string")
        limits.at_most(STRINGS, self.strings, "strings")
        limits.at_most(RUNS, self.runs, "runs")


@dataclass(frozen=True)
class Trial:
    """The work for one length: all its runs share the strings, and so the kernel's matrices."""

    training: tuple[str, ...]
    test: tuple[str, ...]
    targets: tuple[str, ...]


@dataclass(frozen=True)
class TargetScores:
    """One target: the share of positive test strings, and each method's test error and CPU time."""

    target: str
    greedy_word: str | None
    positive: float
    errors: dict[str, float]
    seconds: dict[str, float]


@dataclass(frozen=True)
class Summary:
    """The medians over the runs at one length, and counts of what medians would hide."""

    length: int
    errors: dict[str, float]
    seconds: dict[str, float]
    greedy_exact: int
    greedy_worse_than_svm: int
    runs: tuple[TargetScores, ...]


def plan(protocol: Protocol, sources: tuple[Path, Path] | None, seed: int) -> list[Trial]:
    """A trial for each length, on the first strings of the training and the test text."""
    alphabet, needed = protocol.alphabet, protocol.strings * max(protocol.lengths)
    if sources is None:
        texts = [uniform_letters(alphabet, needed, f"{seed} {use}") for use in ("train", "test")]
    else:
        texts = [text_letters(source, alphabet, needed) for source in sources]
        if texts[0] == texts[1]:
            raise InputError("the training and the test text are the same; give two different ones")
    trials = []
    for n in protocol.lengths:
        training, test = (
            tuple(text[i * n : (i + 1) * n] for i in range(protocol.strings)) for text in texts
        )
        draw, size = random.Random(f"{seed} targets {n}"), math.ceil(n / len(alphabet))
        targets = tuple("".join(draw.choices(alphabet, k=size)) for _ in range(protocol.runs))
        trials.append(Trial(training, test, targets))
    return trials


def perform(trial: Trial) -> Summary:
    """Train and test every method on every target. The SVM's time includes its matrices."""
    svm, matrix_seconds = _svm(trial)

    def greedy(examples: Sequence[Example], safe: bool = False) -> list[bool]:
        word = fast_greedy(examples, safe=safe)
        return [predicts(word, string) for string in trial.test]

    methods: dict[str, _Method] = {
        "greedy": greedy,
        "safe_greedy": lambda examples: greedy(examples, safe=True),
        "svm": svm,
        "majority": lambda examples: [majority_label(examples)] * len(trial.test),
    }
    runs = []
    for target in trial.targets:
        examples = [(string, predicts(target, string)) for string in trial.training]
        truth = [predicts(target, string) for string in trial.test]
        errors, seconds = {}, {}
        for name, method in methods.items():
            start = process_time()
            predictions = method(examples)
            seconds[name] = process_time() - start + (matrix_seconds if method is svm else 0)
            errors[name] = fmean(p != label for p, label in zip(predictions, truth, strict=True))
        runs.append(TargetScores(target, fast_greedy(examples), fmean(truth), errors, seconds))
    return Summary(
        length=len(trial.test[0]),
        errors={name: median(run.errors[name] for run in runs) for name in methods},
        seconds={name: median(run.seconds[name] for run in runs) for name in methods},
        greedy_exact=sum(run.greedy_word == run.target for run in runs),
        greedy_worse_than_svm=sum(run.errors["greedy"] > run.errors["svm"] for run in runs),
        runs=tuple(runs),
    )


def _svm(trial: Trial) -> tuple[_Method, float]:
    """The kernel machine, and the CPU time that its two matrices took."""
    from sklearn.svm import SVC

    from limitcheck.checkers.experiments.gram import normalised_gram

    start = process_time()
    training = normalised_gram(trial.training, trial.training)
    test = normalised_gram(trial.test, trial.training)

    def method(examples: Sequence[Example]) -> list[bool]:
        labels = [label for _, label in examples]
        if len(set(labels)) == 1:  # there is nothing to separate
            return labels[:1] * len(trial.test)
        machine = SVC(kernel="precomputed", C=1000).fit(training, labels)
        return [bool(label) for label in machine.predict(test)]

    return method, process_time() - start
