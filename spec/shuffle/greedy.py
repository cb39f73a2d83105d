"""The greedy method. It is reconstructed: the appendix names it, but our copy lacks its figure."""

from collections.abc import Sequence
from typing import TypeAlias

from limitcheck.spec.shuffle.patterns import match_index, matches, principal

Example: TypeAlias = tuple[str, bool]
"""A string, and whether it is positive."""


def used_up(word: str, letter: str, string: str) -> int:
    """c_a(x): the positions of x that matching a after v takes. A miss goes one past the end."""
    before = match_index(principal(word), string)
    after = match_index(principal(word + letter), string)
    assert before is not None, "only strings that hold v are alive"
    return (len(string) + 1 if after is None else after) - before


def lead(word: str, letter: str, positives: Sequence[str], negatives: Sequence[str]) -> int:
    """How much longer negatives wait for the letter than positives do on average, times P·N."""
    positive_wait = sum(used_up(word, letter, string) for string in positives)
    negative_wait = sum(used_up(word, letter, string) for string in negatives)
    return len(positives) * negative_wait - len(negatives) * positive_wait


def greedy(examples: Sequence[Example], *, safe: bool = False) -> str | None:
    """A word that every positive example holds as a subsequence, or None for "always negative".

    The word grows by the letter with the largest lead (the first, in a tie), until it rejects
    every negative or that letter would reject a positive. The safe variant chooses only among
    the letters that reject no positive.
    """
    alphabet = sorted({letter for string, _ in examples for letter in string})
    positives = [string for string, label in examples if label]
    negatives = [string for string, label in examples if not label]
    if not positives:
        return None
    word = ""
    while alive := [string for string in negatives if matches(principal(word), string)]:
        keeping = [a for a in alphabet if all(matches(principal(word + a), x) for x in positives)]
        leads = {a: lead(word, a, positives, alive) for a in (keeping if safe else alphabet)}
        best = max(leads, key=leads.__getitem__, default=None)
        if best is None or best not in keeping:
            break
        word += best
    return word
