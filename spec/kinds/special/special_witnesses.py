"""Moved."""

from limitcheck.spec.kinds.witnesses import Holders as Holders
