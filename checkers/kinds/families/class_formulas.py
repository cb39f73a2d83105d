"""A class of families in the terms that the queries for lines use."""

from collections import Counter
from collections.abc import Sequence
from math import lcm, prod
from typing import NamedTuple

import islpy as isl

from limitcheck.checkers.kinds.families.remainder_bits import Unknown
from limitcheck.checkers.kinds.families.set_rewriting import (
    atoms,
    by_remainders,
    eventually,
    small_factors,
    ties,
)
from limitcheck.checkers.smt.gateway import Problem, Symbolic
from limitcheck.checkers.smt.z3_formulas import encode
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.terms import And, Comparison, Formula, Not, Remainder, Term

_LONGEST_PERIOD = 36


class _Template(NamedTuple):
    fact: Symbolic
    blanks: list[Symbolic]
    """The variables, and then a fact for each of the `remainders`."""
    remainders: list[tuple[int, int, int]]


class Membership:
    """That a point lies in a set, or `outside` it, as a formula.

    With `moving`, so many last coordinates run through a sequence: see `eventually`.
    """

    def __init__(
        self, points: isl.Set, stride: int, moving: int = 0, *, outside: bool = False
    ) -> None:
        self._names = names = [f"v{axis}" for axis in range(points.dim(isl.dim_type.set))]
        self._steps: dict[Term, str] = {name: f"d{name}" for name in names[len(names) - moving :]}
        formula = formula_of(points, names)
        formula = eventually(formula, self._steps) if moving else formula
        self._formula, self._outside = by_remainders(formula, stride), outside
        self._templates = dict[tuple[int, ...], _Template]()

    def remainders(self, *more: Formula) -> list[tuple[int, int, int]]:
        """Each axis, modulus and remainder that the formula, or any of `more`, asks about."""
        found = []
        for atom in atoms(And((self._formula, *more))):
            match atom:
                case Comparison(Remainder(str(name), modulus), "==", int(remainder)):
                    found.append((self._names.index(name), modulus, remainder))
        return found

    def at(
        self,
        problem: Problem,
        moduli: tuple[int, ...],
        spot: Sequence[Unknown],
        step: Sequence[Symbolic] = (),
    ) -> Symbolic:
        """The fact, with its `ties`. It is encoded once, as building is slower than copying.

        So all the problems must be beside one another.
        """
        if moduli not in self._templates:
            self._templates[moduli] = self._template(problem, moduli)
        fact, blanks, remainders = self._templates[moduli]
        given = [*(x.value for x in spot), *step, *(spot[i].leaves(q, r) for i, q, r in remainders)]
        return problem.substitute(fact, list(zip(blanks, given, strict=True)))

    def _template(self, problem: Problem, moduli: tuple[int, ...]) -> _Template:
        blanks = {x: problem.integer(f"{x}!blank") for x in (*self._names, *self._steps.values())}
        tied = True if self._steps else ties(self._formula, moduli)
        fact = And((Not(self._formula) if self._outside else self._formula, tied))
        remainders = list(dict.fromkeys(self.remainders(tied)))
        leaving = (Comparison(Remainder(self._names[i], q), "==", r) for i, q, r in remainders)
        parts = [encode(problem, each, blanks) for each in leaving]
        return _Template(encode(problem, fact, blanks), [*blanks.values(), *parts], remainders)


class _FamilyFormulas:
    def __init__(self, family: Family, stride: int) -> None:
        context = family.allowed.flat_product(family.space)
        self.parameters = len(family.parameters)
        self.allowed = Membership(family.allowed, stride)
        possible, certain = (
            relation.wrap().flatten().gist(context).coalesce()
            for relation in (family.possible, family.certain)
        )
        self.may_hold = Membership(possible, stride)
        self.may_miss = Membership(certain, stride, outside=True)
        self.eventually = Membership(possible, stride, family.space.dim(isl.dim_type.set))


class ClassFormulas:
    """The example space, the core and the families of a class, as formulas."""

    def __init__(self, hypotheses: FamilyClass, stride: int, factors: Sequence[int] = ()) -> None:
        self.stride, self.factors = stride, factors
        self.terms = Problem("the terms of a class")
        """Each query is a problem beside this one."""
        space, size = hypotheses.universe.points, hypotheses.universe.dimensions
        self.space, self.stays_in_space = Membership(space, stride), Membership(space, stride, size)
        self.off_space = Membership(space, stride, outside=True)
        self.off_core = Membership(hypotheses.core().points, stride, outside=True)
        self.families = [_FamilyFormulas(family, stride) for family in hypotheses.families]
        uses = Counter(
            (axis - family.parameters, modulus)
            for family in self.families
            for axis, modulus, _ in family.may_miss.remainders()
        )
        self.remainders = [(axis, q) for (axis, q), _ in uses.most_common() if axis >= 0]
        """Each axis and modulus whose remainder the supports ask for, the commonest first."""
        self.moduli = tuple(small_factors(lcm(*(q for _, q in uses))))
        """Those whose remainders the queries hold in Booleans."""
        while prod(self.moduli) > _LONGEST_PERIOD:
            self.moduli = self.moduli[:-1]
        self.signed = [
            not space.upper_bound_val(isl.dim_type.set, axis, solving.value(-1)).is_empty()
            for axis in range(size)
        ]
