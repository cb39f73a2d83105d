"""Positions on a class of families. Nothing is sampled or cut off.

A member is its parameters, a point its coordinates, and a finite set the radius of a box around it.
These are isl's parameters, so the cases of a position are one isl set. docs/theory.md says when
this is exact.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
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
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.unions.joining import fresh
from limitcheck.spec.logic.conditions import formula_text
from limitcheck.spec.sets.presburger import everything, ranking
from limitcheck.spec.sizes import INF, Size

FEW_POINTS = 4
"""A finite set with at most so many points is followed point by point."""

_PARAMETER, _SET, _IN = isl.dim_type.param, isl.dim_type.set, isl.dim_type.in_
_ALWAYS, _NEVER = isl.Set("{ : }"), isl.Set("{ : false }")
_RADII = isl.Set("{ [r] : r >= 0 }")


class _Value(NamedTuple):
    """A set that is known to lie between two others."""

    low: isl.Set
    high: isl.Set
    label: str = ""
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
        if some.sort is Sort.MEMBER:
            yield from self._members(some.name, sure=sure)
            return
        within = self._points(some.within, high=not sure)
        none = self.values[NOTHING].low
        if some.sort is Sort.POINT:
            yield self._listing(some.name, within, [some.name])
            return
        if True not in some.trend and not sure:  # The conditions ask only for the lower bound.
            yield self._with(some.name, _Value(none, within))
            return
        few = some.most <= FEW_POINTS and False in some.trend
        if few or sure:
            yield self._with(some.name, _Value(none, none))
        if True not in some.trend:
            return
        for count in range(1, 1 + (int(some.most) if few else 2 * small)):
            yield self._listing(some.name, within, self._names(["y"] * count))
        if not few:
            names = self._names("r")
            boxed = within.intersect(self._box(names))
            value = _Value(boxed if sure else none, boxed)
            yield self._with(some.name, value, names, _range(_RADII, names))

    def _members(self, name: str, *, sure: bool) -> Iterator[Self]:
        for family in (self.inside if sure else self.around).families:
            names = self._names(family.parameters)
            label = f"{family.name}({', '.join(names)})" if names else family.name
            least, most = _at(family.certain, names), _at(family.possible, names)
            value = _Value(least, most if family.has_options else least, label, is_member=True)
            between = self._with(name, value, names, _range(family.allowed, names))
            if sure and family.has_options:
                yield from between._samples(name, family, self.values)
            else:
                yield between

    def _samples(self, name: str, family: Family, earlier: Mapping[str, _Value]) -> Iterator[Self]:
        """Some members of a family with optional points: the fullest, it or the last member chosen
        less one point, the barest, and that with one point or with a box of points more."""
        least, most, label, _ = self.values[name]
        yield self._with(name, _Value(most, most, f"{label} with all", is_member=True))
        if family.demands:
            return
        (z, point), s = self._point(self._names("z")[0]), self._names("s")
        last = [v.low for v in earlier.values() if v.is_member and v.low is v.high][-1:]
        shapes = [(fuller.subtract(point), z) for fuller in (*last, most)]
        shapes += [(least, ()), (least.union(most.intersect(self._box(s))), s), (least | point, z)]
        for support, names in shapes:
            strays = least.subtract(support).union(support.subtract(most)).params()
            value = _Value(support, support, is_member=True)
            yield self._with(name, value, names, self.cases.subtract(strays))

    def _box(self, radius: tuple[str, ...]) -> isl.Set:
        return _at(_boxes(self.inside.universe.dimensions), radius)

    def _listing(self, name: str, within: isl.Set, labels: Sequence[str]) -> Self:
        """The move to the set of so many points of `within`, which need not differ."""
        position, points, shown = self, self.values[NOTHING].low, []
        for label in labels:
            names, point = position._point(label)
            points = points.union(point)
            shown.append(names[0] if len(names) == 1 else f"({', '.join(names)})")
            text = shown[0] if label == name else "{" + ", ".join(shown) + "}"
            inside = point.intersect(within).params()
            position = position._with(name, _Value(points, points, text), names, inside)
        return position

    def _point(self, label: str) -> tuple[tuple[str, ...], isl.Set]:
        dimensions = self.inside.universe.dimensions
        names = (label,)
        if dimensions > 1 or label in self.parameters:
            names = self._names(self.inside.universe.coordinates)
        return names, _at(everything(dimensions).identity(), names)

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
        spare = (name for name in "wvutsmlkjihgfedc" if name not in (*self.reserved, *own))
        return tuple(next(spare, x + "′") if x in self.reserved else x for x in own)

    def simplest(self, earlier: Self) -> Self:
        names = self.parameters[len(earlier.parameters) :]
        if not names:
            return self
        rank = ranking(len(names))
        first = _as_dimensions(self.cases, names).apply(rank).lexmin().apply(rank.reverse())
        chosen = self._only(_range(first, names).intersect(self.cases))
        # isl's lexmin is wrong on some sets with remainders, so it is checked.
        lost = earlier.reaching([self]).without(earlier.reaching([chosen]))
        return chosen if lost.is_empty() else self

    def last_move(self, some: Some) -> str:
        name, (low, high, label, is_member) = some.name, self.values[some.name]
        if label and not is_member:
            return name if label == name else f"{name} = {label}"
        if low is high:
            return f"{name} = {label + ' = ' if label else ''}{self._set(low)}"
        return f"{self._set(low) + ' ⊆ ' if label else ''}{name} ⊆ {self._set(high)}"

    def condition(self, wider: Self) -> str:
        names = self.parameters[::-1]
        cases, known = (_as_dimensions(p.cases, names) for p in (self, wider))
        return "" if known.is_subset(cases) else formula_text(cases.gist(known), names)

    def evidence(self, has: Has, *, holds: bool) -> str:
        low, high = (self._points(has.points, high=high) for high in (False, True))
        sign = "=" if high.is_subset(low) else "⊇" if holds else "⊆"
        return f"{written(has.points)} {sign} {self._set(low if holds else high)}"

    def _set(self, points: isl.Set) -> str:
        if points.intersect_params(self.cases).is_empty():
            return NOTHING
        known = everything(points.dim(_SET)).intersect_params(self.cases)
        points, known = (_as_dimensions(s, self.parameters[::-1]) for s in (points, known))
        point = self._coordinates()
        formula = formula_text(
            points.intersect(known).gist(known), (*point, *self.parameters[::-1])
        )
        return f"{{{point[0] if len(point) == 1 else '(' + ', '.join(point) + ')'} : {formula}}}"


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
