"""Reading one expression that a user typed. It is parsed and never run."""

import ast
import re
from collections.abc import Iterator
from typing import NoReturn, TypeGuard

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError
from limitcheck.spec.logic.notation import misleading, respell, unreadable

TERMS = 2_000
"""The most terms of one sum, or factors of one product. Python's parser nests them."""

_SUMS, _PRODUCTS = (ast.Add, ast.Sub), (ast.Mult,)


class Expression:
    """A parsed expression that can point at any part of what was typed.

    Common mathematical notation (≥, ∧, x mod 2, 2n) is read as its Python spelling. What Python
    and a mathematician would read differently is refused.
    """

    def __init__(self, typed: str) -> None:
        limits.at_most(limits.FORMULA_CHARACTERS, len(typed), "characters in one formula")
        self.typed = re.sub(r"\s", " ", typed).strip()
        if not self.typed:
            raise InputError("the formula is empty")
        for fault in misleading(self.typed):
            self._fail_at(*fault)
        self._text, self._origins = respell(self.typed)
        # Python gives the place of a node in bytes.
        spelt = zip(self._text, self._origins, strict=True)
        self._by_byte = [origin for character, origin in spelt for _ in character.encode()]
        self.tree = self._parse()
        for node in ast.walk(self.tree):
            for part, cause in self._ambiguities(node):
                self.fail(part, cause)

    def fail(self, node: ast.expr, cause: str, error: type[InputError] = InputError) -> NoReturn:
        """Raise an `InputError` with carets under the node."""
        self._fail_at(*self._span(node), cause, error)

    def source(self, node: ast.expr) -> str:
        """The node as it was typed."""
        return self.typed[slice(*self._span(node))]

    def between(self, left: ast.expr, right: ast.expr) -> str:
        """The operator between two neighbouring nodes, as it was typed."""
        return self.typed[self._span(left)[1] : self._span(right)[0]].strip("() ")

    def _span(self, node: ast.expr) -> tuple[int, int]:
        return self._by_byte[node.col_offset][0], self._by_byte[(node.end_col_offset or 0) - 1][1]

    def _parse(self) -> ast.expr:
        too_deep = InputError(f"the formula is nested more than {limits.NESTING} deep")
        try:
            tree = ast.parse(self._text, mode="eval").body
        except (RecursionError, MemoryError):
            operators = len(re.findall(r"[\w)] *[-+*]", self._text))
            limits.at_most(TERMS, operators + 1, "terms and factors in one formula")
            raise too_deep from None
        except SyntaxError as error:
            if "too many nested" in error.msg:
                raise too_deep from None
            self._explain(error)
        level: list[ast.AST] = [tree]
        for _ in range(limits.NESTING + 1):
            level = [part for node in level for part in _parts(node)]
        if level:
            raise too_deep
        return tree

    def _ambiguities(self, node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
        """The ways in which this node may not mean what Python takes it for."""
        match node:
            case ast.Call(keywords=[_, *_]):
                yield node, "write == to compare"
            case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                if self._ends_in_mod(right, node) and not self._is_mod(left):
                    yield node, "write (a + b) mod m or a + (b mod m), to show which is meant"
            case ast.BinOp(left, ast.Mult()) if self._is_mod(left):
                if left.col_offset == node.col_offset:
                    yield node, "write a mod (m*k) or (a mod m)*k, to show which is meant"
            case ast.BinOp(left, ast.BitOr(), right) if self.between(left, right) == "∪":
                ends = node.col_offset, node.end_col_offset
                for side in (left, right):
                    bare = side.col_offset in ends or side.end_col_offset in ends
                    if bare and isinstance(side, ast.BinOp) and isinstance(side.op, ast.BitAnd):
                        yield node, "write brackets, to show whether ∪ or ∩ comes first"
            case ast.Compare():
                yield from ((node, cause) for cause in self._in_comparison(node))
            case ast.Tuple(parts) if any(isinstance(part, ast.Compare) for part in parts):
                yield node, "join conditions with 'and', as in 0 <= a <= 5 and 0 <= b <= 5"

    def _in_comparison(self, node: ast.Compare) -> Iterator[str]:
        sides, signs = [node.left, *node.comparators], list(map(type, node.ops))
        left, right = sides[-2:]
        if signs[-1] in (ast.Eq, ast.NotEq) and self._ends_in_mod(right, node):
            residue, modulus = _literal(left), _literal(right.right)
            both_agree = residue is not None and modulus is not None and 0 <= residue < modulus
            if not both_agree and not self._is_mod(left):
                yield "write a congruence as (a - b) % m == 0, and a remainder as a == b % m"
        for at in range(len(signs) - 1):
            named = not any(map(_is_constant, sides[at : at + 3]))
            if named and signs[at] is signs[at + 1] is ast.NotEq:
                yield "write each != apart, joined by 'and', to show which pairs differ"
        if signs[1:-1] in ([ast.Eq], [ast.NotEq]) and all(map(_is_constant, sides[1::2])):
            yield "write an equivalence as implies(a, b) and implies(b, a)"

    def _is_mod(self, node: ast.expr) -> TypeGuard[ast.BinOp]:
        """Whether the node is a remainder with the word mod, which binds less plainly than %."""
        return isinstance(node, ast.BinOp) and (
            isinstance(node.op, ast.Mod) and "%" not in self.between(node.left, node.right)
        )

    def _ends_in_mod(self, last: ast.expr, whole: ast.expr) -> TypeGuard[ast.BinOp]:
        return self._is_mod(last) and last.end_col_offset == whole.end_col_offset

    def _explain(self, error: SyntaxError) -> NoReturn:
        for fault in unreadable(self.typed):
            self._fail_at(*fault)
        column = min(error.offset or len(self._text), len(self._text)) - 1
        self._fail_at(*self._origins[column], error.msg.partition(". Perhaps")[0])

    def _fail_at(
        self, start: int, end: int, cause: str, error: type[InputError] = InputError
    ) -> NoReturn:
        left = max(0, start - 60)
        excerpt = "".join(c if c.isprintable() else "?" for c in self.typed[left : left + 100])
        carets = " " * (start - left) + "^" * max(1, min(end, left + 100) - start)
        raise error(f"{cause}\n    {excerpt}\n    {carets}")


def links(node: ast.BinOp) -> list[ast.BinOp]:
    """The operations of a flat sum or product, from the left. Any other operation stands alone."""
    alike = next((kind for kind in (_SUMS, _PRODUCTS) if isinstance(node.op, kind)), ())
    found = [node]
    while isinstance(left := found[-1].left, ast.BinOp) and isinstance(left.op, alike):
        found.append(left)
    limits.at_most(TERMS, len(found) + 1, "terms in one sum or product")
    return found[::-1]


def _parts(node: ast.AST) -> list[ast.AST]:
    """What lies one level deeper. A flat sum is one level, however long."""
    if isinstance(node, ast.BinOp):
        chain = links(node)
        return [chain[0].left, *(link.right for link in chain)]
    return list(ast.iter_child_nodes(node))


def _literal(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _is_constant(node: ast.expr) -> bool:
    return all(part.id == "inf" for part in ast.walk(node) if isinstance(part, ast.Name))
