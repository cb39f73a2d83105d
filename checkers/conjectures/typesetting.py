"""A conjecture, or any part of one, as LaTeX. It is set from the tree, so nothing is guessed."""

import re
import unicodedata
from functools import lru_cache

from limitcheck.checkers.conjectures.language import (
    Arithmetic,
    Changed,
    Compared,
    Connective,
    Inclusion,
    Joined,
    KnownLevel,
    Measure,
    Node,
    Property,
)
from limitcheck.spec import INF
from limitcheck.spec.judgements import Math

_RELATIONS = {"==": "=", "!=": r"\neq", "<=": r"\leq", ">=": r"\geq", "<": "<", ">": ">"}
_INCLUSIONS = {"<=": r"\subseteq", ">=": r"\supseteq", "<": r"\subset", ">": r"\supset"}
_GREEK = {"lamda": r"\lambda", "omicron": "o", "final sigma": r"\varsigma"}
_IMPLIES, _JOINED, _RELATED, _SUM, _PRODUCT, _ATOM = range(6)
"""How tightly each form binds."""


@lru_cache(1024)
def formula(node: Node, text: str) -> Math:
    """The node as mathematics, with the plain text that stands for it."""
    return Math(text, _set(node)[0])


def _inside(node: Node, binding: int) -> str:
    """The node, in brackets unless it binds at least so tightly."""
    code, own = _set(node)
    return code if own >= binding else f"({code})"


def _set(node: Node) -> tuple[str, int]:
    match node:
        case bool():
            return rf"\mathrm{{{str(node).lower()}}}", _ATOM
        case str():
            return _name(node), _ATOM
        case Joined(operator, sides):
            sign = r" \cup " if operator == "|" else r" \cap "
            return sign.join(_inside(side, _ATOM) for side in sides), _SUM
        case Measure():
            return _measure(node), _ATOM
        case Arithmetic():
            return _arithmetic(node)
        case Property(name, of) | Changed(name, of):
            return _call(name, of), _ATOM
        case KnownLevel(of, noise):
            return _call("in-the-limit", of, noise), _ATOM
        case Compared() | Inclusion():
            return _related(node), _RELATED
        case Connective():
            return _connective(node)
    return r"\infty" if node is INF else str(node), _ATOM


def _call(name: str, *arguments: Node) -> str:
    words = "".join(r"\mbox{-}" if letter == "-" else _letter(letter) for letter in name)
    return rf"\mathrm{{{words}}}({', '.join(_set(argument)[0] for argument in arguments)})"


def _name(name: str) -> str:
    """A variable, with what follows an underscore, or its last digits, as a subscript."""
    parts = re.fullmatch(r"(.+?)(?:_(.+)|([0-9]+))?", name)
    assert parts is not None
    base, index = parts[1], parts[2] or parts[3]
    code = "".join(map(_letter, base))
    code = code if len(base) == 1 else rf"\mathit{{{code}}}"
    return f"{code}_{{{''.join(map(_letter, index))}}}" if index else code


def _letter(letter: str) -> str:
    if letter.isascii():
        return letter if letter.isalnum() else r"\_"
    if "α" <= letter <= "ω":
        word = unicodedata.name(letter).removeprefix("GREEK SMALL LETTER ").lower()
        return _GREEK.get(word, f"\\{word}") + " "
    return rf"\mbox{{[U+{ord(letter):04X}]}}"


def _measure(measure: Measure) -> str:
    of = _set(measure.of)[0]
    if measure.name == "size":
        return f"|{of}|"
    if measure.name != "NC":
        return _call(measure.name, measure.of)
    if measure.text.startswith("C"):
        return f"C({of})"
    return rf"\mathrm{{NC}}_{{{_set(measure.noise)[0]}}}({of})"


def _arithmetic(term: Arithmetic) -> tuple[str, int]:
    first, *others = term.operands
    match term.operator:
        case "negate":
            return f"-{_inside(first, _PRODUCT)}", _SUM
        case "isqrt":
            return rf"\lfloor\sqrt{{{_set(first)[0]}}}\rfloor", _ATOM
        case "+":
            code = _inside(first, _SUM)
            for part in others:
                taken = isinstance(part, Arithmetic) and part.operator == "negate"
                code += f" - {_set(part)[0][1:]}" if taken else f" + {_inside(part, _PRODUCT)}"
            return code, _SUM
        case "*":
            factors = [_inside(part, _PRODUCT) for part in term.operands]
            plain = isinstance(first, int) and isinstance(others[0], str) and len(others) == 1
            return ("" if plain else r" \cdot ").join(factors), _PRODUCT
    return rf"\{term.operator}({', '.join(_set(part)[0] for part in term.operands)})", _ATOM


def _related(node: Compared | Inclusion) -> str:
    left, right = (_set(side)[0] for side in node.operands)
    if isinstance(node, Compared) or node.relation not in _INCLUSIONS:
        return f"{left} {_RELATIONS[node.relation]} {right}"
    sign = _INCLUSIONS[node.relation]
    if node.relation in "<>":  # ⊊ needs a package, and ⊂ alone is ambiguous
        sign = rf"\mathrel{{{sign}_{{\neq}}}}"
    return f"{left} {sign} {right}"


def _connective(node: Connective) -> tuple[str, int]:
    match node:
        case Connective("not", (inner,)):
            return rf"\neg {_inside(inner, _ATOM)}", _ATOM
        case Connective("or", (Connective("not", (premise,)), conclusion)):
            sides = _inside(premise, _JOINED), _inside(conclusion, _JOINED)
            return r" \Rightarrow ".join(sides), _IMPLIES
        case Connective("iff", parts):
            return r" \Leftrightarrow ".join(_inside(part, _JOINED) for part in parts), _IMPLIES
    sign = r" \wedge " if node.operator == "and" else r" \vee "
    return sign.join(_inside(part, _RELATED) for part in node.operands), _JOINED
