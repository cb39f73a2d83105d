"""The search for traps, and for the open sieges without which a class is generatable in the limit.

Write L and E for the required and the possible points of a family, p for the values of a host and
q for those of a decoy. As q runs off in some direction, L_q and E_q tend to limits L∞ and E∞, and
the bait is M = L_p ∪ L∞. Each condition below is a set of pairs (p, q), and a siege is a ray of q
inside it. docs/traps.md proves that these rays are all that need be tried.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count, product, takewhile
from math import gcd, lcm
from typing import TypeVar

import islpy as isl

from limitcheck.checkers.kinds.families.asymptotics import Piece, cones, pieces_of
from limitcheck.checkers.kinds.families.sets import STEPS_PER_SECOND, OutOfSteps, limited
from limitcheck.checkers.runner.deadlines import Deadline, current_deadline
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.generation.witnesses import InvalidWitness
from limitcheck.spec.kinds import families_inside, families_of
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.families.traps import CheckedTrap, Trap
from limitcheck.spec.sets.presburger import (
    Vector,
    simplified,
    singleton,
    vectors,
    with_infinite_image,
)

T = TypeVar("T")

_SECONDS = 30.0
"""How long the search may take where no command has set a deadline."""

_SHORT_STEPS = 12
"""A trap's step is shortened to at most this multiple of the shortest in its direction."""


@dataclass(frozen=True)
class Sieges:
    """What the search has found. A noise of `INF` is finite in each stream, but has no bound."""

    trap: CheckedTrap | None = None
    """The trap that needs least noise, among those found."""

    least_noise: Size | None = None
    """The least noise that an open siege needs, among those found. It is least if `complete`."""

    complete: bool = False
    """Whether no siege can be left that needs less noise than those found."""

    @property
    def noise(self) -> Size | None:
        """The noise that the trap needs, if there is one."""
        return None if self.trap is None else self.trap.noise


def find_trap(hypotheses: HypothesisClass) -> CheckedTrap | None:
    """The trap that needs least noise, of those that are found before the deadline."""
    *_, last = search_sieges(hypotheses)
    return last.trap


def search_sieges(
    hypotheses: HypothesisClass, deadline: Deadline | None = None
) -> Iterator[Sieges]:
    """Ever better findings. They are never complete for a class that is no union of families."""
    inside = families_inside(hypotheses)
    families = () if inside is None else inside.families
    hosts = [family for family in families if family.has_options]
    deadline = deadline or current_deadline(_SECONDS)
    found, complete = Sieges(), families_of(hypotheses) is not None

    def attempt(work: Iterator[T]) -> list[T]:
        """What the work yields in a third of the time left, so that other work gets its turn."""
        nonlocal complete
        items: list[T] = []
        seconds = deadline.remaining()
        steps = int((_SECONDS if seconds is None else seconds) * STEPS_PER_SECOND / 3)
        try:
            limited(max(steps, 1), lambda: items.extend(work))
        except OutOfSteps:
            complete = False
        return items

    yield found
    for decoys in (family for family in families if hosts and family.parameters):
        for limit, host in product(attempt(_limits(decoys)), hosts):
            *_, found = found, *attempt(_Pairs(host, limit).improve(found, hypotheses))
            yield found
            if found.noise == 0:
                yield replace(found, least_noise=0, complete=True)
                return
    yield replace(found, complete=complete)


@dataclass(frozen=True)
class _Limit:
    """L∞ and E∞ for each q, which are the same for all directions in the cone."""

    decoys: Family
    cone: isl.Set
    required: isl.Map
    possible: isl.Map
    period: int


def _limits(decoys: Family) -> Iterator[_Limit]:
    moving, dimensions = len(decoys.parameters), decoys.space.dim(isl.dim_type.set)
    required, possible = (
        pieces_of(relation.reverse().wrap().flatten(), moving)
        for relation in (decoys.required, decoys.possible)
    )
    period = lcm(*(piece.period for piece in (*required, *possible)))

    def eventual(pieces: Sequence[Piece], direction: Vector) -> isl.Map:
        points = reduce(isl.Set.union, (piece.eventually(direction) for piece in pieces))
        relation = isl.Map.from_range(points).move_dims(
            isl.dim_type.in_, 0, isl.dim_type.out, dimensions, moving
        )
        return simplified(relation.intersect_domain(decoys.allowed))

    for cone in cones([*required, *possible], moving):
        direction = next(vectors(cone))
        if any(direction) and _rays(decoys.allowed, cone):
            limits = eventual(required, direction), eventual(possible, direction)
            yield _Limit(decoys, cone, *limits, period)


_Rays = list[tuple[isl.Set, Vector]]


def _rays(values: isl.Set, cone: isl.Set) -> _Rays:
    """The convex parts of the set that hold a ray in the cone from each point, with its step."""
    found = []
    for piece in pieces_of(values.coalesce(), cone.dim(isl.dim_type.set)):
        if direction := next(vectors(piece.directions(cone)), None):
            step = tuple(piece.period * v for v in direction)
            found.append((isl.Set.from_basic_set(piece.points), step))
    return found


def _starts(rays: _Rays) -> isl.Set:
    return reduce(isl.Set.union, (starts for starts, _ in rays))


def _below(noise: Size, best: Size | None) -> bool:
    return best is None or noise < best


@dataclass(frozen=True)
class _Pairs:
    """The pairs (p, q) of one host family and one limit. Each map here relates them to points."""

    host: Family
    limit: _Limit

    def improve(self, found: Sieges, hypotheses: HypothesisClass) -> Iterator[Sieges]:
        """The findings, each time that these pairs give a trap or a siege with less noise."""
        host, limit, decoys = self.host, self.limit, self.limit.decoys
        base, possible = self._of_host(host.required), self._of_host(host.possible)
        decoy, eventual = self._of_decoy(decoys.required), self._of_decoy(limit.required)
        bait = simplified(base.union(eventual))
        beyond = simplified(decoy.subtract(bait))
        host_noise = simplified(eventual.subtract(possible))
        sieges = (
            with_infinite_image(beyond)
            .subtract(beyond.subtract(possible).domain())
            .subtract(with_infinite_image(host_noise))
            .intersect(with_infinite_image(base.subtract(decoy)))
        )
        if not (rays := _rays(sieges, limit.cone)):
            return
        sieges = _starts(rays)
        room = self._of_decoy(limit.possible)
        decoy_noise = simplified(base.subtract(room))
        unbounded = beyond.subtract(room).domain().union(with_infinite_image(decoy_noise))
        traps = sieges.subtract(with_infinite_image(decoy.intersect(bait)))

        def ever_cheaper(pairs: isl.Set, best: Size | None) -> Iterator[tuple[Size, _Rays]]:
            """Rays among the pairs, with a bound on their noise. The last bound is the least."""
            if best is None and (rays := _rays(pairs, limit.cone)):
                yield INF, rays
            if rays := _rays(pairs.subtract(unbounded), limit.cone):
                if best in (None, INF):
                    yield INF, rays
                yield from _least_noisy(rays, [host_noise, decoy_noise], best)

        whole = not (host.demands or decoys.demands)  # a trap's members must all be in the class
        for _, rays in ever_cheaper(traps, found.noise) if whole else ():
            trap = self._trap(rays, hypotheses)
            if _below(trap.noise, found.noise):
                yield (found := replace(found, trap=trap))
        for noise, _ in ever_cheaper(sieges, found.least_noise):
            yield (found := replace(found, least_noise=noise))

    def _of_host(self, relation: isl.Map) -> isl.Map:
        return relation.flat_domain_product(_anything(self.limit.decoys))

    def _of_decoy(self, relation: isl.Map) -> isl.Map:
        return _anything(self.host).flat_domain_product(relation)

    def _trap(self, rays: _Rays, hypotheses: HypothesisClass) -> CheckedTrap:
        """The trap on the first of the rays, with as short a step as costs no more noise."""
        pair = next(vectors(_starts(rays)))
        step = next(step for starts, step in rays if singleton(pair).is_subset(starts))
        values, start = pair[: -len(step)], pair[-len(step) :]
        unit, length = tuple(v // gcd(*step) for v in step), gcd(*step) * self.limit.period

        def checked(times: int) -> CheckedTrap:
            step = tuple(times * v for v in unit)
            trap = Trap(self.host.name, values, self.limit.decoys.name, start, step)
            return trap.certify(hypotheses)

        try:
            trap = checked(length)
        except InvalidWitness as reason:
            raise InternalError(f"the search proposed a trap that is none: {reason}") from None
        for times in range(1, min(length, _SHORT_STEPS + 1)):
            with suppress(InvalidWitness):
                if length % times == 0 and (shorter := checked(times)).noise <= trap.noise:
                    return shorter
        return trap


def _anything(family: Family) -> isl.Map:
    return isl.Map.from_domain_and_range(family.allowed, family.space)


def _least_noisy(
    rays: _Rays, noises: Sequence[isl.Map], best: Size | None
) -> Iterator[tuple[Size, _Rays]]:
    """The least i at which some rays have at most i points of each noise, if it is below `best`.

    Each round takes the first point from each set of noise, so the empty ones had at most i.
    """
    starts = _starts(rays)
    left = [noise.intersect_domain(starts) for noise in noises]
    later = isl.Map.lex_lt(left[0].range().get_space())
    for level in takewhile(lambda level: _below(level, best), count()):
        noisy = reduce(isl.Set.union, (noise.domain() for noise in left))
        quiet = [(starts.subtract(noisy), step) for starts, step in rays]
        if quiet := [(starts, step) for starts, step in quiet if not starts.is_empty()]:
            yield level, quiet
            return
        left = [simplified(noise.intersect(noise.apply_range(later))) for noise in left]
