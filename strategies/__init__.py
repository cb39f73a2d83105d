"""Hypothesis strategies for the objects of the spec. They are hard on purpose, and shrink well."""

from limitcheck.strategies.drawn_families import family_classes, uncountable_classes
from limitcheck.strategies.drawn_finite_classes import Planted, finite_classes, planted_classes
from limitcheck.strategies.drawn_regular import regular_classes
from limitcheck.strategies.drawn_streams import noisy_streams, scenarios, targets
from limitcheck.strategies.moves_board import Reach

__all__ = [
    "Planted",
    "Reach",
    "family_classes",
    "finite_classes",
    "noisy_streams",
    "planted_classes",
    "regular_classes",
    "scenarios",
    "targets",
    "uncountable_classes",
]
