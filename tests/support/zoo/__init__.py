"""Wrong and right implementations of the suites, each an edit of the Python example."""

from support.zoo.right import RIGHT
from support.zoo.variants import Variant, caught_by
from support.zoo.wrong import WRONG

__all__ = ["RIGHT", "WRONG", "Variant", "caught_by"]
