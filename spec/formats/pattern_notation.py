"""Shuffle patterns as text: `a[bc]a` is a, then b or c, then a."""

import re

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.patterns import Pattern

_LETTER = r"\\.|[^][\\]"
_ELEMENT = re.compile(rf"\[((?:{_LETTER})+)\]|({_LETTER})", re.DOTALL)


def parse_pattern(text: str, alphabet: str) -> Pattern:
    """One element per letter or bracket. A backslash makes a letter of `[`, `]` or itself."""
    limits.at_most(limits.FORMULA_CHARACTERS, len(text), "characters in a pattern")
    elements, position = [], 0
    while position < len(text):
        element = _ELEMENT.match(text, position)
        if element is None:
            raise InputError(
                f"unexpected {text[position]!r} at character {position + 1}; a pattern is letters, "
                "and sets of one or more letters in brackets, as in 'a[bc]a'"
            )
        letters = [found[-1] for found in re.findall(_LETTER, element[1] or element[2], re.DOTALL)]
        for letter in letters:
            if letter not in alphabet:
                raise InputError(outside_alphabet(letter, alphabet))
        elements.append(frozenset(letters))
        position = element.end()
    return tuple(elements)


def outside_alphabet(letter: str, alphabet: str) -> str:
    """Say that a pattern or regex uses a letter that was not declared."""
    return f"the letter {letter!r} is not in the alphabet {alphabet!r}"
