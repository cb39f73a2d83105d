"""What every suite is made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Generic, TypeVar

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
    builders: Sequence[Callable[[Random], C]]
    """Each generates cases on one kind of boundary. They take turns, so no seed leaves one out."""
    expected: Callable[[C], Message]
    """What a project without limitcheck needs, beside the case, in order to judge an answer."""
    cost: int = 1
    """How many draws one generated case counts for."""
    spare: float = 1 / 2
    """The share of its cases that a program may leave unjudged, and still pass."""
    lengthened: Callable[[C, float], C] = lambda case, factor: case
    """Multiplies the length of a game, in a suite whose games can end unsettled."""

    def id(self, fixed: Fixed[C] | None = None) -> str:
        """The id of a fixed case, or the one that all drawn cases share."""
        return f"{self.name}/{fixed.name if fixed else 'drawn'}"

    def draw(self, count: int, seed: int) -> Iterator[C]:
        """Distinct generated cases. A larger count gives the same ones, and then more."""
        random, seen = Random(f"{self.name} {seed}"), set[C]()
        for build in islice(cycle(self.builders), -(-count // self.cost)):
            if (case := build(random)) not in seen:
                seen.add(case)
                yield case


def magnitude(random: Random, least: int, most: int) -> int:
    """A number in the range, often just past a power of 2 or 10, where a cap or a width ends."""
    edges = [base**k + 1 for base in (2, 10) for k in range(most.bit_length())]
    near = [edge for edge in edges if least <= edge <= most]
    return random.choice([random.randint(least, most), random.choice([most, *near])])
