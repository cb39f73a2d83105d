"""Class files, formulas and saved cases. The mathematics never imports this package."""

from limitcheck.spec.formats.class_files import class_data, load_class, parse_class
from limitcheck.spec.formats.codecs import Case, StoredClass, StoredFraction, StoredPoint

__all__ = [
    "Case",
    "StoredClass",
    "StoredFraction",
    "StoredPoint",
    "class_data",
    "load_class",
    "parse_class",
]
