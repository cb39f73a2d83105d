"""The formulas of class files: Python syntax, translated by whitelist into linear arithmetic."""

import ast
import keyword
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple, NoReturn

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.logic import terms
from limitcheck.spec.logic.rewriting import exists, forall, implies
from limitcheck.spec.logic.syntax import Expression, links
from limitcheck.spec.logic.terms import Formula, Relation, Term

RELATIONS: dict[type[ast.cmpop], Relation] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_FUNCTIONS = ("exists", "forall", "implies")
_RESERVED = {*_FUNCTIONS, "mod", "and", "or", "not", "true", "false"}
_OPERATOR_ADVICE = {
    ast.Div: "write // to divide and round down",
    ast.BitXor: "write ** for a power of two numbers; a power cannot hold a variable",
    ast.MatMult: "write * to multiply",
    ast.BitAnd: "write 'and' between conditions",
    ast.BitOr: "write 'or' between conditions, and x % 3 == 0 for '3 divides x'",
}


class NotLinear(InputError):
    """A product, remainder or power that would be linear if some of `names` were numbers."""

    names: frozenset[str] = frozenset()


class UnknownName(InputError):
    """A formula uses a name that is none of its variables."""


def parse_variables(text: str) -> tuple[str, ...]:
    """The names in a list such as "a, b" or "(a, b)"."""
    names = tuple(text.strip().strip("()").replace(",", " ").replace(";", " ").split())
    limits.at_most(limits.COORDINATES, len(names), "variables")
    for name in names:
        plain = name.isidentifier() and unicodedata.is_normalized("NFKC", name)
        if not plain or keyword.iskeyword(name) or name.lower() in _RESERVED:
            raise InputError(f"{name!r} cannot be the name of a variable")
        if names.count(name) > 1:
            raise InputError(f"the variable {name!r} is named twice")
    return names


def parse_formula(
    text: str, variables: Sequence[str], *, fixed: Mapping[str, int] | None = None
) -> Formula:
    """A condition on the variables, some of which may be `fixed` at a value.

    Raises `InputError`, with a caret under the cause.
    """
    expression = Expression(text)
    return _Translator(expression, tuple(variables), fixed or {}).formula(expression.tree)


class _Translator(NamedTuple):
    expression: Expression
    variables: tuple[str, ...]
    fixed: Mapping[str, int]

    def formula(self, node: ast.expr) -> Formula:
        match node:
            case ast.Constant(bool(truth)):
                return truth
            case ast.BoolOp(operator, parts):
                connective = terms.And if isinstance(operator, ast.And) else terms.Or
                return connective(tuple(map(self.formula, parts)))
            case ast.UnaryOp(ast.Not(), inner):
                return terms.Not(self.formula(inner))
            case ast.Compare(first, operators, rest):
                links = zip([first, *rest], operators, rest, strict=False)
                chain = tuple(self.comparison(*link) for link in links)
                return chain[0] if len(chain) == 1 else terms.And(chain)
            case ast.Call(ast.Name("implies"), [premise, conclusion]):
                return implies(self.formula(premise), self.formula(conclusion))
            case ast.Call(ast.Name("exists" | "forall" as word), [ast.Name() as bound, body]):
                return self.quantified(word, bound, body)
        self.term(node)
        self.expression.fail(node, "this is a number, not a condition; compare it with == or <")

    def quantified(self, word: str, bound: ast.Name, body: ast.expr) -> Formula:
        if bound.id in self.variables:
            self.expression.fail(bound, f"{bound.id!r} is already in use; pick another name")
        inner = self._replace(variables=(*self.variables, bound.id)).formula(body)
        return (exists if word == "exists" else forall)([bound.id], inner)

    def comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Formula:
        if self.expression.between(left, right) in ("⊆", "⊇"):
            self.expression.fail(right, "⊆ and ⊇ compare sets; write <= or >= for numbers")
        if type(operator) in RELATIONS:
            return self.related(left, RELATIONS[type(operator)], right)
        if not isinstance(operator, ast.In | ast.NotIn):
            self.expression.fail(right, "write == or != to compare")
        if not isinstance(right, ast.Set):
            self.expression.fail(right, "list the values in braces, as in x in {1, 2}")
        among = terms.Or(tuple(self.related(left, "==", item) for item in right.elts))
        return among if isinstance(operator, ast.In) else terms.Not(among)

    def related(self, left: ast.expr, relation: Relation, right: ast.expr) -> Formula:
        match left, relation, right:
            case ast.Tuple(ours), "==" | "!=", ast.Tuple(theirs) if len(ours) == len(theirs):
                pairs = zip(ours, theirs, strict=True)
                equal = terms.And(tuple(self.related(a, "==", b) for a, b in pairs))
                return equal if relation == "==" else terms.Not(equal)
        return terms.Comparison(self.term(left), relation, self.term(right))

    def term(self, node: ast.expr) -> Term:
        return self.checked(node, self.unchecked_term(node))

    def checked(self, node: ast.expr, term: Term) -> Term:
        if isinstance(term, int) and abs(term) >= 10**limits.DIGITS:
            self.expression.fail(node, f"a number may have at most {limits.DIGITS} digits")
        return term

    def unchecked_term(self, node: ast.expr) -> Term:
        fail = self.expression.fail
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool):
                return number
            case ast.Constant(float()):
                fail(node, "only integers are allowed; write 10**6 for 1e6")
            case ast.Name(name):
                return self.variable(node, name)
            case ast.UnaryOp(ast.USub(), inner):
                return _scaled(-1, self.term(inner))
            case ast.UnaryOp(ast.UAdd(), inner):
                return self.term(inner)
            case ast.BinOp(op=operator) if type(operator) in _OPERATOR_ADVICE:
                fail(node, _OPERATOR_ADVICE[type(operator)])
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                return self.sum(links(node))
            case ast.BinOp():
                chain = links(node)
                term = self.term(chain[0].left)
                for link in chain:
                    term = self.checked(link, self.arithmetic(link, term))
                return term
            case ast.Call(ast.Name(name), [_]) if name in self.variables:
                fail(node, "write * to multiply")
            case ast.Call(ast.Name(name) as function) if name not in _FUNCTIONS:
                fail(function, unknown("function", name, _FUNCTIONS))
            case ast.Call(ast.Constant() | ast.BinOp()):
                fail(node, "write * to multiply")
            case ast.Call():
                fail(node, "write exists(k, condition), forall(k, condition) or implies(a, b)")
        self.expression.fail(node, "expected an integer term here")

    def variable(self, node: ast.expr, name: str) -> Term:
        if self.expression.source(node) == "∞":
            self.expression.fail(node, "∞ is no integer; leave out a bound that is infinite")
        if name in self.variables:
            return self.fixed.get(name, name)
        if len(name) > 1 and set(name) <= set(self.variables):
            self.expression.fail(node, f"unknown name {name!r}; did you mean {'*'.join(name)}?")
        self.expression.fail(node, unknown("name", name, self.variables), UnknownName)

    def sum(self, chain: list[ast.BinOp]) -> Term:
        parts = [self.term(chain[0].left)]
        for link in chain:
            term = self.term(link.right)
            parts.append(_scaled(-1, term) if isinstance(link.op, ast.Sub) else term)
        numbers = [part for part in parts if isinstance(part, int)]
        return sum(numbers) if len(numbers) == len(parts) else terms.Sum(tuple(parts))

    def arithmetic(self, node: ast.BinOp, left: Term) -> Term:
        right = self.term(node.right)
        match node.op, left, right:
            case ast.Mult(), int(factor), _:
                return _scaled(factor, right)
            case ast.Mult(), _, int(factor):
                return _scaled(factor, left)
            case ast.Pow(), int(base), int(exponent) if 0 <= exponent <= 4 * limits.DIGITS:
                return int(base**exponent)
            case ast.Pow(), int(), int():
                self.expression.fail(node.right, "this exponent is negative or too large")
            case ast.Mod() | ast.FloorDiv(), _, int(divisor) if 0 < divisor <= limits.MODULUS:
                remainder = isinstance(node.op, ast.Mod)
                if isinstance(left, int):
                    return left % divisor if remainder else left // divisor
                return (terms.Remainder if remainder else terms.Quotient)(left, divisor)
            case ast.Mod() | ast.FloorDiv(), _, _:
                cause = f"a divisor must be a positive number, at most {limits.MODULUS:,}"
                if isinstance(right, int):
                    self.expression.fail(node.right, cause)
                self.not_linear(node.right, cause)
        self.not_linear(node, "this term is not linear; variables multiply only by numbers")

    def not_linear(self, node: ast.expr, cause: str) -> NoReturn:
        try:
            self.expression.fail(node, cause, NotLinear)
        except NotLinear as error:
            names = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
            error.names = frozenset(names).difference(self.fixed)
            raise


def _scaled(factor: int, term: Term) -> Term:
    if isinstance(term, terms.Scaled):
        return terms.Scaled(factor * term.factor, term.term)
    return factor * term if isinstance(term, int) else terms.Scaled(factor, term)
