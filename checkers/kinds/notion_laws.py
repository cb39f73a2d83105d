"""The theorems about notions of generatability that hold of every class, as one table.

`analyze` draws its answers along these laws, and `refute` and `compare` hand the same laws to Z3.
A *property* is the id of one of the nine notions, or `FINITE` or `COUNTABLE`. Every property passes
from a class to its subclasses. A finite class counts as countable.
"""

from enum import StrEnum
from typing import NamedTuple

from limitcheck.spec.generation import NOTIONS

FINITE, COUNTABLE = "finite", "countable"
PROPERTIES = (FINITE, COUNTABLE, *NOTIONS)

NOTION_BY_DEFINITION = {notion.definition: notion.id for notion in NOTIONS.values()}
"""The id of each notion, by the number of its definition in the paper."""

_ID = NOTION_BY_DEFINITION


class Law(NamedTuple):
    """A class with all the properties in `premises` has the property `conclusion`."""

    premises: tuple[str, ...]
    conclusion: str
    reason: str
    """A theorem, or why the definitions suffice. It is a phrase that can follow a colon."""

    def __str__(self) -> str:
        verb = "implies" if len(self.premises) == 1 else "together imply"
        return f"{' and '.join(self.premises)} {verb} {self.conclusion}: {self.reason}."


class Condition(StrEnum):
    """What the core or NC_n of a class may be like, in words."""

    INFINITE_CORE = "the core is infinite"
    FINITE_WITHOUT_NOISE = "NC_0 is finite"
    FINITE_WITH_NOISE = "NC_1 is finite"
    SLOPE_AT_MOST_ONE = "NC_n − n is bounded"


class Criterion(NamedTuple):
    """A class has the notion exactly if it meets the condition."""

    notion: str
    condition: Condition
    source: str
    """The paper's theorem, and after a semicolon whatever else the criterion needs."""

    @property
    def theorem(self) -> str:
        return self.source.partition(";")[0]

    def __str__(self) -> str:
        return f"A class is {self.notion} exactly if {self.condition} ({self.source})."


class UnionLaw(NamedTuple):
    """A union of finitely many classes has the property `conclusion` if each of them has `each`.

    If `one` is given, then one of the classes may have that property instead.
    """

    each: str
    one: str | None
    conclusion: str
    source: str

    def __str__(self) -> str:
        if self.one:
            parts = f"A class that is {self.one}, joined with a {self.each} class,"
        else:
            parts = f"A finite union of {self.each} classes"
        return f"{parts} is {self.conclusion} ({self.source})."


_NO_NOISE = "a stream without noise is a noisy stream"
_SAME_THRESHOLD = "one threshold can serve every target"
_POSITIVES = "d + n distinct examples at noise n hold d positive ones"
_ENUMERATION = "an enumeration reaches any threshold"
_BY_LINES = "in Lean, noisy/lines/notions/lean"

ARROWS_IN_LEAN = "noisy/implications/lean"

ARROWS = tuple(
    Law((_ID[stronger],), _ID[weaker], reason)
    for stronger, weaker, reason in (
        ("2.4", "C.1", "d distinct positive examples are d distinct examples"),
        ("C.1", "2.5", _POSITIVES),
        ("C.1", "D.1", _SAME_THRESHOLD),
        ("D.1", "2.6", _POSITIVES),
        ("2.5", "2.6", _SAME_THRESHOLD),
        ("2.5", "A.1", _NO_NOISE),
        ("2.6", "A.2", _NO_NOISE),
        ("2.6", "2.7", _ENUMERATION),
        ("A.1", "A.2", _SAME_THRESHOLD),
        ("A.2", "2.7", "Theorem 3.9"),
        ("A.2", "A.3", _ENUMERATION),
        ("2.7", "A.3", _NO_NOISE),
    )
)
"""Every implication between two notions is a chain of these. `ARROWS_IN_LEAN` proves them."""

FINITE_NEEDS_A_CORE = Law(
    (FINITE, _ID["D.1"]), _ID["2.4"], "our extension of Lemma D.2; see noisy/step-1/lean"
)

SIZE_LAWS = (
    Law((FINITE,), COUNTABLE, "by definition"),
    Law((FINITE,), _ID["2.5"], "Corollary 3.4"),
    Law((COUNTABLE,), _ID["2.6"], "Corollary 3.7"),
    FINITE_NEEDS_A_CORE,
)

LAWS = (*ARROWS, *SIZE_LAWS)

CRITERIA = (
    Criterion(_ID["2.4"], Condition.INFINITE_CORE, "Theorem 3.1"),
    Criterion(_ID["A.1"], Condition.FINITE_WITHOUT_NOISE, "Theorem B.2"),
    Criterion(_ID["2.5"], Condition.FINITE_WITH_NOISE, f"Theorem 3.3; Li and Zhang; {_BY_LINES}"),
    Criterion(_ID["C.1"], Condition.SLOPE_AT_MOST_ONE, f"Theorem C.3; {_BY_LINES}"),
)

SUBCLASS_LAW = (
    "A generator for a class serves every subclass (in Lean, noisy/lines/subclasses/lean)."
)

UNION_LAWS = (
    UnionLaw(FINITE, None, FINITE, "by counting"),
    UnionLaw(COUNTABLE, None, COUNTABLE, "by counting"),
    UnionLaw(_ID["2.4"], None, _ID["2.7"], "Theorem 3.10"),
    UnionLaw(_ID["A.1"], None, _ID["A.3"], "Theorem B.4"),
    *(
        UnionLaw(FINITE, kept, kept, f"our theorem; in Lean, noisy/one-more-member/{kept}/lean")
        for kept in (_ID["2.7"], _ID["A.3"])
    ),
)


class Transfer(NamedTuple):
    """A class has the property `before` exactly if what `operation` makes of it has `after`."""

    operation: str
    before: str
    after: str
    source: str
    unchecked: bool = False
    """Whether the source is an argument of ours that no machine has checked."""

    def __str__(self) -> str:
        image = f"{self.operation}(H) is {self.after}"
        return f"A class H is {self.before} exactly if {image} ({self.source})."


_MORE_NOISE = "a noisy stream of a member with finitely many more points is one of that member"
_ADDING_TWICE = (
    "noisy/optional-noise/lean, for H and for add_finite(H): adding twice is adding once"
)

TRANSFERS = (
    Transfer("add_finite", _ID["2.7"], _ID["A.3"], "in Lean, noisy/optional-noise/lean"),
    Transfer("add_finite", _ID["2.7"], _ID["2.7"], _ADDING_TWICE),
    *(
        Transfer("add_finite", kept, kept, f"our argument: {_MORE_NOISE}", unchecked=True)
        for kept in (_ID["2.6"], _ID["D.1"])
    ),
    Transfer("add_finite", COUNTABLE, COUNTABLE, "by counting"),
    Transfer("remove_finite", COUNTABLE, COUNTABLE, "by counting"),
)
