"""Reading a conjecture: Python syntax, translated by whitelist and never run."""

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from limitcheck.checkers.conjectures.language import (
    CLASS_VARIABLES,
    PREDICATES,
    Arithmetic,
    Changed,
    ClassTerm,
    Compared,
    Conjecture,
    Connective,
    Inclusion,
    Joined,
    KnownLevel,
    Measure,
    Property,
    Statement,
    Term,
    every,
    negation,
    walk,
)
from limitcheck.checkers.conjectures.variable_names import other_reading, variable_uses
from limitcheck.checkers.kinds.notion_laws import PROPERTIES
from limitcheck.spec import INF, InputError, limits
from limitcheck.spec.errors import unknown
from limitcheck.spec.logic.reading import RELATIONS
from limitcheck.spec.logic.syntax import Expression, links

if TYPE_CHECKING:
    from limitcheck.spec.definitions.library import Define, Library

MOST_CHARACTERS = 2_000
MOST_CHANGES = 4

_CHANGES = ("add_finite", "remove_finite")
_USAGE = {
    "NC": "NC(H, n)",
    "C": "C(H)",
    "size": "size(H)",
    "core": "core(H)",
    "slope": "slope(H)",
    "min": "min(a, b, ...)",
    "max": "max(a, b, ...)",
    "isqrt": "isqrt(a)",
    "implies": "implies(premise, conclusion)",
    **{name: f"{name}(H)" for name in (*PREDICATES, *_CHANGES)},
    "in_the_limit": "in_the_limit(H) or in_the_limit(H, n)",
}
_OTHER_NAMES = {"len": "size", "card": "size", "sqrt": "isqrt"}
_NEGATIONS = {"infinite": "not finite(H)", "uncountable": "not countable(H)"}
_OPERATOR_ADVICE = {
    ast.Pow: "powers cannot be written, except as a product such as n*n",
    ast.BitXor: "powers cannot be written, except as a product such as n*n",
    ast.MatMult: "write * to multiply",
    ast.Div: "there is no division; multiply both sides instead",
    ast.FloorDiv: "there is no division; multiply both sides instead",
    ast.Mod: "there is no remainder; for an odd number, write 2*k + 1 with a new variable k",
}
_SPELLING_ADVICE = {
    r"(?:^|[-+*(,<=>≤≥·×0-9]|and|or|not)\s*\|": "write size(H) for |H|",
    r"(?:non|in|noisy|uniform|noise)-(?:un|the|in|noise|dep)": "write a notion with underscores",
    r"NC_[{(]|NC\w*[₊₋]": "write NC(H, n + 1) for NC_{n+1}(H)",
}
_CLASSES = "the class variables are H, G and F"


def parse_conjecture(
    text: str, declared: Collection[str] = (), define: "Define" = None
) -> Conjecture:
    """A conjecture or a condition. Raises `InputError`, with a caret under the cause.

    A name that is `declared` is a variable, even if it looks like a product.
    """
    if not isinstance(text, str):
        raise InputError(f"a statement is a string, not {text!r:.60}")
    limits.at_most(MOST_CHARACTERS, len(text), "characters in one conjecture")
    try:
        expression = Expression(text)
        uses = variable_uses(expression.tree)
        library = _library(expression, define)
        known = library.named if library else {}
        statement = _Translator(expression, uses, declared, known).statement(expression.tree)
    except InputError as error:
        for pattern, advice in _SPELLING_ADVICE.items():
            if re.search(pattern, text):
                raise InputError(f"{error}\n{advice}") from None
        raise
    changes = {node for node in walk(statement) if isinstance(node, Changed)}
    limits.at_most(MOST_CHANGES, len(changes), "different uses of add_finite and remove_finite")
    names = {node for node in walk(statement) if isinstance(node, str)}
    classes = tuple(name for name in CLASS_VARIABLES if name in names)
    integers = tuple(sorted(names - set(classes)))
    used = {node.name for node in walk(statement) if isinstance(node, Property)} - {*PROPERTIES}
    definitions = {name: known[name] for name in sorted(used)}
    sources = library.own if library and used else {}
    return Conjecture(expression.typed, statement, classes, integers, definitions, sources)


def _library(expression: Expression, define: "Define") -> "Library | None":
    """The definitions, if some are given or the expression calls a function that is not ours."""
    calls = (node.func for node in ast.walk(expression.tree) if isinstance(node, ast.Call))
    called = {node.id for node in calls if isinstance(node, ast.Name)}
    foreign = any(name not in _USAGE and not name.startswith("NC_") for name in called)
    if not foreign and define is None:
        return None
    from limitcheck.spec.definitions.library import Library

    return Library.of(define)


def _is_class(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr | ast.BitAnd):
        return _is_class(node.left) or _is_class(node.right)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id in _CHANGES
    return isinstance(node, ast.Name) and node.id in CLASS_VARIABLES


@dataclass(frozen=True)
class _Translator:
    expression: Expression
    uses: Mapping[str, int]
    declared: Collection[str]
    definitions: Collection[str]

    def is_statement(self, node: ast.expr) -> bool:
        match node:
            case ast.Call(ast.Name(name)):
                return name == "implies" or name in PREDICATES or name in self.definitions
        return isinstance(node, ast.BoolOp | ast.Compare) or isinstance(
            getattr(node, "op", None), ast.Not
        )

    def statement(self, node: ast.expr) -> Statement:
        match node:
            case ast.Constant(bool(truth)):
                return truth
            case ast.BoolOp(operator, parts):
                operands = tuple(map(self.statement, parts))
                return Connective("and" if isinstance(operator, ast.And) else "or", operands)
            case ast.UnaryOp(ast.Not(), inner):
                return negation(self.statement(inner))
            case ast.Compare(first, operators, rest):
                links = zip([first, *rest], operators, rest, strict=False)
                chain = tuple(self.comparison(*link) for link in links)
                return chain[0] if len(chain) == 1 else every(*chain)
            case ast.Call(ast.Name("implies"), [premise, conclusion]):
                return Connective(
                    "or", (negation(self.statement(premise)), self.statement(conclusion))
                )
            case ast.Call(ast.Name("in_the_limit"), [of, noise]):
                return KnownLevel(self.hypotheses(of), self.term(noise), self.text(node))
            case ast.Call(ast.Name(name), [of]) if name != "implies" and self.is_statement(node):
                return Property(PREDICATES.get(name, name), self.hypotheses(of), self.text(node))
            case ast.Call(ast.Name(name)) if self.is_statement(node):
                self.expression.fail(node, f"write {_USAGE.get(name, f'{name}(H)')}")
        self.term(node)
        self.expression.fail(node, "this is a number, not a statement; compare it with == or <=")

    def comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Statement:
        if type(operator) not in RELATIONS:
            self.expression.fail(right, "compare with ==, !=, <, <=, > or >=")
        relation = RELATIONS[type(operator)]
        if _is_class(left):
            return Inclusion(relation, (self.hypotheses(left), self.hypotheses(right)))
        if self.is_statement(left) and relation in ("==", "!="):
            same = Connective("iff", (self.statement(left), self.statement(right)))
            return same if relation == "==" else negation(same)
        operands = self.term(left), self.term(right)
        if self.expression.between(left, right) in ("⊆", "⊇"):
            self.expression.fail(right, "⊆ and ⊇ compare classes; write <= or >= for numbers")
        return Compared(relation, operands, (self.text(left), self.text(right)))

    def text(self, node: ast.expr) -> str:
        """The node with even spacing, unless it is too long for Python to print."""
        typed = self.expression.source(node)
        return typed if len(typed) > 200 else ast.unparse(node)

    def hypotheses(self, node: ast.expr) -> ClassTerm:
        match node:
            case ast.Name(name) if name in CLASS_VARIABLES:
                return name
            case ast.Name(name) if name.isupper() or name.upper() in CLASS_VARIABLES:
                self.expression.fail(node, unknown("class", name, CLASS_VARIABLES))
            case ast.BinOp(left, ast.BitOr() | ast.BitAnd() as operator, right):
                sides = self.hypotheses(left), self.hypotheses(right)
                return Joined("|" if isinstance(operator, ast.BitOr) else "&", sides)
            case ast.Call(ast.Name("add_finite" | "remove_finite" as operation), [of]):
                return Changed(operation, self.hypotheses(of))
        self.expression.fail(
            node, f"expected a class here, such as H, H | G or add_finite(H); {_CLASSES}"
        )

    def term(self, node: ast.expr) -> Term:
        fail = self.expression.fail
        if _is_class(node):
            fail(node, "this is a class, not a number; its numbers are size(H), NC(H, n) and so on")
        if isinstance(node, ast.Call) and self.is_statement(node):
            fail(node, "this is a statement, not a number; join it with and, or and implies")
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool):
                return number
            case ast.Constant(float()):
                fail(node, "only integers are allowed, in plain digits")
            case ast.Name(name):
                return self.variable(node, name)
            case ast.UnaryOp(ast.USub(), inner):
                return Arithmetic("negate", (self.term(inner),))
            case ast.UnaryOp(ast.UAdd(), inner):
                return self.term(inner)
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult()):
                return self.flat(links(node))
            case ast.BinOp(op=ast.BitAnd() | ast.BitOr()):
                fail(node, "& and | combine classes; write 'and' or 'or' between statements")
            case ast.BinOp(op=operator) if type(operator) in _OPERATOR_ADVICE:
                fail(node, _OPERATOR_ADVICE[type(operator)])
            case ast.Call(ast.Name() as function, arguments):
                return self.call(node, function, arguments)
            case ast.Call():
                fail(node, "write * to multiply")
        self.expression.fail(node, "expected a number here")

    def flat(self, chain: list[ast.BinOp]) -> Term:
        parts = [self.term(chain[0].left)]
        for link in chain:
            term = self.term(link.right)
            parts.append(Arithmetic("negate", (term,)) if isinstance(link.op, ast.Sub) else term)
        return Arithmetic("*" if isinstance(chain[0].op, ast.Mult) else "+", tuple(parts))

    def variable(self, node: ast.expr, name: str) -> Term:
        fail = self.expression.fail
        if name == "inf":
            return INF
        if name.lower() in ("inf", "infty", "infinity", "infinite", "oo"):
            fail(node, f"unknown name {name!r}; did you mean 'inf'?")
        if name in self.definitions and name not in self.declared:
            fail(node, f"this is a definition; write {name}(H)")
        if (name in _USAGE and name not in self.declared) or name.startswith("NC_"):
            fail(node, f"this is a function; write {_USAGE.get(name, _USAGE['NC'])}")
        cause = other_reading(name, self.uses, self.expression.source(node))
        if cause and name not in self.declared:
            fail(node, cause)
        if not name.islower():
            nearest = unknown("name", name, [*CLASS_VARIABLES, name.lower()])
            fail(node, f"{nearest} (integer variables are in lower case, and {_CLASSES})")
        return name

    def call(self, node: ast.expr, function: ast.Name, arguments: list[ast.expr]) -> Term:
        fail, text = self.expression.fail, self.text(node)
        indexed = re.fullmatch(r"NC_(?:([0-9]+)|([a-z][a-z0-9]*))", function.id)
        match function.id, arguments:
            case "NC", [of, noise]:
                return Measure("NC", self.hypotheses(of), self.term(noise), text)
            case "C", [of]:
                return Measure("NC", self.hypotheses(of), 0, text)
            case _, [of] if indexed:
                level = int(indexed[1]) if indexed[1] else self.variable(function, indexed[2])
                return Measure("NC", self.hypotheses(of), level, text)
            case (("size" | "core" | "slope") as name, [of]):
                return Measure(name, self.hypotheses(of), 0, text)
            case (("min" | "max") as operator, [_, _, *_]):
                return Arithmetic(operator, tuple(map(self.term, arguments)))
            case "isqrt", [inner]:
                return Arithmetic("isqrt", (self.term(inner),))
            case name, _ if name in _NEGATIONS:
                fail(function, f"unknown function {name!r}; write {_NEGATIONS[name]}")
            case name, _ if name in _USAGE:
                fail(node, f"write {_USAGE[name]}")
            case name, _ if name in _OTHER_NAMES:
                fail(function, f"unknown function {name!r}; did you mean {_OTHER_NAMES[name]!r}?")
            case name, _ if name[0] in self.uses and name[1:] in _USAGE:
                fail(function, f"unknown function {name!r}; did you mean {name[0]}*{name[1:]}?")
            case name, [inner] if len(name) == 1 and name.islower() and not _is_class(inner):
                fail(function, "write * to multiply")
        self.expression.fail(
            function, unknown("function", function.id, [*_USAGE, *self.definitions])
        )
