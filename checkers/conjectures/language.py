"""Conjectures as plain data, and what can be read off their form. See docs/conjectures.md."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, product
from typing import TYPE_CHECKING, Literal, TypeAlias

from limitcheck.checkers.kinds.notion_laws import PROPERTIES
from limitcheck.spec import INF
from limitcheck.spec.logic.terms import Relation
from limitcheck.spec.sizes import Infinity

if TYPE_CHECKING:
    from limitcheck.spec.definitions.library import Definition

CLASS_VARIABLES = ("H", "G", "F")

MOST_WAYS = 32

PREDICATES = {name.replace("-", "_"): name for name in PROPERTIES}
"""What a class can be without any definition, by the name of the predicate."""

FIRST_FAILING = "first failing level"
"""The measure behind `in_the_limit(H, n)`: the least known noise level that fails, or ∞."""


@dataclass(frozen=True)
class Joined:
    """The union or the intersection of two classes."""

    operator: Literal["|", "&"]
    operands: tuple["ClassTerm", "ClassTerm"]


@dataclass(frozen=True)
class Changed:
    """The members of a class, each with any finitely many points added, or removed."""

    operation: Literal["add_finite", "remove_finite"]
    of: "ClassTerm"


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
class Compared:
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
        meanings = {
            "<=": below,
            ">=": above,
            "<": every(below, negation(above)),
            ">": every(above, negation(below)),
            "==": every(below, above),
            "!=": negation(every(below, above)),
        }
        return meanings[self.relation]


@dataclass(frozen=True)
class Property:
    """That a class is finite or countable, has the notion with this id, or meets a definition."""

    name: str
    of: "ClassTerm"
    text: str


@dataclass(frozen=True)
class KnownLevel:
    """That a class can be generated in the limit by a generator that is told this noise level."""

    of: "ClassTerm"
    noise: "Term"
    text: str


@dataclass(frozen=True)
class Connective:
    """As in Python, `and` and `or` are read from the left, and only until the answer is known.

    Users cannot write `defined`. It is true unless its operand needs something undefined.
    """

    operator: Literal["and", "or", "not", "iff", "defined"]
    operands: tuple["Statement", ...]


ClassTerm: TypeAlias = str | Joined | Changed
Term: TypeAlias = int | Infinity | str | Measure | Arithmetic
Statement: TypeAlias = bool | Compared | Inclusion | Property | KnownLevel | Connective
Node: TypeAlias = ClassTerm | Term | Statement

Membership: TypeAlias = Mapping[str | Changed, int]
"""What each class variable and each changed class holds, as a bit mask."""


@dataclass(frozen=True)
class Conjecture:
    """A statement, as it was typed, with its class variables and its integer variables."""

    text: str
    statement: Statement
    classes: tuple[str, ...]
    integers: tuple[str, ...]
    definitions: Mapping[str, "Definition"]
    """The definitions that the statement names."""
    sources: Mapping[str, str]
    """The text of each of the user's own definitions, if the statement names any definition."""

    def uses(self, *kinds: type) -> bool:
        """Whether the statement has a node of one of these types."""
        return any(isinstance(node, kinds) for node in walk(self.statement))

    def names(self) -> set[str]:
        """The names of the measures and properties in the statement."""
        return {node.name for node in walk(self.statement) if isinstance(node, Measure | Property)}

    def is_plain(self) -> bool:
        """Whether it has no definition, no changed class and no known noise level."""
        return not (self.definitions or self.uses(Changed, KnownLevel))

    def relates_classes(self) -> bool:
        """Whether it has several class variables, and a union, an intersection or an inclusion."""
        return len(self.classes) > 1 and self.uses(Joined, Inclusion)


def negation(statement: Statement) -> Statement:
    return Connective("not", (statement,))


def every(*statements: Statement) -> Statement:
    return Connective("and", statements)


def defined(statement: Statement) -> Statement:
    return Connective("defined", (statement,))


def members(term: ClassTerm, membership: Membership) -> int:
    """What a class term holds, as a bit mask."""
    if not isinstance(term, Joined):
        return membership[term]
    left, right = (members(side, membership) for side in term.operands)
    return left | right if term.operator == "|" else left & right


def walk(node: Node) -> Iterator[Node]:
    """The node and everything in it."""
    yield node
    parts = [getattr(node, field) for field in ("of", "noise") if hasattr(node, field)]
    for part in (*parts, *getattr(node, "operands", ())):
        yield from walk(part)


def premises(statement: Statement) -> list[Statement]:
    """For each implication that the statement asserts, what must hold for it to say anything."""
    match statement:
        case Connective("or", (Connective("not", (premise,)), *others)):
            inner = premises(others[0] if len(others) == 1 else Connective("or", tuple(others)))
            return [every(premise, further) for further in inner] or [premise]
        case Connective("and", parts):
            return [premise for part in parts for premise in premises(part)]
    return []


@lru_cache(256)
def ways(statement: Statement) -> list[tuple[Statement, ...]]:
    """The ways for the statement to be true, however it is spelt. Each is conditions that all hold.

    The list is cut short once it is longer than `MOST_WAYS`.
    """
    found: Iterable[tuple[Statement, ...]] = [(statement,)]
    match statement:
        case Connective("not", (Connective("not", (inner,)),)):
            found = ways(inner)
        case Connective("not", (Connective("iff", (first, second)),)):
            found = ways(Connective("iff", (first, negation(second))))
        case Connective("not", (Connective("and" | "or" as word, parts),)):
            found = ways(Connective("or" if word == "and" else "and", tuple(map(negation, parts))))
        case Connective("iff", parts):
            found = ways(every(*parts)) + ways(every(*map(negation, parts)))
        case Connective("or", parts):
            found = chain(*map(ways, parts))
        case Connective("and", parts):
            found = (sum(choice, ()) for choice in product(*map(ways, parts)))
    return list(islice(found, MOST_WAYS + 1))


def class_terms(node: Node) -> list[ClassTerm]:
    """The classes that are measured, asked about or compared, without their mere parts."""
    found: list[ClassTerm] = []
    for part in walk(node):
        if isinstance(part, Inclusion):
            found += part.operands
        elif isinstance(part, Measure | Property | KnownLevel):
            found.append(part.of)
    return list(dict.fromkeys(found))


def risky_paths(statement: Statement, *path: Statement) -> Iterator[Statement]:
    """For each part that may be undefined, what must hold for the reading to get that far."""
    if isinstance(statement, Connective):
        for index, part in enumerate(statement.operands):
            earlier = statement.operands[:index]
            passed = {"and": earlier, "or": tuple(map(negation, earlier))}
            yield from risky_paths(part, *path, *passed.get(statement.operator, ()))
        return
    nodes = list(walk(statement))
    levels = (part for node in nodes if hasattr(node, "noise") for part in walk(node.noise))
    negative = any(isinstance(node, Arithmetic) and node.operator == "negate" for node in nodes)
    if negative or any(part is INF or isinstance(part, Measure) for part in levels):
        yield every(*path)


def is_about_numbers(statement: Statement) -> bool:
    """Whether the statement asks more of some number than whether it is finite."""
    return any(
        isinstance(node, KnownLevel) or (isinstance(node, Compared) and INF not in node.operands)
        for node in walk(statement)
    )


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
