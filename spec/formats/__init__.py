"""Class files, formulas and saved cases. The mathematics never imports this package."""

from functools import partial
from typing import TYPE_CHECKING

from limitcheck.spec.exports import exported
from limitcheck.spec.formats.class_files import class_data, load_class, parse_class
from limitcheck.spec.formats.codecs import Case, StoredClass, StoredFraction, StoredPoint
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.kinds import ClassFile, register_kind

if TYPE_CHECKING:
    from limitcheck.spec.formats.matches import Match
else:
    __getattr__ = partial(exported, __name__, {".matches": "Match"})

__all__ = [
    "Case",
    "ClassFile",
    "Match",
    "StoredClass",
    "StoredFraction",
    "StoredPoint",
    "class_data",
    "describe_class",
    "load_class",
    "parse_class",
    "register_kind",
]
