"""NC_n of a small finite class in two slow and obvious ways, which judge the engines."""

from collections.abc import Iterator
from itertools import chain, combinations, product

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.generation.closure import is_witness
from limitcheck.spec.generation.dimension import Bounds
from limitcheck.spec.kinds.finite.regions import venn_regions
from limitcheck.spec.kinds.witnesses import ListedPoints, MinimalSubfamily
from limitcheck.spec.sizes import INF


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
