"""Hypothesis strategies for the objects of the spec. They are hard on purpose, and shrink well."""

from functools import partial
from typing import TYPE_CHECKING

from limitcheck.spec.exports import exported

if TYPE_CHECKING:
    from limitcheck.strategies.drawn_families import family_classes, uncountable_classes
    from limitcheck.strategies.drawn_finite_classes import Planted
    from limitcheck.strategies.drawn_regular import regular_classes
    from limitcheck.strategies.from_draws import (
        finite_classes,
        noisy_streams,
        planted_classes,
        scenarios,
        targets,
    )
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

_HOMES = {
    ".drawn_families": "family_classes uncountable_classes",
    ".drawn_finite_classes": "Planted",
    ".drawn_regular": "regular_classes",
    ".from_draws": "finite_classes noisy_streams planted_classes scenarios targets",
    ".moves_board": "Reach",
}
"""These names are imported on first use, so that a seeded adversary does not load Hypothesis."""

if not TYPE_CHECKING:
    __getattr__ = partial(exported, __name__, _HOMES)
