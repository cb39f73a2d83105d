"""A search among the words that every positive string holds, for when greedy takes a wrong letter.

If some word labels the strings, it is one of these, and many positives leave few of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from limitcheck.checkers.experiments.fast_greedy import predicts
from limitcheck.spec.shuffle.greedy import Example

WORK = 20_000_000
"""How many scans for a letter the search may make. Unlike a time limit, this is repeatable."""

_OVERHEAD = 20  # of trying a letter, in scans


@dataclass(frozen=True)
class Best:
    """The best word yet. If `optimal`, none that all positives hold accepts fewer negatives."""

    word: str
    optimal: bool = False


def _after(letter: str, strings: Sequence[str], cursors: Sequence[int]) -> list[int]:
    """The cursors past the letter's next occurrence, up to the first string that has none."""
    moved = []
    for string, cursor in zip(strings, cursors, strict=True):
        if not (cursor := string.find(letter, cursor) + 1):
            break
        moved.append(cursor)
    return moved


def improve(word: str, examples: Sequence[Example], work: int = WORK) -> Iterator[Best]:
    """Ever better words than the given one: with fewer mistakes, or as few and fewer letters.

    There must be a positive example, and all must hold the word. One that fits already is kept.
    """
    positives = [string for string, label in examples if label]
    negatives = [string for string, label in examples if not label]
    mistakes = sum(predicts(word, string) for string in negatives)
    letters = sorted(set(positives[0]).intersection(*positives), reverse=True)
    root = ("", [0] * len(positives), negatives, [0] * len(negatives))
    waiting = [(letter, root) for letter in letters if mistakes]
    while waiting and work > 0:
        letter, (prefix, cursors, alive, alive_cursors) = waiting.pop()
        if mistakes == 0 and len(prefix) + 1 >= len(word):
            continue
        cursors = _after(letter, positives, cursors)
        work -= _OVERHEAD + len(cursors)
        if len(cursors) < len(positives):
            continue
        found = [x.find(letter, cursor) + 1 for x, cursor in zip(alive, alive_cursors, strict=True)]
        alive = [string for string, cursor in zip(alive, found, strict=True) if cursor]
        prefix += letter
        work -= len(found) + len(prefix)
        if (len(alive), len(prefix)) < (mistakes, len(word)):
            word, mistakes = prefix, len(alive)
            yield Best(word)
        node = (prefix, cursors, alive, list(filter(None, found)))
        waiting += [(letter, node) for letter in letters]
    yield Best(word, optimal=mistakes == 0 or not waiting)
