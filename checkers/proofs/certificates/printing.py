"""Formulas as Lean text. A certificate is about the user's class only if this file is right.

Lean's `/` and `%` on `Int` round as Python's do, because every divisor is positive.
"""

import re
from collections.abc import Iterable, Sequence
from textwrap import wrap

from limitcheck.spec.logic.rewriting import variables_of
from limitcheck.spec.logic.terms import (
    And,
    Comparison,
    Exists,
    Formula,
    Not,
    Or,
    Quotient,
    Remainder,
    Scaled,
    Sum,
    Term,
)

_RELATIONS = {"==": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_SUM, _PRODUCT, _ATOM = range(3)
"""How tightly a term binds."""


def lean_name(variable: str) -> str:
    """A variable as a Lean name, which is never a keyword and hides nothing that a formula uses.

    A letter with digits is no keyword, and nor are the two words that proofs use. Between « and »,
    Lean reads any text as a name.
    """
    if re.fullmatch(r"[A-Za-z](_?[0-9]+)*|far|radius", variable):
        return variable
    if not variable.isidentifier():
        raise ValueError(f"{variable!r} is not the name of a variable")
    return f"«{variable}'»" if variable in ("Int", "_") else f"«{variable}»"


def lean_term(term: Term, context: int = _SUM) -> str:
    text, binds = _term(term)
    return f"({text})" if binds < context else text


def argument(term: Term) -> str:
    """A term that can follow a function."""
    return lean_term(term, _ATOM)


def _term(term: Term) -> tuple[str, int]:
    match term:
        case int():
            return str(term), _ATOM if term >= 0 else _SUM
        case str():
            return lean_name(term), _ATOM
        case Sum(()):
            return "0", _ATOM
        case Sum((only,)):
            return _term(only)
        case Sum((first, *rest)):
            return " ".join([lean_term(first), *map(_summand, rest)]), _SUM
        case Scaled(-1, inner):
            return f"-{argument(inner)}", _SUM
        case Scaled(factor, inner):
            return f"{factor} * {argument(inner)}", _PRODUCT if factor >= 0 else _SUM
        case Quotient(inner, divisor):
            return f"{argument(inner)} / {divisor}", _PRODUCT
        case Remainder(inner, divisor):
            return f"{argument(inner)} % {divisor}", _PRODUCT
    raise TypeError(f"{term!r} is not a term")


def _summand(term: Term) -> str:
    match term:
        case int() if term < 0:
            return f"- {-term}"
        case Scaled(factor, inner) if factor < 0:
            return f"- {lean_term(inner if factor == -1 else Scaled(-factor, inner), _PRODUCT)}"
    return f"+ {lean_term(term, _PRODUCT)}"


def lean_formula(formula: Formula) -> str:
    match formula:
        case bool():
            return str(formula)
        case Comparison(left, relation, right):
            # Without a variable to fix the type, Lean would take the numbers for naturals.
            first = lean_term(left) if variables_of(formula) else f"({lean_term(left)} : Int)"
            return f"{first} {_RELATIONS[relation]} {lean_term(right)}"
        case Not(Exists(variable, Not(inner))):
            return f"∀ {lean_name(variable)} : Int, {lean_formula(inner)}"
        case Exists(variable, inner):
            return f"∃ {lean_name(variable)} : Int, {lean_formula(inner)}"
        case Not(inner):
            return f"¬ ({lean_formula(inner)})"
        case And((only,)) | Or((only,)):
            return lean_formula(only)
        case And(parts):
            return " ∧ ".join(map(_operand, parts)) or "True"
        case Or(parts):
            return " ∨ ".join(map(_operand, parts)) or "False"


def _operand(formula: Formula) -> str:
    match formula:
        case Not(Exists()) | Exists() | And() | Or():
            return f"({lean_formula(formula)})"
    return lean_formula(formula)


def tupled(parts: Iterable[str]) -> str:
    """A tuple, or its only entry. It serves as a value and as a pattern."""
    listed = list(parts)
    return listed[0] if len(listed) == 1 else f"({', '.join(listed)})"


def lean_point(coordinates: Sequence[Term]) -> str:
    """A point, or the values of some parameters, as one argument."""
    return tupled(map(argument if len(coordinates) == 1 else lean_term, coordinates))


def unpacked(names: Sequence[str]) -> str:
    """The pattern with which `rintro` and `obtain` name the entries of a tuple."""
    return names[0] if len(names) == 1 else f"⟨{', '.join(names)}⟩"


def tuple_type(size: int) -> str:
    return " × ".join(["Int"] * size) or "Unit"


def binders(variables: Sequence[str]) -> str:
    return f" ({' '.join(variables)} : Int)" if variables else ""


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def bullet(lines: Sequence[str]) -> list[str]:
    """The proof of one of several goals."""
    return [f"· {lines[0]}", *indented(lines[1:])]


def theorem(header: str, proof: Iterable[str]) -> str:
    return "\n".join([f"theorem {header} := by", *indented(proof)])


def arith(unfolded: Iterable[str] = (), facts: Iterable[str] = ()) -> str:
    """The step that closes a goal from these facts, once these definitions are unfolded."""
    return " ".join([f"arith [{', '.join(dict.fromkeys(unfolded))}]", *facts])


def contradiction(instances: Sequence[str], unfolded: Iterable[str], *facts: str) -> list[str]:
    """The steps that derive False from some facts and from instances of the hypothesis `all`."""
    names = [f"instance{number}" for number in range(1, len(instances) + 1)]
    steps = [f"have {name} := {text}" for name, text in zip(names, instances, strict=True)]
    return [*steps, "clear all", arith(unfolded, [*facts, *names])]


def comment(text: str) -> str:
    """Any text as line comments. Only a line break ends one, and each line gets its own dashes."""
    visible = "".join(letter if letter.isprintable() else " " for letter in text)
    return "\n".join(f"-- {line}" for line in wrap(visible, 97))
