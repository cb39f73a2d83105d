"""Variables need no declaration, so a name that could be meant as something else is refused."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Mapping

_WORDS = ("lo", "hi")
"""The names of two letters that nobody writes for a product."""

_CONSTANTS = {
    "π": "π is no integer",
    "pi": "π is no integer",
    "ω": "write inf for an infinite size",
    "omega": "write inf for an infinite size",
    "aleph": "write inf for an infinite size, and countable(H) for a countable class",
    "א": "write inf for an infinite size, and countable(H) for a countable class",
}


def variable_uses(tree: ast.expr) -> Counter[str]:
    """How often each name stands for a variable, as a noise level in NC_n too."""
    nodes = list(ast.walk(tree))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return Counter(
        node.id.removeprefix("NC_")
        for node in nodes
        if isinstance(node, ast.Name) and (node not in called or node.id.startswith("NC_"))
    )


def other_reading(name: str, uses: Mapping[str, int], typed: str) -> str | None:
    """Why the name may not be meant as a variable of its own. `typed` includes a factor, as 2n."""
    others = uses.keys() - {name}
    if cause := _CONSTANTS.get(name.rstrip("_0")):
        return cause
    if re.fullmatch(r"[0-9]+x[0-9]+|0x[0-9a-fA-F]+|0[bo][0-9]+", typed):
        return "write a number in decimal digits, and a product with *"
    if re.fullmatch(r".[23]", name) and name[0] in others and uses[name] == 1 and typed.isascii():
        product = "*".join(name[0] * int(name[1]))
        return f"write {product} for a power, or {name[0]}_{name[1]} for a new variable"
    applied = re.fullmatch(r"(?:log|ln|lg|exp|sqrt)2?_?(.+)", name)
    if applied and applied[1] in others:
        return f"{name!r} reads as a function of {applied[1]}; the only such function is isqrt"
    for other in others:
        if other.replace("_", "") == name.replace("_", ""):
            return f"{name!r} and {other!r} read as one variable; spell them alike, or rename one"
    if factors := _factors(name, others):
        return (
            f"{name!r} reads as a product; write {'*'.join(factors)}, "
            "or name a new variable by one letter or by a longer word"
        )
    return None


def _factors(name: str, others: Collection[str]) -> list[str]:
    """The letters that the name may be a product of, each with its digits, or else nothing."""
    letters = re.findall(r"[^\W\d_][0-9]*", name)
    if "".join(letters) != name or len(letters) < 2 or not name.islower():
        return []
    new = [letter for letter in letters if letter not in others]
    short = len(letters) == 2 and name not in _WORDS
    reordered = any(sorted(other) == sorted(name) for other in others)
    return letters if short or len(new) < 2 or reordered else []
