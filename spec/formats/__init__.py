"""Class files, formulas and saved cases. The mathematics never imports this package."""

from limitcheck.spec.formats.class_files import class_data, load_class, parse_class
from limitcheck.spec.formats.codecs import Case, StoredClass, StoredFraction, StoredPoint
from limitcheck.spec.formats.matches import Match

__all__ = [
    "Case",
    "Match",
    "StoredClass",
    "StoredFraction",
    "StoredPoint",
    "class_data",
    "load_class",
    "parse_class",
]
