"""Moved."""

from limitcheck.spec.kinds.unions.class_unions import OfSide as OfSide
from limitcheck.spec.kinds.unions.class_unions import side_of as side_of
