"""Conjectures as plain data, and what can be read off their form. See docs/conjectures.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from limitcheck.spec import INF
from limitcheck.spec.generation import NOTIONS
from limitcheck.spec.logic.terms import Relation
from limitcheck.spec.sizes import Infinity

CLASS_VARIABLES = ("H", "G", "F")

PREDICATES = {name.replace("-", "_"): name for name in (*NOTIONS, "finite", "countable")}
"""What a class can be, by the name of the predicate."""

Membership: TypeAlias = Mapping[str, int]
"""Which hypotheses each class variable holds, as a bit mask."""


@dataclass(frozen=True)
class Combined:
    """The union or the intersection of two classes."""

    operator: Literal["|", "&"]
    operands: tuple["ClassTerm", "ClassTerm"]


@dataclass(frozen=True)
class Measure:
    """A number that a class has. Only NC has a noise level, and C is NC at level 0."""

    name: Literal["NC", "size", "core", "slope"]
    of: "ClassTerm"
    noise: "Term"
    text: str


@dataclass(frozen=True)
class Arithmetic:
    """An operation on integers and ±∞. A difference is a sum with a negated part."""

    operator: Literal["+", "negate", "*", "min", "max", "isqrt"]
    operands: tuple["Term", ...]


@dataclass(frozen=True)
class Comparison:
    relation: Relation
    operands: tuple["Term", "Term"]
    texts: tuple[str, str]


@dataclass(frozen=True)
class Inclusion:
    """A comparison of classes, by the order of inclusion."""

    relation: Relation
    operands: tuple["ClassTerm", "ClassTerm"]

    def in_subclasses(self) -> "Statement":
        """The same statement with no relation other than <=."""
        below, above = Inclusion("<=", self.operands), Inclusion("<=", self.operands[::-1])
        equal = Connective("and", (below, above))
        meanings: dict[str, Statement] = {
            "<=": below,
            ">=": above,
            "<": Connective("and", (below, negation(above))),
            ">": Connective("and", (above, negation(below))),
            "==": equal,
            "!=": negation(equal),
        }
        return meanings[self.relation]


@dataclass(frozen=True)
class Property:
    """That a class is finite, or countable, or has the notion of generatability with this id."""

    name: str
    of: "ClassTerm"
    text: str


@dataclass(frozen=True)
class Connective:
    """As in Python, the parts are read from the left, and only until the answer is known."""

    operator: Literal["and", "or", "not"]
    operands: tuple["Statement", ...]


ClassTerm: TypeAlias = str | Combined
Term: TypeAlias = int | Infinity | str | Measure | Arithmetic
Statement: TypeAlias = bool | Comparison | Inclusion | Property | Connective
Node: TypeAlias = ClassTerm | Term | Statement


@dataclass(frozen=True)
class Conjecture:
    """A statement, as it was typed, with its class variables and its integer variables."""

    text: str
    statement: Statement
    classes: tuple[str, ...]
    integers: tuple[str, ...]


def negation(statement: Statement) -> Statement:
    return Connective("not", (statement,))


def members(term: ClassTerm, membership: Membership) -> int:
    """The hypotheses of a class term, as a bit mask."""
    if isinstance(term, str):
        return membership[term]
    left, right = (members(side, membership) for side in term.operands)
    return left | right if term.operator == "|" else left & right


def walk(node: Node) -> Iterator[Node]:
    """The node and everything in it."""
    yield node
    if isinstance(node, Measure | Property):
        yield from walk(node.of)
    for part in (node.noise,) if isinstance(node, Measure) else getattr(node, "operands", ()):
        yield from walk(part)


def mentioned(statement: Statement) -> set[str]:
    """The names of the measures and properties in the statement, and its operators on classes."""
    names = {node.name for node in walk(statement) if isinstance(node, Measure | Property)}
    names |= {node.operator for node in walk(statement) if isinstance(node, Combined)}
    return names | {"<=" for node in walk(statement) if isinstance(node, Inclusion)}


def relates_classes(conjecture: Conjecture) -> bool:
    """Whether there are several class variables, with a union, an intersection or an inclusion."""
    return len(conjecture.classes) > 1 and bool(mentioned(conjecture.statement) & {"|", "&", "<="})


def takes_unions(conjecture: Conjecture) -> bool:
    """Whether a trial of two classes also gives their union to a variable."""
    return len(conjecture.classes) != 2 or bool(mentioned(conjecture.statement) & {"<=", "&"})


def premises(statement: Statement) -> list[Statement]:
    """For each implication that the statement asserts, what must hold for it to say anything."""
    match statement:
        case Connective("or", (Connective("not", (premise,)), *others)):
            inner = premises(others[0] if len(others) == 1 else Connective("or", tuple(others)))
            return [Connective("and", (premise, further)) for further in inner] or [premise]
        case Connective("and", parts):
            return [premise for part in parts for premise in premises(part)]
    return []


def demands(statement: Statement) -> list[Statement]:
    """What some case must satisfy, one by one, before finding no counterexample means anything."""
    defined = Connective("or", (statement, negation(statement)))
    needs: list[Statement] = [Connective("and", (defined, p)) for p in premises(statement)]
    return needs or ([defined] if omissions(statement) else [])


def omissions(statement: Statement) -> list[str]:
    """The undefined things that the statement might need, for which a case is left out."""

    def signed(node: Node) -> bool:
        return any(
            isinstance(part, Arithmetic) and part.operator == "negate" for part in walk(node)
        )

    def unbounded(node: Node) -> bool:
        return any(part is INF or isinstance(part, Measure) for part in walk(node))

    nodes = list(walk(statement))
    levels = [node.noise for node in nodes if isinstance(node, Measure)]
    sums, roots = (
        [node for node in nodes if isinstance(node, Arithmetic) and node.operator == operator]
        for operator in ("+", "isqrt")
    )
    risks = {
        "∞ − ∞": any(signed(node) and sum(map(unbounded, node.operands)) > 1 for node in sums),
        "a negative noise level": any(map(signed, levels)),
        "an infinite noise level": any(map(unbounded, levels)),
        "the root of a negative number": any(map(signed, roots)),
    }
    return [risk for risk, present in risks.items() if present]


def needs_dimension(statement: Statement) -> bool:
    """Whether the statement mentions NC_n, through NC, C or slope."""
    return bool(mentioned(statement) & {"NC", "slope"})


def is_linear(statement: Statement) -> bool:
    """Whether the statement is linear arithmetic once the members of each class are fixed."""

    def varies(node: Node) -> bool:
        if isinstance(node, Arithmetic):
            return any(map(varies, node.operands))
        return isinstance(node, str) or (isinstance(node, Measure) and node.name != "size")

    return not any(
        isinstance(node, Arithmetic)
        and node.operator in ("*", "isqrt")
        and sum(map(varies, node.operands)) > (node.operator == "*")
        for node in walk(statement)
    )
