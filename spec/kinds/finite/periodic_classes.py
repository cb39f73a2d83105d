"""Finite classes of eventually periodic sets."""

from collections.abc import Iterable
from math import lcm

from limitcheck.spec.generation.classes import FiniteClass
from limitcheck.spec.sets.periodic import NATURALS, PeriodicSet


def periodic_class(supports: Iterable[PeriodicSet]) -> FiniteClass:
    """The class of these sets on the natural numbers, named h0, h1, … by position."""
    sets = [NATURALS, *supports]
    threshold, modulus = max(s.threshold for s in sets), lcm(*(s.modulus for s in sets))
    universe, *members = (s.rewritten(threshold, modulus) for s in sets)
    return FiniteClass.of(universe, {f"h{i}": support for i, support in enumerate(members)})
