"""Patterns (the paper's augmented strings), and when one is a subsequence of a string."""

from typing import TypeAlias

Pattern: TypeAlias = tuple[frozenset[str], ...]
"""U = U_1…U_L: a non-empty set of letters for each element. The empty pattern is λ."""


def principal(word: str) -> Pattern:
    """The pattern whose elements are the single letters of a word."""
    return tuple(frozenset(letter) for letter in word)


def match_index(pattern: Pattern, string: str) -> int | None:
    """I_U(x): the length of the shortest prefix of x that holds U, or None (∞) if none does."""
    matched = 0
    for length, letter in enumerate(string):
        if matched == len(pattern):
            return length
        matched += letter in pattern[matched]
    return len(string) if matched == len(pattern) else None


def matches(pattern: Pattern, string: str) -> bool:
    """U ⊑ x: whether the string is a positive example of the pattern's shuffle ideal."""
    return match_index(pattern, string) is not None


def show_letters(letters: frozenset[str]) -> str:
    """One element of a pattern: `a`, or `[ab]` for a choice."""
    text = "".join(sorted(letters))
    return text if len(letters) == 1 else f"[{text}]"


def show_pattern(pattern: Pattern) -> str:
    """A pattern for a reader, such as `a[bc]a`."""
    return "".join(map(show_letters, pattern)) or "λ"
