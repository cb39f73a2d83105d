"""What every suite is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from hypothesis.strategies import SearchStrategy

from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.checkers.conformance.messages import Message
from limitcheck.checkers.conformance.sessions import Session
from limitcheck.spec import Judgement, Step

C = TypeVar("C", bound=Message)

UNKNOWN_FIELD = {"comment": "a reader ignores the fields that it does not know"}


@dataclass(frozen=True)
class Fixed(Generic[C]):
    """A case with a stable name, the result that it comes from, and the mistake that it catches."""

    name: str
    source: str
    catches: str
    case: C


@dataclass(frozen=True, eq=False)
class Suite(Generic[C]):
    """`attempt` plays a case and judges it. If that is a violation, its last step is the reason.

    It depends on nothing but the case and the answers, so recorded answers can be judged again.
    """

    name: str
    guarantee: str
    case: type[C]
    attempt: Callable[[C, Session], Judgement]
    describe: Callable[[C], tuple[Step, ...]]
    fixed: Callable[[], Sequence[Fixed[C]]]
    drawn: SearchStrategy[C]
    expected: Callable[[C], Message]
    """What a project without limitcheck needs, beside the case, in order to judge an answer."""

    def id(self, fixed: Fixed[C] | None = None) -> str:
        """The id of a fixed case, or the one that all drawn cases share."""
        return f"{self.name}/{fixed.name if fixed else 'drawn'}"


@lru_cache(maxsize=8)
def draw(suite: Suite[C], count: int, seed: int) -> Sequence[C]:
    """Distinct cases, all drawn before any is played, so that no program can disturb Hypothesis."""
    cases: dict[C, None] = {}

    def keep(case: C) -> bool:
        cases[case] = None
        return False

    if count:
        find_failure(suite.drawn, keep, examples=count, seed=seed)
    return tuple(cases)
