"""Hypothesis strategies for the objects of the spec. They are hard on purpose, and shrink well."""

from limitcheck.spec.generation.streams import Scenario
from limitcheck.strategies.classes import Planted, finite_classes, planted_classes, targets
from limitcheck.strategies.streams import noisy_streams, scenarios

__all__ = [
    "Planted",
    "Scenario",
    "finite_classes",
    "noisy_streams",
    "planted_classes",
    "scenarios",
    "targets",
]
