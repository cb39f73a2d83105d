"""The nine notions of generatability.

Each asks for one generator that is right from some threshold on. They differ in whether streams
may be noisy, in what the threshold counts, and in what it may depend on.
"""

from dataclasses import dataclass
from enum import Flag, auto
from typing import TYPE_CHECKING

from limitcheck.spec.generation.clocks import Clock
from limitcheck.spec.sizes import INF, Size

if TYPE_CHECKING:
    from limitcheck.spec.generation.guarantees import Guarantee


class Depends(Flag):
    """What a threshold may depend on, besides the class."""

    NOTHING = 0
    NOISE = auto()
    TARGET = auto()
    STREAM = auto()


@dataclass(frozen=True)
class Notion:
    """A definition of generatability. Where the threshold may depend on the stream, the stream
    must enumerate the target; elsewhere any stream counts."""

    id: str
    definition: str
    noisy: bool
    depends: Depends
    clock: Clock = Clock.DISTINCT

    def guarantee(self, threshold: Size, noise: int) -> "Guarantee":
        """What a generator promises on a stream of this noise level, by naming this threshold."""
        from limitcheck.spec.generation.guarantees import Guarantee

        budget = noise if Depends.NOISE in self.depends else INF
        return Guarantee(threshold, budget if self.noisy else 0, self.clock)


_EVERYTHING = Depends.NOISE | Depends.TARGET | Depends.STREAM

NOTIONS = {
    notion.id: notion
    for notion in (
        Notion("uniform", "A.1", False, Depends.NOTHING),
        Notion("non-uniform", "A.2", False, Depends.TARGET),
        Notion("in-the-limit", "A.3", False, _EVERYTHING, Clock.ROUNDS),
        Notion("uniform-noise-independent", "2.4", True, Depends.NOTHING),
        Notion("uniform-noise-dependent", "2.5", True, Depends.NOISE),
        Notion("non-uniform-noise-dependent", "2.6", True, Depends.NOISE | Depends.TARGET),
        Notion("noisy-in-the-limit", "2.7", True, _EVERYTHING, Clock.ROUNDS),
        Notion(
            "uniform-noise-independent-positives", "C.1", True, Depends.NOTHING, Clock.POSITIVES
        ),
        Notion(
            "non-uniform-noise-independent-positives", "D.1", True, Depends.TARGET, Clock.POSITIVES
        ),
    )
}
