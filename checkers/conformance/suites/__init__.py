"""The suites, by the names that a program gives in its hello."""

from typing import Any

from limitcheck.checkers.conformance.suites import (
    closure,
    dimension,
    generator,
    learner,
    subsequence,
)
from limitcheck.checkers.conformance.suites.suite import Suite

SUITES: dict[str, Suite[Any]] = {
    module.SUITE.name: module.SUITE
    for module in (dimension, closure, generator, subsequence, learner)
}
