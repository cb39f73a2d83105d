"""Reading one expression that a user typed. It is parsed and never run."""

import ast
import keyword
import re
import warnings
from typing import NoReturn

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError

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
_ADVICE = {
    r"=>|->|⇒|→|⟹": "write an implication as implies(a, b)",
    r"=<": "write <= for ≤",
    r"(?<![=!<>])=(?!=)": "write == to compare",
    r"<>|/=": "write != for ≠",
    r"≡": "write a congruence as x % 3 == 1",
    r"[∃∀]": "write a quantifier as exists(k, ...) or forall(k, ...)",
    r"!(?!=)": "write not for negation",
    r"[√⌊⌋]": "write isqrt(a) for ⌊√a⌋, and a // 2 for ⌊a/2⌋",
    r"(?<![\w.])0[0-9]+": "write a number without leading zeros",
}


class Expression:
    """A parsed expression that can point at any part of what was typed.

    Common mathematical notation (≥, ∧, x mod 2, 2n) is read as its Python spelling.
    """

    def __init__(self, typed: str) -> None:
        limits.at_most(limits.FORMULA_CHARACTERS, len(typed), "characters in one formula")
        self.typed = re.sub(r"\s", " ", typed).strip()
        self._text, self._origins = _respell(self.typed)
        if not self._text:
            raise InputError("the formula is empty")
        if stray := re.search(r"[#\x00-\x1f\ud800-\udfff]", self.typed):
            self._fail_at(stray.start(), stray.end(), f"{stray[0]!r} cannot be part of a formula")
        if long := re.search(rf"[0-9_]{{{limits.DIGITS + 1},}}", self.typed):
            self._fail_at(*long.span(), f"a number may have at most {limits.DIGITS} digits")
        self.tree = self._parse()

    def fail(self, node: ast.expr, cause: str) -> NoReturn:
        """Raise an `InputError` with carets under the node."""
        encoded = self._text.encode()
        start = len(encoded[: node.col_offset].decode())
        end = len(encoded[: node.end_col_offset].decode())
        self._fail_at(self._origins[start][0], self._origins[end - 1][1], cause)

    def _parse(self) -> ast.expr:
        too_deep = InputError(f"the formula is nested more than {limits.NESTING} deep")
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self._text, mode="eval").body
        except (RecursionError, MemoryError):
            raise too_deep from None
        except SyntaxError as error:
            if "too many nested" in error.msg:
                raise too_deep from None
            self._explain(error)
        level: list[ast.AST] = [tree]
        for _ in range(limits.NESTING + 1):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
            raise too_deep
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and node.keywords:
                self.fail(node, "write == to compare")
        return tree

    def _explain(self, error: SyntaxError) -> NoReturn:
        for pattern, advice in _ADVICE.items():
            if found := re.search(pattern, self.typed):
                self._fail_at(*found.span(), advice)
        column = min(error.offset or len(self._text), len(self._text)) - 1
        self._fail_at(*self._origins[column], error.msg.partition(". Perhaps")[0])

    def _fail_at(self, start: int, end: int, cause: str) -> NoReturn:
        left = max(0, start - 60)
        excerpt = "".join(c if c.isprintable() else "?" for c in self.typed[left : left + 100])
        carets = " " * (start - left) + "^" * max(1, min(end, left + 100) - start)
        raise InputError(f"{cause}\n    {excerpt}\n    {carets}")


def _respell(typed: str) -> tuple[str, list[tuple[int, int]]]:
    """The Python spelling, and for each of its characters the span of `typed` that it came from."""
    text = ""
    origins: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(typed):
        spelling = _spelling(token)
        if not text:
            spelling = spelling.lstrip()
        text += spelling
        origins += [token.span()] * len(spelling)
    return text, origins


def _spelling(token: re.Match[str]) -> str:
    name = token["name"]
    if name is None:
        return _SPELLINGS.get(token[0]) or _WORDS.get(token[0].lower(), token[0])
    if keyword.iskeyword(name) or name.lower() in _WORDS:
        return f"{token['factor']} {_WORDS.get(name.lower(), name)}{token['call'] or ''}"
    return f"{token['factor']}*{name}(" if token["call"] else f"({token['factor']}*{name})"
