"""The suites, by the names that a program gives in its hello."""

from typing import Any

from limitcheck.checkers.conformance.suites.closure import SUITE as CLOSURE
from limitcheck.checkers.conformance.suites.dimension import SUITE as DIMENSION
from limitcheck.checkers.conformance.suites.generator import SUITE as GENERATOR
from limitcheck.checkers.conformance.suites.learner import SUITE as LEARNER
from limitcheck.checkers.conformance.suites.limit import LIMIT, NOISY_LIMIT
from limitcheck.checkers.conformance.suites.subsequence import SUITE as SUBSEQUENCE
from limitcheck.checkers.conformance.suites.suite import Suite

_ALL: list[Suite[Any]] = [DIMENSION, CLOSURE, GENERATOR, SUBSEQUENCE, LEARNER, LIMIT, NOISY_LIMIT]
SUITES = {suite.name: suite for suite in _ALL}
