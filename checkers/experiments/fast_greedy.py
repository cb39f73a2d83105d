"""The spec's greedy method, with a cursor in each string instead of a scan from its start."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from limitcheck.spec.shuffle.greedy import Example

_Alive: TypeAlias = list[tuple[str, str, int]]
"""For each string that holds the word so far: itself, its distinct letters, and I_v."""


def greedy_letters(examples: Sequence[Example], *, safe: bool = False) -> Iterator[str]:
    """The letters of the greedy word, as they are chosen."""
    positives = [(string, "".join(set(string)), 0) for string, label in examples if label]
    negatives = [(string, "".join(set(string)), 0) for string, label in examples if not label]
    alphabet = sorted({a for _, letters, _ in positives + negatives for a in letters})
    while positives and negatives:
        positive_spare, holders = _spare(positives)
        negative_spare, _ = _spare(negatives)
        leads = {
            a: len(negatives) * positive_spare[a] - len(positives) * negative_spare[a]
            for a in alphabet
            if not safe or holders[a] == len(positives)
        }
        best = max(leads, key=leads.__getitem__, default=None)
        if best is None or holders[best] < len(positives):
            return
        yield best
        positives, negatives = _advanced(positives, best), _advanced(negatives, best)


def fast_greedy(examples: Sequence[Example], *, safe: bool = False) -> str | None:
    """What `spec.shuffle.greedy.greedy` returns."""
    if not any(label for _, label in examples):
        return None
    return "".join(greedy_letters(examples, safe=safe))


def predicts(word: str | None, string: str) -> bool:
    """Whether the word is a subsequence of the string. None rejects every string."""
    rest = iter(string)
    return word is not None and all(letter in rest for letter in word)


def _spare(alive: _Alive) -> tuple[Counter[str], Counter[str]]:
    """For each letter, the positions that it would not use up, and the strings that still hold it.

    Used and spare positions add up to the same for every letter, so either ranks the letters.
    A letter that a string lacks spares nothing, so the work does not grow with the alphabet.
    """
    spare: dict[str, list[int]] = {}
    for string, letters, cursor in alive:
        for letter in letters:
            if (index := string.find(letter, cursor)) >= 0:
                spare.setdefault(letter, []).append(len(string) - index)
    return (
        Counter({letter: sum(amounts) for letter, amounts in spare.items()}),
        Counter({letter: len(amounts) for letter, amounts in spare.items()}),
    )


def _advanced(alive: _Alive, letter: str) -> _Alive:
    return [
        (string, letters, after)
        for string, letters, cursor in alive
        if (after := string.find(letter, cursor) + 1)
    ]
