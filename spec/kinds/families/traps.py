"""Traps: certificates that a class cannot be generated in the limit. Set arithmetic checks them.

A trap names a *host*, which is a family at one value of its parameters, and *decoys*, which are a
family at the values a, a + v, a + 2v, …. The *bait* is the host's required points, with those that
infinitely many decoys require. Each decoy requires only finitely many points of the bait, so a
generator must leave the bait to be right about a decoy, and the host can then do without that
output. docs/theory.md has the proof.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import islpy as isl

from limitcheck.spec.generation.classes import Hypothesis, HypothesisClass
from limitcheck.spec.judgements import Math, Sentence
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.kinds.intervals import families_inside
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.logic.solving import Vector, singleton, with_infinite_image
from limitcheck.spec.sets.languages import Point
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.spec.sizes import INF, Size


@dataclass(frozen=True)
class Trap:
    """The host is the family `host` at `values`. Decoy k is `decoys` at `start` + k·`step`."""

    host: str
    values: tuple[int, ...]
    decoys: str
    start: tuple[int, ...]
    step: tuple[int, ...]
    kind: Literal["trap"] = "trap"

    def certify(self, hypotheses: HypothesisClass) -> "CheckedTrap":
        """The trap with its sets worked out. Raises `InvalidWitness` if it is no trap."""
        host = _family(hypotheses, self.host, self.values)
        decoys = _family(hypotheses, self.decoys, self.start, self.step)
        moves = ", ".join(f"{a} {v:+d}*k" for a, v in zip(self.start, self.step, strict=True))
        ray = isl.Map(f"{{ [k] -> [{moves}] : k >= 0 }}")
        if not singleton(self.values).is_subset(host.allowed):
            raise InvalidWitness("the parameters of the host are out of range")
        if not ray.range().is_subset(decoys.allowed):
            raise InvalidWitness("the parameters of some decoy are out of range")

        least, most = host.extremes(self.values)
        required = ray.apply_range(decoys.required)
        barred = ray.apply_range(decoys.absent(decoys.possible))
        bait = least | _infinitely_often(required)
        if not with_infinite_image(required.intersect_range(bait.points)).is_empty():
            raise InvalidWitness("some decoy requires infinitely many points of the bait")
        shown = bait | PresburgerSet(required.range())
        if not (shown - most).is_finite():
            raise InvalidWitness("the decoys require infinitely many points that the host lacks")
        decoy_noise = shown & _infinitely_often(barred)
        return CheckedTrap(self, host, decoys, required, barred, bait, shown - most, decoy_noise)


@dataclass(frozen=True, eq=False)
class CheckedTrap:
    """A valid trap, with what an adversary needs to play it.

    The adversary shows only points of the bait and of the decoys' supports, and bans only unseen
    points outside the bait. A decoy is known by its number k.
    """

    trap: Trap
    host: Family
    decoys: Family
    _required: isl.Map
    _barred: isl.Map
    bait: PresburgerSet
    host_noise: PresburgerSet
    """The finitely many points that may be shown although no member of the host has them."""
    decoy_noise: PresburgerSet
    """The points that may be shown although infinitely many decoys cannot have them."""

    @cached_property
    def noise(self) -> Size:
        """The least known noise level at which this trap works, where 0 refutes Definition A.3.

        With `INF`, each stream has finite noise but no level bounds them all, so the trap refutes
        only Definition 2.7, as every trap does.
        """
        return max(self.host_noise.size(), self.decoy_noise.size())

    def fitting(
        self, shown: Iterable[Point], banned: Iterable[Point], among: PresburgerSet | None = None
    ) -> PresburgerSet:
        """The decoys, of all or `among` some, that require no banned point and fit those shown.

        One fits if it can hold all of them but `decoy_noise`. Every late decoy qualifies.
        """
        wanted = self.bait.of(shown) - self.decoy_noise
        unfit = self._barred.intersect_range(wanted.points).domain()
        spoilt = self._required.intersect_range(self.bait.of(banned).points).domain()
        numbers = self._required.domain() if among is None else among.points
        left = numbers.subtract(unfit).subtract(spoilt).coalesce()
        if left.is_empty():
            raise InvalidWitness(
                "a point of the bait was banned, or one outside the trap was shown"
            )
        return PresburgerSet(left)

    def support(self, decoy: int) -> PresburgerSet:
        """The points that a decoy requires. Only finitely many of them lie in the bait."""
        return self.decoys.extremes(self._values(decoy))[0]

    def target(self, shown: Collection[Point], decoy: int | None = None) -> Hypothesis:
        """The least member of the host, or of this decoy, that has all it can of the points shown.

        Those that it lacks are the noise of the stream, and number at most `noise`.
        """
        family = self.host if decoy is None else self.decoys
        values = self.trap.values if decoy is None else self._values(decoy)
        least, most = family.extremes(values)
        optional = most - least
        return family.member(
            family.named(values, (point for point in dict.fromkeys(shown) if point in optional))
        )

    def _values(self, decoy: int) -> Vector:
        return tuple(a + decoy * v for a, v in zip(self.trap.start, self.trap.step, strict=True))

    def explanation(self) -> tuple[str, ...]:
        """Why no generator succeeds, in sentences that name the host and the decoys."""
        host = self.host.named(self.trap.values)
        decoys = ", ".join(str(self.decoys.named(self._values(k))) for k in range(3))
        return (
            f"There is a trap, with the decoys {decoys}, … and the host {host}. An adversary "
            "imitates one decoy after another while it enumerates a member of the host, and every "
            "generator errs infinitely often.",
            Sentence(
                "The adversary shows ever more of the set ",
                Math(str(self.bait)),
                ", its bait, and in between shows the points of a late decoy, which requires only "
                "finitely many of the bait.",
            ),
            "A generator that stays in the bait is wrong about that decoy for ever. Each time that "
            "it leaves, the adversary resolves never to show its output, so it is wrong infinitely "
            "often about a member of the host (our theorem; see noisy/trap-theorem/lean).",
            f"In this game {self.cost()}.",
        )

    def cost(self) -> str:
        """The noise that the trap needs, as a clause."""
        if self.noise == 0:
            return "no example is noisy"
        if self.noise is INF:
            return "each stream has finite noise, but later decoys need ever more"
        costs = [
            f"{points} for {whom}"
            for points, whom in ((self.host_noise, "the host"), (self.decoy_noise, "a decoy"))
            if not points.is_empty()
        ]
        return f"the noisy examples are among {', and '.join(costs)}"


def _infinitely_often(by_decoy: isl.Map) -> PresburgerSet:
    """The points that are related to infinitely many decoys."""
    return PresburgerSet(with_infinite_image(by_decoy.reverse()))


def _family(hypotheses: HypothesisClass, name: str, *values: Vector) -> Family:
    """The family of this name, provided that the class has every set between its extremes."""
    inside = families_inside(hypotheses)
    families = () if inside is None else inside.families
    family = next((family for family in families if family.name == name), None)
    if family is None or family.demands:
        raise InvalidWitness(f"the class has no whole family called {name!r}")
    if any(len(vector) != len(family.parameters) for vector in values):
        raise InvalidWitness(f"the family {name!r} has {len(family.parameters)} parameters")
    return family
