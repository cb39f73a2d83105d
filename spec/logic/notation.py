"""Mathematical notation as Python spells it, and the notation that must not be guessed at.

Python normalises the letters of a name, so it would take 2ⁿ for 2n and Ⅳ for IV. Here a symbol
either keeps its meaning or is refused, with what was likely meant.
"""

import keyword
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from limitcheck.spec import limits

_SPELLINGS = {
    "≥": ">=",
    "⩾": ">=",
    "≤": "<=",
    "⩽": "<=",
    "≠": "!=",
    "⊆": "<=",
    "⊇": ">=",
    "∧": " and ",
    "&&": " and ",
    "∨": " or ",
    "||": " or ",
    "¬": " not ",
    "∈": " in ",
    "∉": " not in ",
    "∪": "|",
    "∩": "&",
    "∞": " inf ",
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "⋅": "*",
}
_WORDS = {"mod": "%", "and": "and", "or": "or", "not": "not", "true": "True", "false": "False"}
_TOKEN = re.compile(
    r"(?P<float>[0-9]+[eE][-+]?[0-9]+\b)"
    r"|(?P<factor>[0-9]+)(?P<name>(?![_\d])\w+)(?P<call>\s*\()?"
    r"|\w+|&&|\|\||.",
    re.DOTALL,
)
_LEADING_ZEROS = "write a number without leading zeros, and without commas between its digits"
_JUXTAPOSED = r"\b[0-9]+(?![eE][-+]?[0-9]|(?i:and|or|in|mod)\b)[^\W\d_]\w*"
"""A product such as 2p. It is read as (2*p), which would turn 2p**2 into 4p²."""

_MISLEADING = {
    rf"[0-9_]{{{limits.DIGITS + 1},}}": f"a number may have at most {limits.DIGITS} digits",
    r"(?<![\w.])0[0-9]+": _LEADING_ZEROS,
    r"(?<![\w.])[0-9]*\.[0-9]+(?=[^\W\d])(?![eE][-+]?[0-9])": "only integers are allowed",
    r"(?<=[0-9])–(?=[0-9])": "write a range as 1 <= x <= 5, and a difference with a minus sign",
    r"(?<=\s)\+[-−](?=\s)|(?<=[=<>≤≥≠,({])\s?\+[-−]|[±∓]": "write both cases of ±, joined by or",
    rf"{_JUXTAPOSED}\s*\*\*|\*\*\s*{_JUXTAPOSED}": "write the * of a product beside a power",
    r"<<|>>|[≪≫]": "write < or > to compare; there is no 'much less', and no shift of bits",
}
"""What Python would accept in another meaning, or refuse for another cause."""

_UNREADABLE = {
    r"<=>|<->|[⇔↔⟺]|\biff\b": "write an equivalence as implies(a, b) and implies(b, a)",
    r"=>|->|⇒|→|⟹": "write an implication as implies(a, b)",
    r"=<": "write <= for ≤",
    r"(?<=[\w)])!(?!=)": "factorials cannot be written",
    r"≡|\(\s*mod\b": "write a congruence as x % 3 == 1",
    r"<>|/=": "write != for ≠",
    r"(?<![=!<>])=(?!=)": "write == to compare",
    r"[∃∀]": "write a quantifier as exists(k, ...) or forall(k, ...)",
    r"!(?!=)": "write not for negation",
    r"[√⌊⌋⌈⌉]": "write isqrt(a) for ⌊√a⌋, a // 2 for ⌊a/2⌋, and (a + 1) // 2 for ⌈a/2⌉",
    r"[⊂⊃⊊⊋]": "write H <= G for a subclass, and H < G for a proper one",
    r"[∣∤]": "write x % 3 == 0 for '3 divides x'",
    r"÷": "write // to divide and round down",
    r"\)\s*(?!(?i:and|or|not|in|mod)\b)\w": "write * to multiply",
}
"""The likely causes of a syntax error, by their signs."""


class Misreading(NamedTuple):
    """A span of what was typed, and why it is refused."""

    start: int
    end: int
    cause: str


def misleading(typed: str) -> Iterator[Misreading]:
    """The parts that could be read as something that they do not mean."""
    for at, character in enumerate(typed):
        if character in "#\\" or character < " " or "\ud800" <= character <= "\udfff":
            yield Misreading(at, at + 1, f"{character!r} cannot be part of a formula")
    yield from _characters(typed)
    yield from _matches(_MISLEADING, typed)
    yield from _fonts(typed)


def unreadable(typed: str) -> Iterator[Misreading]:
    """The parts that may explain why the text has no Python spelling."""
    return _matches(_UNREADABLE, typed)


def _matches(causes: dict[str, str], typed: str) -> Iterator[Misreading]:
    for pattern, cause in causes.items():
        if found := re.search(pattern, typed):
            yield Misreading(*found.span(), cause)


def _form(character: str) -> str:
    """How Unicode relates the character to a plainer one, such as "<super>"."""
    return unicodedata.decomposition(character).partition(" ")[0]


def _characters(typed: str) -> Iterator[Misreading]:
    in_name = False
    for at, character in enumerate(typed):
        form, plain = _form(character), unicodedata.normalize("NFKC", character)
        part_of_name = character.isalpha() or (in_name and character.isdecimal())
        if form == "<super>":
            cause = "powers cannot be written as superscripts; write 1024 for 2¹⁰ and n*n for n²"
            yield Misreading(at, at + 1, f"{cause}, and no exponent can hold a variable")
        elif form == "<fraction>":
            yield Misreading(at, at + 1, "fractions cannot be written; multiply both sides instead")
        elif form == "<sub>" and not (in_name and plain.isalnum()):
            yield Misreading(at, at + 1, "a subscript can only be the end of a name, as in x₁")
        elif plain != character and form != "<sub>" and not part_of_name:
            yield Misreading(at, at + 1, f"{character!r} is not read; did you mean {plain!r}?")
        in_name = character.isalpha() or (in_name and (character.isalnum() or character == "_"))


def _fonts(typed: str) -> Iterator[Misreading]:
    """A letter in another font stands for the plain one, unless both are used, as in ℓ < l."""
    seen: dict[str, str] = {}
    for word in re.finditer(r"[^\W\d]\w*", typed):
        fonts = "".join(map(_upright, word[0]))
        first = seen.setdefault(unicodedata.normalize("NFKC", word[0]), fonts)
        if first != fonts:
            cause = f"{word[0]!r} and {first!r} differ only in their font; rename one of them"
            yield Misreading(*word.span(), cause)


def _upright(character: str) -> str:
    """The plain letter, if this one differs from it only as typesetting makes any letter differ."""
    typeset = unicodedata.name(character, "").startswith(("MATHEMATICAL ITALIC", "PLANCK"))
    same = typeset or _form(character) in ("<wide>", "<sub>")
    return unicodedata.normalize("NFKC", character) if same else character


def respell(typed: str) -> tuple[str, list[tuple[int, int]]]:
    """The Python spelling, and for each of its characters the span of `typed` that it came from."""
    pieces: list[str] = []
    origins: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(typed):
        spelling = _spelling(token) if origins else _spelling(token).lstrip()
        pieces.append(spelling)
        origins += [token.span()] * len(spelling)
    return "".join(pieces), origins


def _spelling(token: re.Match[str]) -> str:
    if token["name"] is None:
        return _SPELLINGS.get(token[0]) or _word(token[0])
    factor, name = token["factor"], _word(token["name"])
    if keyword.iskeyword(name) or name == "%":
        return f"{factor} {name}{token['call'] or ''}"
    return f"{factor}*{name}(" if token["call"] else f"({factor}*{name})"


def _word(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed)
    if typed.startswith("NC") and typed[2:] and _form(typed[2]) == "<sub>":
        return f"NC_{plain[2:]}"
    return _WORDS.get(plain.lower(), plain)
