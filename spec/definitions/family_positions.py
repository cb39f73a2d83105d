"""Positions on a class of families. Nothing is sampled or cut off.

A member is its parameters, a point its coordinates, and a finite set the radius of a box around it.
These are isl's parameters, so the cases of a position are one isl set. docs/theory.md says when
this is exact.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import islice, product, starmap
from math import lcm, prod
from typing import NamedTuple, Self

import islpy as isl

from limitcheck.spec.definitions.positions import Position
from limitcheck.spec.definitions.statements import (
    NOTHING,
    SPACE,
    ClosureOf,
    Combined,
    Has,
    SetTerm,
    Some,
    Sort,
    written,
)
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.member_names import fresh
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.logic.conditions import affine_text, formula_text
from limitcheck.spec.logic.solving import everything, hull, integer, ranking, singleton
from limitcheck.spec.sizes import INF, Size

FEW_POINTS = 4
"""A finite set with at most so many points is followed point by point."""

_FEW_PIECES, _RESIDUES = 3, 60

_PARAMETER, _SET, _IN = isl.dim_type.param, isl.dim_type.set, isl.dim_type.in_
_ALWAYS, _NEVER = isl.Set("{ : }"), isl.Set("{ : false }")
_RADII = isl.Set("{ [r] : r >= 0 }")


class _Value(NamedTuple):
    """A set that is known to lie between two others."""

    low: isl.Set
    high: isl.Set
    words: str = ""
    """A format string that says what it is. Its fields are the parameters, and 0 for the set."""
    is_member: bool = False


@dataclass(frozen=True)
class FamilyPosition(Position):
    inside: FamilyClass
    """All of its members belong to the class."""
    around: FamilyClass
    """It holds every member of the class."""
    reserved: frozenset[str]
    """The variables of the statement, after which no parameter or coordinate may be named."""
    values: Mapping[str, _Value]
    cases: isl.Set
    parameters: tuple[str, ...] = ()

    @classmethod
    def start(cls, inside: FamilyClass, around: FamilyClass, names: frozenset[str]) -> Self:
        space = inside.universe.points
        none = space.subtract(space)
        values = {SPACE: _Value(space, space), NOTHING: _Value(none, none)}
        return cls(inside, around, names, values, _ALWAYS)

    def is_empty(self) -> bool:
        return bool(self.cases.is_empty())

    def _only(self, cases: isl.Set) -> Self:
        return replace(self, cases=_tidy(cases))

    def without(self, other: Self) -> Self:
        return self._only(self.cases.subtract(other.cases))

    def reaching(self, later: list[Self]) -> Self:
        found = (_forget(p.cases, p.parameters[len(self.parameters) :]) for p in later)
        return self._only(reduce(isl.Set.union, found, _NEVER))

    def winning(self, some: Some, *, sure: bool) -> Self:
        """Parameters on which the statement does not depend would only cut the cases apart."""
        sets = (points for name in some.free for points in self.values[name][:2])
        used = {name for points in sets for name in points.get_var_names(_PARAMETER)}
        wider = self._only(_forget(self.cases, [p for p in self.parameters if p not in used]))
        won = Position.winning(wider, some, sure=sure)
        return self if won is wider else self._only(self.cases.intersect(won.cases))

    def having(self, has: Has, *, sure: bool) -> Self:
        return self._only(
            _with_at_least(self._points(has.points, high=not sure), has.least, self.cases)
        )

    def _points(self, term: SetTerm, *, high: bool) -> isl.Set:
        """An upper or a lower bound on the set, in each case."""
        match term:
            case Combined(left, sign, right):
                combine = {"∩": isl.Set.intersect, "∪": isl.Set.union, "−": isl.Set.subtract}[sign]
                other = self._points(right, high=high != (sign == "−"))
                return combine(self._points(left, high=high).intersect_params(self.cases), other)
            case ClosureOf(sample, noise):
                return self._closure(self._points(sample, high=high), noise, high=high)
        return self.values[term].high if high else self.values[term].low

    def _closure(self, sample: isl.Set, noise: int, *, high: bool) -> isl.Set:
        """A point is left out if some member can spare it and still miss few enough examples."""
        space = self.values[SPACE].low
        common = space.intersect_params(self.cases)
        for family in (self.inside if high else self.around).families:
            names = self._names(family.parameters)
            cases = self.cases.intersect(_range(family.allowed, names))
            least, most = _at(family.certain, names), _at(family.possible, names)
            missed, spared = sample.subtract(most), space.subtract(least)
            fits = cases.subtract(_with_at_least(missed, noise + 1, cases))
            out = spared.intersect_params(_tidy(fits))
            if family.has_options:
                tight = _with_at_least(missed, noise, cases)
                out = out.subtract(sample.intersect(most).intersect_params(tight))
            common = _tidy(common.subtract(_forget(out, names)))
        return common

    def moves(self, some: Some, *, sure: bool, small: bool = False) -> Iterator[Self]:
        name, none = some.name, self.values[NOTHING].low
        if some.sort is Sort.MEMBER:
            yield from self._members(name, sure=sure)
            return
        within = self._points(some.within, high=not sure)
        if some.sort is Sort.POINT:
            names, point, shown = self._point(name)
            value = _Value(point, point, f"{name} = {shown}")
            yield self._with(name, value, names, point.intersect(within).params())
            return
        if True not in some.trend and not sure:  # The conditions ask only for the lower bound.
            yield self._with(name, _Value(none, within))
            return
        few = some.most <= FEW_POINTS
        if few or sure:
            yield self._with(name, _Value(none, none, f"{name} = {NOTHING}"))
        if True not in some.trend:
            return
        yield from islice(
            self._listings(name, within), max(0, int(some.most)) if few else 2 * small
        )
        if not few:
            names, box, shown = self._box("r")
            boxed, radii = within.intersect(box), _range(_RADII, names)
            value = _Value(
                boxed, boxed, f"{name} = {written(some.within, bracketed=True)} ∩ {shown}"
            )
            if not sure:
                value = _Value(none, boxed, f"{name} ⊆ {shown}")
                # A larger box serves too, and one that covers the parameters makes fewer cases.
                for other in within.get_var_names(_PARAMETER):
                    radii = radii.intersect(_range(_boxes(1).wrap().flatten(), (*names, other)))
            elif within is not self._points(some.within, high=True):
                value = value._replace(words=f"{name} = {{0}}")
            yield self._with(name, value, names, radii)

    def _listings(self, name: str, within: isl.Set) -> Iterator[Self]:
        """The moves to one point of `within`, to two points, which need not differ, and so on."""
        position, points = self, self.values[NOTHING].low
        listed: list[str] = []
        while True:
            names, point, shown = position._point(*position._names("y"))
            points, listed = points.union(point), [*listed, shown]
            value = _Value(points, points, f"{name} = {{{{{', '.join(listed)}}}}}")
            yield (position := position._with(name, value, names, point.intersect(within).params()))

    def _members(self, name: str, *, sure: bool) -> Iterator[Self]:
        families: Iterable[Family] = (self.inside if sure else self.around).families
        if not self.parameters:
            families = (part for family in families for part in _by_residues(family))
        for family in families:
            names = self._names(family.parameters)
            label = family.name.replace("{", "{{").replace("}", "}}")
            label += f"({', '.join(f'{{{p}}}' for p in names)})" * bool(names)
            least = _at(family.certain, names)
            most = _at(family.possible, names) if family.has_options else least
            value = _Value(least, most, f"{name} {'=∈'[family.has_options]} {label}", True)
            between = self._with(name, value, names, _range(family.allowed, names))
            if not (sure and family.has_options):
                yield between
                continue
            for support, more, shown in between._samples(least, most, family, self.values):
                strays = least.subtract(support).union(support.subtract(most)).params()
                value = _Value(support, support, f"{name} = {shown} ∈ {label}", True)
                yield between._with(name, value, more, between.cases.subtract(strays))

    def _samples(
        self, least: isl.Set, most: isl.Set, family: Family, earlier: Mapping[str, _Value]
    ) -> Iterator[tuple[isl.Set, tuple[str, ...], str]]:
        """Some members of a family with optional points: the fullest, it or the last member chosen
        less one point, the barest, and that with a box of points or one point more."""
        yield most, (), "{0}"
        if not family.demands:
            (z, point, shown), (s, box, _) = self._point(*self._names("z")), self._box("s")
            for last in [k for k, v in earlier.items() if v.is_member and v.low is v.high][-1:]:
                yield earlier[last].low.subtract(point), z, f"{last} − {{{{{shown}}}}}"
            yield most.subtract(point), z, "{0}"
            yield least, (), "{0}"
            yield least.union(most.intersect(box)), s, "{0}"
            yield least.union(point), z, "{0}"

    def _point(self, label: str) -> tuple[tuple[str, ...], isl.Set, str]:
        """New parameters, the set of the one point that they give, and the words for that point."""
        dimensions = self.inside.universe.dimensions
        names: tuple[str, ...] = (label,)
        if dimensions > 1 or label in self.parameters:
            names = self._names(self.inside.universe.coordinates)
        return (
            names,
            _at(everything(dimensions).identity(), names),
            _tupled(f"{{{x}}}" for x in names),
        )

    def _box(self, label: str) -> tuple[tuple[str, ...], isl.Set, str]:
        dimensions, names = self.inside.universe.dimensions, self._names([label])
        shown = f"[−{{{names[0]}}}, {{{names[0]}}}]" + f"^{dimensions}" * (dimensions > 1)
        return names, _at(_boxes(dimensions), names), shown

    def _with(
        self, name: str, value: _Value, names: tuple[str, ...] = (), cases: isl.Set = _ALWAYS
    ) -> Self:
        values = {key: known for key, known in self.values.items() if key != name} | {name: value}
        wider = replace(self, values=values, parameters=(*self.parameters, *names))
        return wider._only(self.cases.intersect(cases))

    def _names(self, wanted: Sequence[str]) -> tuple[str, ...]:
        taken = [*self.reserved, *self._coordinates(), *self.parameters]
        for name in wanted:
            taken.append(fresh(name, taken))
        return tuple(taken[len(taken) - len(wanted) :])

    def _coordinates(self) -> tuple[str, ...]:
        own = self.inside.universe.coordinates
        spare = (name for name in "wvutmlkjihgfedc" if name not in (*self.reserved, *own))
        return tuple(next(spare, f"{x}′") if x in self.reserved else x for x in own)

    def choices(self, some: Some, earlier: Self) -> list[tuple[Self, str]]:
        old, names = earlier.parameters, self.parameters[len(earlier.parameters) :]
        pairs = isl.Map.from_range(_as_dimensions(self.cases, self.parameters))
        wins = pairs.move_dims(_IN, 0, isl.dim_type.out, 0, len(old))
        rank = ranking(len(names))  # Negating makes the positive one of two values come first.
        pieces: list[tuple[isl.Set, isl.MultiAff]] = []
        with suppress(isl.Error):
            first = wins.neg().apply_range(rank).lexmin().apply_range(rank.reverse()).neg()
            first.lexmin_pw_multi_aff().coalesce().foreach_piece(lambda *p: pieces.append(p))
        whole = [(wins.domain(), function) for _, function in pieces]
        pieces = [(d, f) for d, f in whole if d <= _graph(d, f).intersect(wins).domain()][
            :1
        ] or pieces
        # isl's lexmin fails on some sets with remainders, so it is checked.
        chosen = reduce(isl.Map.union, starmap(_graph, pieces), wins.subtract(wins))
        if len(pieces) > _FEW_PIECES or not (chosen <= wins and wins.domain() <= chosen.domain()):
            return [(self, self.last_move(some))]
        found = []
        for domain, function in pieces:
            graph = _range(isl.Map.from_multi_aff(function).wrap().flatten(), self.parameters)
            value = self.values[some.name]
            points = _tidy(_forget(value.low.intersect_params(graph), names))
            terms = {x: affine_text(function.get_at(i), old) for i, x in enumerate(names)}
            value = value._replace(low=points, high=points)
            piece = earlier._with(some.name, value, (), _range(domain, old))
            found.append((piece, piece.last_move(some, terms)))
        return found

    def last_move(self, some: Some, terms: Mapping[str, str] | None = None) -> str:
        low, _, words, _ = self.values[some.name]
        named = {name: name for name in self.parameters} | dict(terms or {})
        for name, term in named.items():
            if " " in term:
                words = words.replace(f"−{{{name}}}", f"−({{{name}}})")
        text = words.format(self._set(low) if "{0}" in words else "", **named)
        return "" if text == f"{some.name} = {some.name}" else text

    def condition(self, wider: Self) -> str:
        names = self.parameters[::-1]
        cases, known = (_as_dimensions(p.cases, names) for p in (self, wider))
        return "" if known.is_subset(cases) else formula_text(cases.gist(known), names)

    def evidence(self, has: Has, *, holds: bool) -> str:
        wider = self._only(hull(self.cases))
        low, high = (wider._points(has.points, high=high) for high in (False, True))
        sign = "=" if high.intersect_params(self.cases).is_subset(low) else "⊇" if holds else "⊆"
        return f"{written(has.points)} {sign} {self._set(low if holds else high)}"

    def _set(self, points: isl.Set) -> str:
        """The set as a formula that is right in these cases, for the points of the space."""
        if points.intersect_params(self.cases).is_empty():
            return NOTHING
        space, point, names = self.values[SPACE].low, self._coordinates(), self.parameters[::-1]
        if space.intersect_params(self.cases).is_subset(points):
            return SPACE
        known = _as_dimensions(space.intersect_params(hull(self.cases)), names)
        flat = _as_dimensions(points, names)
        direct, lacking = (
            formula_text(s.gist(known), (*point, *names)) for s in (flat, known - flat)
        )
        sets = [f"{{{_tupled(point)} ∈ X : {formula}}}" for formula in (direct, lacking)]
        return min(sets[0], f"X − {sets[1]}", key=len)


def _by_residues(family: Family) -> list[Family]:
    """A part for each remainder of the parameters. isl is far quicker on each than on all."""
    moduli = [1] * len(family.parameters)
    for piece in family.certain.wrap().flatten().compute_divs().get_basic_sets():
        for quotient, axis in product(range(piece.dim(isl.dim_type.div)), range(len(moduli))):
            fraction = piece.get_div(quotient).get_coefficient_val(_IN, axis)
            moduli[axis] = lcm(moduli[axis], integer(fraction.get_den_val()))
    if not 1 < prod(moduli) <= _RESIDUES:
        return [family]
    images = ", ".join(f"p{axis} mod {modulus}" for axis, modulus in enumerate(moduli))
    names = ", ".join(f"p{axis}" for axis in range(len(moduli)))
    by_remainders = isl.Map(f"{{ [{names}] -> [{images}] }}").reverse()
    parts = (singleton(rest).apply(by_remainders) for rest in product(*map(range, moduli)))
    return [replace(family, allowed=family.allowed.intersect(part)) for part in parts]


def _graph(domain: isl.Set, function: isl.MultiAff) -> isl.Map:
    return isl.Map.from_multi_aff(function).intersect_domain(domain)


def _tupled(coordinates: Iterable[str]) -> str:
    text = ", ".join(coordinates)
    return f"({text})" if ", " in text else text


def _tidy(points: isl.Set) -> isl.Set:
    """The same set in fewer pieces. isl can crash if it merges pieces that are redundant."""
    return points.remove_redundancies().coalesce() if points.n_basic_set() > 1 else points


def _at(relation: isl.Map, names: Sequence[str]) -> isl.Set:
    """The image of a vector of parameters with these names."""
    for axis, name in enumerate(names):
        relation = relation.set_dim_name(_IN, axis, name)
    return relation.move_dims(_PARAMETER, relation.dim(_PARAMETER), _IN, 0, len(names)).range()


def _range(vectors: isl.Set, names: Sequence[str]) -> isl.Set:
    """The cases in which the parameters with these names form one of the vectors."""
    return _at(isl.Map.from_domain(vectors), names).params()


def _as_dimensions(points: isl.Set, names: Sequence[str]) -> isl.Set:
    """The set with these parameters as further coordinates, in this order."""
    points = points.from_params() if points.is_params() else points
    for name in names:
        axis, end = points.find_dim_by_name(_PARAMETER, name), points.dim(_SET)
        points = (
            points.add_dims(_SET, 1)
            if axis < 0
            else points.move_dims(_SET, end, _PARAMETER, axis, 1)
        )
    return points


def _forget(points: isl.Set, names: Sequence[str]) -> isl.Set:
    for name in names:
        if (axis := points.find_dim_by_name(_PARAMETER, name)) >= 0:
            points = points.project_out(_PARAMETER, axis, 1)
    return points


@cache
def _boxes(dimensions: int) -> isl.Map:
    axes = [f"x{axis}" for axis in range(dimensions)]
    bounds = " and ".join(f"-r <= {x} <= r" for x in axes)
    return isl.Map(f"{{ [r] -> [{', '.join(axes)}] : {bounds} }}")


def _with_at_least(points: isl.Set, least: Size, cases: isl.Set) -> isl.Set:
    """The cases in which the set has so many points."""
    if least == 0:
        return cases
    points = later = points.intersect_params(cases)
    if least is INF:
        # A convex piece is unbounded in all of the cases in which it has a point, or in none.
        pieces = (p for p in points.compute_divs().get_basic_sets() if not p.is_bounded())
        return reduce(isl.Set.union, (isl.Set.from_basic_set(p).params() for p in pieces), _NEVER)
    for _ in range(int(least) - 1):
        later = _tidy(points.lex_gt_set(later).domain())
    return later.params()
