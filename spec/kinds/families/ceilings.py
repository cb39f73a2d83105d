"""Small upper bounds on NC_n of a class of families, from the definition and by set arithmetic.

Every subset of a witness is one, so NC_n ≤ d says that no d + 1 points are a witness. For a fixed d
that is a statement of Presburger arithmetic. Its cost grows so fast that only small d are tried.
"""

from functools import reduce
from itertools import combinations, pairwise

import islpy as isl

from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds import stand_in
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.solving import simplified

MOST_COORDINATES = 8
"""The most integers that the d + 1 points may have together."""


def is_ceiling(hypotheses: HypothesisClass, noise: int, bound: int) -> bool:
    """Whether NC_n is shown to be at most `bound`. False also if that is too costly."""
    families = stand_in(hypotheses)
    if families is None or (bound + 1) * families.universe.dimensions > MOST_COORDINATES:
        return False
    return bool(_witnesses(families, noise, bound + 1).is_empty())


def _witnesses(hypotheses: FamilyClass, noise: int, count: int) -> isl.Set:
    """The increasing tuples of `count` points whose closure is finite and not ⊥."""
    space = hypotheses.universe.points
    width = hypotheses.universe.dimensions
    tuples = reduce(isl.Set.flat_product, [space] * count)
    names = [f"x{axis}" for axis in range(count * width)]
    points = [
        isl.Map(f"{{ [{', '.join(names)}] -> [{', '.join(names[start : start + width])}] }}")
        for start in range(0, len(names), width)
    ]
    for earlier, later in pairwise(points):
        ordered = earlier.apply_range(space.lex_lt_set(space)).intersect(later)
        tuples = tuples.intersect(ordered.domain()).coalesce()

    closures = isl.Map.from_domain_and_range(tuples, space)
    inhabited = tuples.subtract(tuples)
    for family in hypotheses.families:
        members = family.stand_in()
        absent = isl.Map.from_domain_and_range(members.domain(), space).subtract(members).coalesce()
        missed = [point.apply_range(absent.reverse()) for point in points]
        consistent = isl.Map.from_domain_and_range(tuples, members.domain())
        for too_many in combinations(missed, min(noise, count) + 1):
            consistent = simplified(consistent.subtract(reduce(isl.Map.intersect, too_many)))
        inhabited = inhabited.union(consistent.domain())
        closures = simplified(closures.subtract(simplified(consistent.apply_range(absent))))
    return inhabited.subtract(solving.with_infinite_image(closures))
