"""The Noisy Closure dimension NC_n (Definition 3.2), and C = NC_0 (Definition B.1).

NC_n is the size of the largest witness: a sample whose closure at noise n is finite and not ⊥.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, product
from typing import Protocol

from limitcheck.spec.counts import natural
from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.generation.closure import is_witness
from limitcheck.spec.generation.regions import venn_regions
from limitcheck.spec.generation.witnesses import ListedPoints, MinimalSubfamily, Witness
from limitcheck.spec.sizes import INF, Size


@dataclass(frozen=True)
class Bounds:
    """What is known of NC_n: the witness shows `lower`, and `upper` rests on `assumes`."""

    lower: Size = 0
    upper: Size = INF
    witness: Witness | None = None
    assumes: tuple[str, ...] = ()

    @property
    def value(self) -> Size | None:
        """NC_n, or None while the bounds differ."""
        return self.lower if self.lower == self.upper else None

    def __str__(self) -> str:
        if self.value is not None:
            return str(self.value)
        upper = "" if self.upper is INF else f", at most {self.upper}"
        return f"unknown (at least {self.lower}{upper})"


class Dimension(Protocol):
    """A way to compute NC_n. It yields improving bounds, so a stopped search has an answer."""

    def __call__(self, hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]: ...


class Unsettled(Exception):
    """An exact value was needed, and the search ended with bounds that differ."""


def settle(dimension: Dimension, hypotheses: HypothesisClass, noise: int) -> Bounds:
    """Run a search to its end, where the bounds must meet. Raises `Unsettled` otherwise."""
    noise = natural(noise, "a noise level")
    bounds = deque(chain([Bounds()], dimension(hypotheses, noise)), maxlen=1).pop()
    if bounds.value is None:
        raise Unsettled(f"NC_{noise} is only known to lie in [{bounds.lower}, {bounds.upper}]")
    return bounds


def brute_force(hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]:
    """NC_n of a small finite class from the raw definition, by trying samples.

    Points of one Venn region are interchangeable, so a sample is a count per region. A witness
    takes at most n points of an infinite region, since some consistent hypothesis lacks them all.
    """
    choices = []
    for region in venn_regions(_finite(hypotheses)):
        size = region.points.size()
        points = region.points.first(noise if size is INF else size)
        choices.append([points[:taken] for taken in range(len(points) + 1)])
    best = Bounds()
    for parts in product(*choices):
        sample = tuple(chain.from_iterable(parts))
        if len(sample) > best.lower and is_witness(hypotheses, sample, noise):
            best = Bounds(len(sample), INF, ListedPoints(sample))
            yield best
    yield Bounds(best.lower, best.lower, best.witness)


def minimal_subfamilies(hypotheses: FiniteClass) -> list[MinimalSubfamily]:
    """The inclusion-minimal V ⊆ H with a finite intersection, by trying all subsets."""
    names = [h.name for h in hypotheses.members]
    found: list[MinimalSubfamily] = []
    for size in range(2, len(names) + 1):
        for subset in combinations(names, size):
            minimal = not any(set(smaller.members) <= set(subset) for smaller in found)
            if minimal and hypotheses.only(subset).core().is_finite():
                found.append(MinimalSubfamily(subset))
    return found


def closed_form(hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]:
    """NC_n of a finite class is the largest |∩V| + n·|V| over its minimal subfamilies V, or 0."""
    best = Bounds(0, 0)
    for subfamily in minimal_subfamilies(_finite(hypotheses)):
        size = subfamily.certify(hypotheses, noise)
        if size > best.lower:
            best = Bounds(size, size, subfamily)
    yield best


def _finite(hypotheses: HypothesisClass) -> FiniteClass:
    if (finite := hypotheses.listed()) is None:
        raise InputError("this way of computing NC_n needs a finite class")
    return finite
