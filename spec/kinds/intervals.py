"""How a class relates to families of intervals, about which most can be computed.

An interval is all the sets between a base and that base with its optional points, and a family has
one for each value of its parameters. Each function gives None unless the kind registers an answer.
"""

from functools import singledispatch
from typing import TYPE_CHECKING

from limitcheck.spec.generation.classes import HypothesisClass

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.family_classes import FamilyClass


@singledispatch
def families_of(hypotheses: HypothesisClass) -> "FamilyClass | None":
    """Families with exactly the members of the class, if it is given by such families."""
    return None


@singledispatch
def families_inside(hypotheses: HypothesisClass) -> "FamilyClass | None":
    """Families all of whose members are in the class. What fails for them fails for the class."""
    return families_of(hypotheses)


@singledispatch
def families_around(hypotheses: HypothesisClass) -> "FamilyClass | None":
    """Families that hold every member of the class. What holds for them holds for the class."""
    return families_of(hypotheses)


@singledispatch
def stand_in(hypotheses: HypothesisClass) -> "FamilyClass | None":
    """Families that give every sample the same closure as the class does, and so the same NC_n.

    They say nothing of the size of the class, nor of a notion that NC_n does not characterise.
    """
    return families_of(hypotheses)
