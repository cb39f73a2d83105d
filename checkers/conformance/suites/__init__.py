"""The suites, by the names that a program gives in its hello."""

from typing import Any

from limitcheck.checkers.conformance.suites.closure_suite import SUITE as CLOSURE
from limitcheck.checkers.conformance.suites.dimension_suite import SUITE as DIMENSION
from limitcheck.checkers.conformance.suites.generator_suite import SUITE as GENERATOR
from limitcheck.checkers.conformance.suites.learner import SUITE as LEARNER
from limitcheck.checkers.conformance.suites.limit import LIMIT, NOISY_LIMIT
from limitcheck.checkers.conformance.suites.subsequence import SUITE as SUBSEQUENCE
from limitcheck.checkers.conformance.suites.suite import Suite

_ALL: list[Suite[Any]] = [DIMENSION, CLOSURE, GENERATOR, SUBSEQUENCE, LEARNER, LIMIT, NOISY_LIMIT]
SUITES = {suite.name: suite for suite in _ALL}
