"""Reading a definition, which is a Python expression about the class H and its space X."""

import ast
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise
from typing import Literal, NoReturn

from limitcheck.spec.definitions.statements import (
    CLASS,
    NOTHING,
    SPACE,
    ClosureOf,
    Combined,
    Denied,
    Every,
    Has,
    SetTerm,
    Some,
    Sort,
    Statement,
    Worded,
    conjuncts,
    denied,
    every,
    inside,
    written,
)
from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.generation.notions import NOTIONS
from limitcheck.spec.logic.syntax import Expression
from limitcheck.spec.sizes import INF

PARTS, VARIABLES, LITERAL = 300, 8, 20
"""The limits on one definition with all that it uses: its parts, the variables in scope at once,
and a size or a noise level."""

_USAGE = {
    "all": "all(… for L in H if …)",
    "any": "any(… for L in H if …)",
    "implies": "implies(a, b), of two statements",
    "finite": "finite(S), which is a statement",
    "infinite": "infinite(S), which is a statement",
    "size": "size(S) <= 2, with a number",
    "closure": "closure(S) or closure(S, 1), which is a set",
    "core": "core(H), which is a set",
    "set": "set(), which is the empty set",
    "finite_subsets": "for T in finite_subsets(S)",
}
_ADVICE = {
    "exists(": "write a quantifier as all(… for L in H) or any(… for L in H)",
    "subclass": "write K <= L for a subset, and K < L for a proper one",
}
RESERVED = frozenset({CLASS, SPACE, *_USAGE, *(notion.replace("-", "_") for notion in NOTIONS)})

_SIGNS: Mapping[type, Literal["∩", "∪", "−"]] = {ast.BitAnd: "∩", ast.BitOr: "∪", ast.Sub: "−"}
_MIRRORED: Mapping[type, type] = {
    ast.Lt: ast.Gt,
    ast.LtE: ast.GtE,
    ast.Gt: ast.Lt,
    ast.GtE: ast.LtE,
}


def read_definition(text: str, known: Mapping[str, Statement]) -> Statement:
    """The statement, with those of the `known` definitions put in for their names."""
    try:
        expression = Expression(text)
    except InputError as error:  # Some of its advice is for formulas about integers.
        cause, newline, place = str(error).partition("\n")
        cause = next((ours for theirs, ours in _ADVICE.items() if theirs in cause), cause)
        raise InputError(cause + newline + place) from None
    if sum(isinstance(node, ast.expr) for node in ast.walk(expression.tree)) > 2 * PARTS:
        expression.fail(expression.tree, f"this has more than {PARTS} parts")
    whole = _Reader(expression, known, {}).statement(expression.tree)
    level: list[tuple[Statement | SetTerm, int]] = [(whole, 0)]
    for count, (node, depth) in enumerate(level):  # The list grows on the way.
        if count == PARTS or depth > VARIABLES:
            cause = f"{PARTS} parts" if count == PARTS else f"{VARIABLES} nested quantifiers"
            expression.fail(expression.tree, f"with all that it uses, this has more than {cause}")
        level += [(part, depth + isinstance(node, Some)) for part in inside(node)]
    return whole


class _Reader:
    def __init__(
        self, expression: Expression, known: Mapping[str, Statement], scope: Mapping[str, Sort]
    ) -> None:
        self.expression, self.known, self.scope = expression, known, scope

    def statement(self, node: ast.expr) -> Statement:
        match node:
            case ast.Constant(bool(true)):
                always = Worded(Every(()), "True", "False")
                return always if true else denied(always)
            case ast.BoolOp(ast.And(), parts):
                return every(*map(self.statement, parts))
            case ast.BoolOp(ast.Or(), parts):
                return denied(every(*(denied(self.statement(part)) for part in parts)))
            case ast.UnaryOp(ast.Not(), part):
                return denied(self.statement(part))
            case ast.Call(ast.Name("implies"), [premise, conclusion]):
                return denied(every(self.statement(premise), denied(self.statement(conclusion))))
            case ast.Call(
                ast.Name("any" | "all" as word), [ast.GeneratorExp() | ast.ListComp() as c]
            ):
                found = self._some(c.generators, c.elt, failing=word == "all")
                return denied(found) if word == "all" else found
            case ast.Call(ast.Name("finite" | "infinite" as word), [part]):
                text = written(term := self.points(part))
                endless = Worded(Has(term, INF), f"{text} is infinite", f"{text} is finite")
                return endless if word == "infinite" else denied(endless)
            case ast.Compare(left, signs, rights):
                links = zip(pairwise([left, *rights]), signs, strict=True)
                return every(*(self._related(node, a, type(sign), b) for (a, b), sign in links))
            case ast.Name(name) | ast.Call(ast.Name(name), [ast.Name("H")]) if name in self.known:
                return self.known[name]
        self._refuse(node, "a statement, such as K <= L or infinite(K & L)")

    def _some(
        self, loops: Sequence[ast.comprehension], body: ast.expr, *, failing: bool
    ) -> Statement:
        if not loops:
            return denied(self.statement(body)) if failing else self.statement(body)
        target, source = loops[0].target, loops[0].iter
        if not isinstance(target, ast.Name) or loops[0].is_async:
            self.expression.fail(target, "write one 'for' for each variable: for K in H for L in H")
        if target.id in {*self.scope, *RESERVED, *self.known}:
            self.expression.fail(target, f"the name {target.id} is in use; choose another")
        if len(self.scope) == VARIABLES:
            self.expression.fail(target, f"at most {VARIABLES} quantifiers can be nested")
        within: SetTerm
        match source:
            case ast.Name("H"):
                sort, within = Sort.MEMBER, CLASS
            case ast.Call(ast.Name("finite_subsets"), [part]):
                sort, within = Sort.FINITE_SET, self.points(part)
            case _:
                sort, within = Sort.POINT, self.points(source)
        inner = _Reader(self.expression, self.known, {**self.scope, target.id: sort})
        guards = [inner.statement(guard) for guard in loops[0].ifs]
        rest = inner._some(loops[1:], body, failing=failing)
        return Some(target.id, sort, within, conjuncts(*guards, rest))

    def _related(self, whole: ast.expr, left: ast.expr, sign: type, right: ast.expr) -> Statement:
        if sign in (ast.NotEq, ast.NotIn):
            return denied(
                self._related(whole, left, ast.Eq if sign is ast.NotEq else ast.In, right)
            )
        match left, right:
            case ast.Call(ast.Name("size"), [part]), _:
                return self._counted(whole, self.points(part), sign, self._number(right))
            case _, ast.Call(ast.Name("size"), [_]):
                return self._related(whole, right, _MIRRORED.get(sign, sign), left)
            case _, ast.Name("H") if sign is ast.In:
                return Some("K′", Sort.MEMBER, CLASS, (_equal("K′", self.points(left)),))
        if sign in (ast.Gt, ast.GtE):
            return self._related(whole, right, _MIRRORED[sign], left)
        a, b = self.points(left), self.points(right)
        if sign is ast.Eq:
            return _equal(a, b)
        if sign is ast.In and not self._is_point(left):
            self.expression.fail(left, "only a point can be 'in' a set; write <= for a subset")
        if sign is not ast.In and self._is_point(left) and self._is_point(right):
            self.expression.fail(whole, "points have no order; compare them with == or !=")
        if sign is ast.Lt:
            text = f"{written(a)} ⊊ {written(b)}"
            return Worded(Every((_subset(a, b), denied(_subset(b, a)))), text, f"not {text}")
        if sign not in (ast.LtE, ast.In):
            self.expression.fail(whole, "compare sets with <=, <, == or !=")
        yes, no = "∈∉" if self._is_point(left) else "⊆⊈"
        return Worded(_subset(a, b), *(f"{written(a)} {s} {written(b)}" for s in (yes, no)))

    def _counted(self, whole: ast.expr, term: SetTerm, sign: type, number: int) -> Statement:
        size = f"size({written(term)})"
        if sign is ast.Eq:
            exactly = Every((Has(term, number), Denied(Has(term, number + 1))))
            return Worded(exactly, f"{size} = {number}", f"{size} ≠ {number}")
        if sign not in _MIRRORED:
            self.expression.fail(whole, f"write {_USAGE['size']}")
        least = number + (sign in (ast.Gt, ast.LtE))
        large = Worded(Has(term, least), f"{size} ≥ {least}", f"{size} ≤ {least - 1}")
        return large if sign in (ast.Gt, ast.GtE) else denied(large)

    def points(self, node: ast.expr) -> SetTerm:
        match node:
            case ast.Name(name) if name == SPACE or name in self.scope:
                return name
            case ast.BinOp(_, ast.BitOr(), ast.BinOp(op=ast.Sub()) as last) if (
                last.end_col_offset == node.end_col_offset
            ):
                self.expression.fail(node, "write (A | B) - C or A | (B - C), whichever is meant")
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return Combined(self.points(left), _SIGNS[type(sign)], self.points(right))
            case ast.Set(parts) if all(map(self._is_point, parts)):
                return reduce(lambda a, b: Combined(a, "∪", b), map(self.points, parts))
            case ast.Call(ast.Name("set"), []) | ast.Dict([]):
                return NOTHING
            case ast.Call(ast.Name("core"), [ast.Name("H")]):
                return ClosureOf(NOTHING)
            case ast.Call(ast.Name("closure"), [part, *noise]) if len(noise) <= 1:
                return ClosureOf(self.points(part), *map(self._number, noise))
        self._refuse(node, "a set of points, such as L, X, K & L, {x} or closure(T)")

    def _is_point(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self.scope.get(node.id) is Sort.POINT

    def _number(self, node: ast.expr) -> int:
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value <= LITERAL:
            return node.value
        self.expression.fail(node, f"expected a number from 0 to {LITERAL}")

    def _refuse(self, node: ast.expr, wanted: str) -> NoReturn:
        head, cause = node.func if isinstance(node, ast.Call) else node, f"expected {wanted}"
        if isinstance(head, ast.Name) and head.id not in (SPACE, *self.scope):
            if head.id in _USAGE:
                cause += f"; {head.id} is used as in {_USAGE[head.id]}"
            elif head.id in self.known:
                cause += f"; a definition is used as in {head.id}(H), which is a statement"
            elif head.id == CLASS:
                cause += "; H is the class, which is used as in 'for L in H'"
            elif head.id in RESERVED:
                cause = "a notion of generatability cannot be part of a definition"
            else:
                cause = unknown("name", head.id, [*self.scope, *self.known, *_USAGE])
        self.expression.fail(node, cause)


def _subset(a: SetTerm, b: SetTerm) -> Statement:
    return Denied(Has(Combined(a, "−", b), 1))


def _equal(a: SetTerm, b: SetTerm) -> Statement:
    both = Every((_subset(a, b), _subset(b, a)))
    return Worded(both, f"{written(a)} = {written(b)}", f"{written(a)} ≠ {written(b)}")
