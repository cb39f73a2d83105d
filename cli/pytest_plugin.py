"""Lets pytest collect claims: each `Claim` at the top level of a collected module is a test.

It imports nothing of limitcheck until a claim exists, to cost other projects' test runs nothing.
"""

import sys
from typing import Any

import pytest

_COLLECTED = pytest.StashKey[set[int]]()


class ClaimItem(pytest.Item):
    """Passes if the claim gets its expected verdict and every control is refuted."""

    def __init__(self, *, claim: Any, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.claim = claim

    def runtest(self) -> None:
        report = self.claim.verify()
        if not report.as_expected:
            from limitcheck.questions.verification import Verification

            pytest.fail(str(Verification([report], kind="show")), pytrace=False)

    def reportinfo(self) -> tuple[Any, int, str]:
        """A claim has no line of its own, but pytest needs one to report a skip."""
        return self.path, 0, self.name


def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> list[ClaimItem] | None:
    module = sys.modules.get("limitcheck.checkers.claims.claim")
    if module is None:
        return None
    if not (claims := module.claims_in(obj)):
        return None
    collected = collector.stash.setdefault(_COLLECTED, set())  # a claim may be named and listed
    fresh = {id(claim): claim for claim in claims if id(claim) not in collected}
    collected.update(fresh)
    return [ClaimItem.from_parent(collector, name=c.id, claim=c) for c in fresh.values()]
