"""Hypothesis strategies for the objects of the spec. They are hard on purpose, and shrink well."""

from limitcheck.strategies.drawn_families import family_classes, uncountable_classes
from limitcheck.strategies.drawn_finite_classes import (
    Planted,
    finite_classes,
    planted_classes,
    targets,
)
from limitcheck.strategies.drawn_regular import regular_classes
from limitcheck.strategies.drawn_streams import noisy_streams, scenarios

__all__ = [
    "Planted",
    "family_classes",
    "finite_classes",
    "noisy_streams",
    "planted_classes",
    "regular_classes",
    "scenarios",
    "targets",
    "uncountable_classes",
]
