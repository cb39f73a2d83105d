"""Corollary 3.4: the bound on NC_n of a finite class that its proof gives, and that it is tight."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from pydantic import Field

from limitcheck.checkers import Budget, Claim, Control, Obligation, Prove
from limitcheck.checkers.papers.noisy.definition_3_2 import on_every_class
from limitcheck.spec import INF, Judgement, Step, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.documents import Integer, Natural
from limitcheck.spec.generation import (
    FiniteClass,
    brute_force,
    closure,
    is_witness,
    region_class,
    settle,
)
from limitcheck.spec.sets.languages import show_points

if TYPE_CHECKING:
    from limitcheck.checkers.smt.gateway import Sat, Symbolic
    from limitcheck.checkers.smt.symbolic_classes import SymbolicClass

LARGEST = 8

Bound: TypeAlias = Callable[[Any, int, Any], Any]
"""A bound in n, q and d, which never falls as d grows: integers, or the solver's terms."""


def printed_bound(n: Any, q: int, d: Any) -> Any:
    return n * q + d


def largest_finite_intersection(hypotheses: FiniteClass) -> int:
    """The d of the proof. It is 0 if every intersection is infinite."""
    members = list(hypotheses)
    subsets = (v for size in range(1, len(members) + 1) for v in combinations(members, size))
    sizes = (FiniteClass(hypotheses.universe, subset).core().size() for subset in subsets)
    return max((size for size in sizes if size is not INF), default=0)


class Witnessed(Case):
    hypotheses: StoredClass
    noise: Natural
    sample: list[StoredPoint]


def within_the_bound(bound: Bound, case: Witnessed) -> Judgement:
    hypotheses, n, sample = case.hypotheses.listed(), case.noise, case.sample
    if hypotheses is None or not is_witness(hypotheses, sample, n):
        return vacuous("This is no witness for a finite class.")
    q, d = hypotheses.cardinality(), largest_finite_intersection(hypotheses)
    if len(sample) <= bound(n, q, d):
        return holds()
    return violated(
        f"At noise {n}, the closure of {show_points(sample)} is {closure(hypotheses, sample, n)}, "
        f"so NC_{n} ≥ {len(sample)}.",
        f"With q = {q} and d = {d}, the bound is {bound(n, q, d)}.",
    )


def _intersections_at_most(hypotheses: "SymbolicClass", d: "Symbolic") -> list["Symbolic"]:
    return [
        hypotheses.problem.any([hypotheses.infinite_core(v), hypotheses.core_size(v) <= d])
        for v in hypotheses.regions[1:]
    ]


def _upper_obligations(bound: Bound, count: int) -> Iterator[Obligation[Witnessed]]:
    """The bound holds for every d that no finite intersection exceeds, so for the least one.

    The consistent hypotheses are taken to come first. Renaming brings any class and sample into
    that form, and changes none of q, d and the size of the sample.
    """
    from limitcheck.checkers.smt.symbolic_classes import SymbolicSample, any_class

    hypotheses, noise = any_class(f"Corollary 3.4, {count} hypotheses", count)
    problem, sample = hypotheses.problem, SymbolicSample.free(hypotheses)
    d = problem.natural("d")
    problem.require(*_intersections_at_most(hypotheses, d))
    consistent = sample.version_space(noise).values()
    problem.require(*(problem.implies(later, earlier) for earlier, later in pairwise(consistent)))

    def read(model: "Sat") -> Witnessed:
        found = hypotheses.read(model)
        points = sample.read(model, found)
        return Witnessed(hypotheses=found, noise=model.integer(noise), sample=points)

    conclusion = hypotheses.given(sample.is_witness(noise), sample.size <= bound(noise, count, d))
    yield Obligation(problem, conclusion, read, [noise, *hypotheses.bulk(), sample.size])


BOUND = Claim(
    "noisy/corollary-3.4",
    "A class of q hypotheses, whose finite intersections have at most d points, has "
    "NC_n ≤ n·q + d, which is finite.",
    subject=printed_bound,
    check=within_the_bound,
    case=Witnessed,
    search=on_every_class(
        _upper_obligations, (LARGEST, LARGEST), rest="and every n; no larger class"
    ),
    controls=[
        Control("one hypothesis fewer", subject=lambda n, q, d: n * (q - 1) + d),
        Control("d left out", subject=lambda n, q, d: n * q),
    ],
)


class Tight(Case):
    """q hypotheses that share d points, while any q − 1 of them share infinitely many."""

    n: Natural
    q: Annotated[Integer, Field(ge=2, le=LARGEST)]
    d: Natural

    def build(self) -> FiniteClass:
        names = [f"h{index + 1}" for index in range(self.q)]
        all_but_one = [(others, INF) for others in combinations(names, self.q - 1)]
        return region_class([(names, self.d), *all_but_one])

    def introduction(self) -> tuple[Step, ...]:
        return describe_class(self.build())


def attains_the_bound(bound: Bound, case: Tight) -> Judgement:
    hypotheses = case.build()
    value = settle(brute_force, hypotheses, case.n).lower
    claimed = bound(case.n, case.q, largest_finite_intersection(hypotheses))
    if value >= claimed:
        return holds()
    return violated(f"Trying every sample gives NC_{case.n} = {value}, short of {claimed}.")


def _tight_obligation(bound: Bound, count: int) -> Obligation[Tight]:
    from limitcheck.checkers.smt.symbolic_classes import any_class, line_sample

    hypotheses, noise = any_class(f"Corollary 3.4 is attained, {count} hypotheses", count)
    problem, everyone = hypotheses.problem, hypotheses.everyone
    d = hypotheses.sizes[everyone]
    problem.require(*(size == 0 for size in hypotheses.sizes[:everyone]))
    for region, infinite in enumerate(hypotheses.infinite):
        problem.require(infinite == (region.bit_count() == count - 1))
    sample = line_sample(hypotheses, everyone, noise)
    witnessed = [*sample.available(), sample.is_witness(noise)]
    attained = [*_intersections_at_most(hypotheses, d), sample.size >= bound(noise, count, d)]
    return Obligation(
        problem,
        problem.all(witnessed + attained),
        lambda model: Tight(n=model.integer(noise), q=count, d=model.integer(d)),
        [noise, d],
    )


def _tight_obligations(bound: Bound, budget: Budget) -> Iterator[Obligation[Tight]]:
    return (_tight_obligation(bound, count) for count in range(2, LARGEST + 1))


ATTAINED = Claim(
    "noisy/corollary-3.4/attained",
    "NC_n reaches n·q + d when q hypotheses share d points and any q − 1 share infinitely many.",
    subject=printed_bound,
    check=attains_the_bound,
    case=Tight,
    search=Prove(
        _tight_obligations,
        f"one class for each q from 2 to {LARGEST} and each d, at every n; no larger q",
    ),
    controls=[Control("one hypothesis more", subject=lambda n, q, d: n * (q + 1) + d)],
    rests_on=[BOUND.id],
)
