"""The Noisy Closure dimension NC_n (Definition 3.2), and C = NC_0 (Definition B.1).

NC_n is the size of the largest witness: a sample whose closure at noise n is finite and not ⊥.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Protocol

from limitcheck.spec.counts import natural
from limitcheck.spec.errors import Unsettled as Unsettled
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.sizes import INF, Size

if TYPE_CHECKING:
    from limitcheck.spec.kinds.witnesses import Witness


@dataclass(frozen=True)
class Bounds:
    """What is known of NC_n: the witness shows `lower`, and `upper` rests on `assumes`."""

    lower: Size = 0
    upper: Size = INF
    witness: "Witness | None" = None
    assumes: tuple[str, ...] = ()

    @property
    def value(self) -> Size | None:
        """NC_n, or None while the bounds differ."""
        return self.lower if self.lower == self.upper else None

    def __str__(self) -> str:
        if self.value is not None:
            return str(self.value)
        upper = "" if self.upper is INF else f", at most {self.upper}"
        return f"unknown (at least {self.lower}{upper})"


class Dimension(Protocol):
    """A way to compute NC_n. It yields improving bounds, so a stopped search has an answer."""

    def __call__(self, hypotheses: HypothesisClass, noise: int, /) -> Iterator[Bounds]: ...


def settle(dimension: Dimension, hypotheses: HypothesisClass, noise: int) -> Bounds:
    """Run a search to its end, where the bounds must meet. Raises `Unsettled` otherwise."""
    noise = natural(noise, "a noise level")
    bounds = deque(chain([Bounds()], dimension(hypotheses, noise)), maxlen=1).pop()
    if bounds.value is None:
        raise Unsettled(f"NC_{noise} is only known to lie in [{bounds.lower}, {bounds.upper}]")
    return bounds
