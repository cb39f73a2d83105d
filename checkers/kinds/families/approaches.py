"""Finding the sieges that pit one family, the decoys, against another, the host.

A siege is a sequence of decoys whose members look more and more like a member of the host, so that
a generator cannot tell in time which of them is its target. The parameters of the decoys go to
infinity, and only finitely many cones of directions behave differently. An `Approach` holds all the
sieges for one pair of families and one cone.

Write L and E for the required and the possible points of a family, p for the values of a host and
q for those of a decoy. As q runs off, L_q and E_q tend to limits L∞ and E∞, and the bait is
L_p ∪ L∞. Each condition here is a set of pairs (p, q), and a siege is a ray of q inside it.
docs/theory.md proves that no other sieges need be tried.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import count, takewhile
from math import gcd, lcm
from typing import TypeAlias

import islpy as isl

from limitcheck.checkers.kinds.families.asymptotics import Piece, cones, pieces_of
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.families.traps import CheckedTrap, Trap
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.logic.solving import (
    Vector,
    ranking,
    simplified,
    singleton,
    vectors,
    with_infinite_image,
)

_SHORT_STEPS = 12
"""A trap's step is shortened to at most this multiple of the shortest in its direction."""


@dataclass(frozen=True)
class Limit:
    """L∞ and E∞ for each q, which are the same for all directions in the cone."""

    decoys: Family
    cone: isl.Set
    required: isl.Map
    possible: isl.Map
    period: int


def limits_of(decoys: Family) -> Iterator[Limit]:
    """The limits of a family, one for each cone of directions in which its values can run off."""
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
            yield Limit(decoys, cone, *limits, period)


Rays: TypeAlias = list[tuple[isl.Set, Vector]]
"""Convex sets of values, each with a step that leads from any of its points to another."""


def _rays(values: isl.Set, cone: isl.Set) -> Rays:
    """The convex parts of the set that hold a ray in the cone from each point, with its step."""
    found = []
    for piece in pieces_of(values.coalesce(), cone.dim(isl.dim_type.set)):
        if direction := next(vectors(piece.directions(cone)), None):
            step = tuple(piece.period * v for v in direction)
            found.append((isl.Set.from_basic_set(piece.points), step))
    return found


def _starts(rays: Rays) -> isl.Set:
    return reduce(isl.Set.union, (starts for starts, _ in rays))


def less_noise(noise: Size | None, other: Size | None) -> bool:
    """Whether this is less noise than that, where None is more than any."""
    return noise is not None and (other is None or noise < other)


def approach_of(host: Family, limit: Limit) -> Iterator["Approach"]:
    """The sieges of this host by decoys with this limit, unless there is none."""
    base, most = (_of_host(held, limit.decoys) for held in (host.required, host.possible))
    decoy, eventual = (_of_decoy(host, held) for held in (limit.decoys.required, limit.required))
    bait = simplified(base.union(eventual))
    beyond = simplified(decoy.subtract(bait))
    host_noise = simplified(eventual.subtract(most))
    pairs = (
        with_infinite_image(beyond)
        .subtract(beyond.subtract(most).domain())
        .subtract(with_infinite_image(host_noise))
    )
    if rays := _rays(pairs, limit.cone):
        room = _of_decoy(host, limit.possible)
        decoy_noise = simplified(base.subtract(room))
        unbounded = beyond.subtract(room).domain().union(with_infinite_image(decoy_noise))
        yield Approach(host, limit, _starts(rays), bait, (host_noise, decoy_noise), unbounded)


@dataclass(frozen=True)
class Approach:
    """The sieges of one host family by decoys with one limit. Each map relates (p, q) to points."""

    host: Family
    limit: Limit
    pairs: isl.Set
    """Those at which the decoy requires infinitely many points beyond the bait, the host may hold
    them all, and it may hold all but finitely many of the bait."""
    bait: isl.Map
    noises: tuple[isl.Map, isl.Map]
    """The points of the bait that the host cannot hold, and those that late decoys cannot."""
    unbounded: isl.Set
    """The pairs at which later decoys need ever more noise."""

    def traps(self, hypotheses: HypothesisClass, below: Size | None) -> Iterator[CheckedTrap]:
        """Traps that need ever less noise, all less than `below`."""
        if self.host.demands or self.limit.decoys.demands:
            return  # The class lacks some of the members that a trap would use.
        shared = _of_decoy(self.host, self.limit.decoys.required).intersect(self.bait)
        for _, rays in self._cheaper(self.pairs.subtract(with_infinite_image(shared)), below):
            if less_noise((trap := self._trap(rays, hypotheses)).noise, below):
                below = trap.noise
                yield trap

    def open_sieges(
        self, plays: Mapping[str, isl.Map], below: Size | None
    ) -> Iterator[tuple[Size, Rays]]:
        """The sieges that are open for these play sets, with ever lower bounds on their noise."""
        ours = _of_host(plays[self.host.name], self.limit.decoys)
        theirs = _of_decoy(self.host, plays[self.limit.decoys.name])
        apart = map(with_infinite_image, (theirs.subtract(self.bait), ours.subtract(theirs)))
        yield from self._cheaper(reduce(isl.Set.intersect, apart, self.pairs), below)

    def narrowed(self, plays: isl.Map, rays: Rays) -> Iterator[isl.Map]:
        """The decoys' play sets, cut down to the baits of these sieges wherever they stay infinite.

        A decoy heeds only hosts whose parameters are no larger than its own. That leaves out just
        finitely many decoys of each siege. Nothing is yielded if no play set changes.
        """
        counts = len(self.host.parameters), len(self.limit.decoys.parameters)
        norms = [ranking(n).project_out(isl.dim_type.out, 1, n) for n in counts]
        heeded = _starts(rays).intersect(norms[0].lex_le_map(norms[1]).wrap().flatten())
        lost = _of_decoy(self.host, plays).intersect_domain(heeded).subtract(self.bait)
        lost = lost.project_out(isl.dim_type.in_, 0, counts[0])
        lost = lost.intersect_domain(with_infinite_image(plays.subtract(lost)))
        if not lost.is_empty():
            yield simplified(plays.subtract(lost))

    def _cheaper(self, pairs: isl.Set, below: Size | None) -> Iterator[tuple[Size, Rays]]:
        """Rays among the pairs, with bounds on their noise. The last is the least of all."""
        if below is None and (rays := _rays(pairs, self.limit.cone)):
            yield INF, rays
        if rays := _rays(pairs.subtract(self.unbounded), self.limit.cone):
            if below is None or below is INF:
                yield INF, rays
            yield from _least_noisy(rays, self.noises, below)

    def _trap(self, rays: Rays, hypotheses: HypothesisClass) -> CheckedTrap:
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


def _of_host(relation: isl.Map, decoys: Family) -> isl.Map:
    """A relation on p, as one on (p, q)."""
    return relation.flat_domain_product(isl.Map.from_domain_and_range(decoys.allowed, decoys.space))


def _of_decoy(host: Family, relation: isl.Map) -> isl.Map:
    """A relation on q, as one on (p, q)."""
    return isl.Map.from_domain_and_range(host.allowed, host.space).flat_domain_product(relation)


def _least_noisy(
    rays: Rays, noises: Sequence[isl.Map], best: Size | None
) -> Iterator[tuple[Size, Rays]]:
    """The least i at which some rays have at most i points of each noise, if it is below `best`.

    Each round takes the first point from each set of noise, so the empty ones had at most i.
    """
    starts = _starts(rays)
    left = [noise.intersect_domain(starts) for noise in noises]
    later = isl.Map.lex_lt(left[0].range().get_space())
    for level in takewhile(lambda level: less_noise(level, best), count()):
        noisy = reduce(isl.Set.union, (noise.domain() for noise in left))
        quiet = [(starts.subtract(noisy), step) for starts, step in rays]
        if quiet := [(starts, step) for starts, step in quiet if not starts.is_empty()]:
            yield level, quiet
            return
        left = [simplified(noise.intersect(noise.apply_range(later))) for noise in left]
