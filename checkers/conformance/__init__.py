"""Testing other implementations against the papers' guarantees: see docs/conformance.md."""

from limitcheck.checkers.conformance.asserting import assert_conforms

__all__ = ["assert_conforms"]
