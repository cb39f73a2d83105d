"""Moved."""

from limitcheck.spec.kinds.finite.regions import RegionCounts as RegionCounts
