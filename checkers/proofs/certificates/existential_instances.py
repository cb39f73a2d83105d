"""Choosing terms for "there is": finitely many instances that together cover every case.

Lean's arithmetic decides formulas without quantifiers. So to prove "for all x there is y", a
certificate lists terms y(x), and Lean checks that one of them always works. Z3 finds a case that
the terms so far leave open, and the next term is taken from a boundary of the formula near it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from random import Random
from typing import NamedTuple

import islpy as isl

from limitcheck.checkers.proofs.certificates.parts import CannotCertify
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic, Unsat
from limitcheck.checkers.smt.z3_formulas import encode
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.rewriting import (
    boundaries,
    combine,
    is_true,
    largest_constant,
    period_of,
    substitute,
    term_value,
    term_with,
    variables_of,
)
from limitcheck.spec.logic.solving import solutions, value
from limitcheck.spec.logic.terms import Formula, Not, Quotient, Remainder, Term

MOST_INSTANCES = 64

_SET = isl.dim_type.set
_WIDTH = 6
_COMPARED = 36
_SAMPLES = 40
_SHIFTS = 60


class Uncovered(CannotCertify):
    """In some case, no value of the unknowns satisfies the formula."""


class Solver:
    """Questions to Z3 about formulas, each of which is encoded once."""

    def __init__(self) -> None:
        self._problem = Problem("a step of a certificate")
        self._variables: dict[str, Symbolic] = {}

    def encoded(self, formula: Formula) -> Symbolic:
        for name in sorted(variables_of(formula) - self._variables.keys()):
            self._variables[name] = self._problem.integer(name)
        return encode(self._problem, formula, self._variables)

    def model(self, facts: Iterable[Symbolic], names: Iterable[str] = ()) -> dict[str, int] | None:
        """Values of these variables at which the facts hold, or None if they never do."""
        match self._problem.solve(*facts, direct=True):
            case Sat() as model:
                return {name: model.integer(self._problem.integer(name)) for name in names}
            case Unsat():
                return None
        raise CannotCertify("Z3 gave up on a step of the proof")

    def needed(self, facts: Mapping[str, Symbolic]) -> list[str]:
        """The names of some of these contradictory facts, none of which can be left out."""
        names = list(facts)
        return [names[index] for index in self._problem.conflict(list(facts.values()))]


def fixed(points: isl.Set, values: Iterable[int]) -> isl.Set:
    """The other coordinates of the points whose first coordinates have these values."""
    for number in values:
        points = points.fix_val(_SET, 0, value(number)).project_out(_SET, 0, 1)
    return points


def shifted(bases: Sequence[Term], period: int) -> Iterator[Term]:
    """Terms near the bases, the nearest first. Some of them have a fixed remainder."""
    for distance in range(min(period + 2, _SHIFTS)):
        for base in bases:
            for shift in dict.fromkeys((distance, -distance)):
                yield combine((1, base), (shift, 1))


def terms_within(
    points: isl.Set,
    values: Mapping[str, int],
    offers: Callable[[Sequence[Term]], Iterable[Term]],
    width: int,
) -> Iterator[tuple[Term, ...]]:
    """Tuples of terms whose values lie in the set. `offers` proposes each from those before it."""

    def extend(rest: isl.Set, chosen: tuple[Term, ...]) -> Iterator[tuple[Term, ...]]:
        if not rest.dim(_SET):
            yield chosen
            return
        slices: dict[int, isl.Set | None] = {}
        taken: set[Term] = set()
        for term in offers(chosen):
            number = term_value(term, values)
            if number not in slices:
                layer = fixed(rest, [number])
                slices[number] = None if layer.is_empty() else layer
            if slices[number] is not None and term not in taken:
                taken.add(term)
                yield from extend(slices[number], (*chosen, term))
                if len(taken) == width:
                    return

    return iter(()) if points.is_empty() else extend(points, ())


@dataclass(frozen=True)
class Choice:
    """A formula without quantifiers, in some given variables and in unknowns that we may choose."""

    given: tuple[str, ...]
    unknowns: tuple[str, ...]
    formula: Formula

    def at(self, terms: Sequence[Term]) -> Formula:
        return substitute(self.formula, dict(zip(self.unknowns, terms, strict=True)))

    def works(self, terms: Sequence[Term], values: Mapping[str, int]) -> bool:
        chosen = {name: term_value(t, values) for name, t in zip(self.unknowns, terms, strict=True)}
        return is_true(self.formula, {**values, **chosen})

    def candidates(self, values: Mapping[str, int]) -> Iterator[tuple[Term, ...]]:
        """Terms for the unknowns that work at these values of the given variables."""
        possible = fixed(self._points, (values[name] for name in self.given))
        return terms_within(possible, values, self._offers, _WIDTH)

    @cached_property
    def _points(self) -> isl.Set:
        return solutions(self.formula, self.given + self.unknowns)

    @cached_property
    def _shadows(self) -> list[Formula]:
        """For each unknown, the condition for the later ones to exist."""
        names, found = self.given + self.unknowns, [self.formula]
        for kept in reversed(range(len(self.given) + 1, len(names))):
            shadow = self._points.project_out(_SET, kept, len(names) - kept)
            found.insert(0, formula_of(shadow, names[:kept]))
        return found

    def _offers(self, chosen: Sequence[Term]) -> Iterator[Term]:
        shadow, unknown = self._shadows[len(chosen)], self.unknowns[len(chosen)]
        earlier = dict(zip(self.unknowns, chosen, strict=False))
        bases = [*(term_with(term, earlier) for term in boundaries(shadow, unknown)), 0]
        period = period_of(shadow)
        if period == 1:
            yield from shifted(bases, period)
            return
        yield from shifted(bases, 0)
        # A multiple of the period near a base, with a remainder that is fixed or is a variable's.
        remainders = [
            *(Remainder(name, period) for name in self.given),
            *range(min(period, _SHIFTS)),
        ]
        for turns in (0, 1, -1):
            for base in bases:
                whole = base // period if isinstance(base, int) else Quotient(base, period)
                yield from (combine((period, whole), (period, turns), (1, r)) for r in remainders)
        yield from shifted(bases, period)


class ChosenTerms(NamedTuple):
    """Terms for the unknowns of the choice at this index."""

    choice: int
    terms: tuple[Term, ...]


def covering(
    cases: Formula, choices: Sequence[Choice], most: int = MOST_INSTANCES
) -> list[ChosenTerms]:
    """Instances of the choices such that, wherever `cases` holds, one of them does."""
    solver, given = Solver(), choices[0].given if choices else ()
    facts = {"cases": solver.encoded(cases)}
    found: dict[str, ChosenTerms] = {}
    samples = _samples(cases, given) if choices else []

    def reach(instance: ChosenTerms) -> int:
        return sum(map(partial(choices[instance.choice].works, instance.terms), samples))

    while (values := solver.model(facts.values(), given)) is not None:
        if len(found) == most:
            raise CannotCertify(f"one step of the proof needs more than {most} cases")
        candidates = [
            ChosenTerms(index, terms)
            for index, choice in enumerate(choices)
            for terms in islice(choice.candidates(values), _COMPARED)
        ]
        if not candidates:
            raise Uncovered("no term was found for one case of the proof")
        best = found[name := str(len(found))] = max(candidates, key=reach)
        choice = choices[best.choice]
        facts[name] = solver.encoded(Not(choice.at(best.terms)))
        samples = [sample for sample in samples if not choice.works(best.terms, sample)]
    return [found[name] for name in solver.needed(facts) if name in found]


def _samples(cases: Formula, names: Sequence[str]) -> list[dict[str, int]]:
    """Some cases of every scale, by which terms that work widely are told from lucky ones."""
    random, large, found = Random(0), 50 * (1 + largest_constant(cases)), []
    for _ in range(20 * _SAMPLES):
        values: dict[str, int] = {}
        for name in random.sample(names, len(names)):
            scale = random.choice((5, 50, large, 50 * large))
            anchor = random.choice([0, 0, 0, *values.values()])
            values[name] = anchor + random.randint(-scale // 2, scale)
        if is_true(cases, values):
            found.append(values)
            if len(found) == _SAMPLES:
                break
    return found
