"""Moved."""

from limitcheck.spec.kinds.families.family_classes import as_families as as_families
