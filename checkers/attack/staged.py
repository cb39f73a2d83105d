"""The adversary that plays a trap. It forces any number of mistakes on any generator."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, cast

from limitcheck.checkers.attack.listings import known_countable
from limitcheck.spec import Size
from limitcheck.spec.generation import Hypothesis, HypothesisClass, Point, Round
from limitcheck.spec.kinds import families_inside

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.traps import CheckedTrap


def trap_of(hypotheses: HypothesisClass) -> "CheckedTrap | None":
    """A trap in the class, if one is found. No countable class has one (Corollary 3.7)."""
    inside = None if known_countable(hypotheses) else families_inside(hypotheses)
    if inside is None:
        return None
    from limitcheck.checkers.kinds.families.sieges import find_trap

    return find_trap(inside)


class StagedAdversary:
    """One game of a trap, as an `Adversary` that stops after so many mistakes or rounds.

    A stage shows the next point of the bait, picks a decoy, and shows the decoy's points: first the
    few in the bait, then the others. From then on an output that is seen or in the bait is wrong
    for the decoy. Any other output is *banned*: it will never be shown, so it is wrong for the
    host. A ban ends the stage.
    """

    def __init__(self, trap: "CheckedTrap", mistakes: Size, rounds: int) -> None:
        self._trap, self._mistakes, self._rounds = trap, mistakes, rounds
        self._shown: dict[Point, None] = {}
        self._banned: list[Point] = []
        self._decoy: int | None = None
        self._against_host: list[int] = []
        self._against_decoy: list[int] = []

    def __call__(self, transcript: Sequence[Round]) -> Iterator[Point]:
        trap, shown = self._trap, self._shown
        decoys, stage, in_bait = None, 0, trap.bait.of([])
        for bait in trap.bait:
            if bait in shown:
                continue
            # The decoys that are left already fit all that came before the last stage.
            examples = [move.example for move in transcript[stage:]]
            decoys = trap.fitting([*examples, bait], self._banned[-1:], decoys)
            stage = len(transcript)
            self._decoy = cast(int, next(iter(decoys)))
            self._against_decoy = []
            support = trap.support(self._decoy)
            in_bait, earlier = support & trap.bait, in_bait
            opening = [x for x in dict.fromkeys([bait, *(in_bait - earlier)]) if x not in shown]
            rest = (x for x in support - trap.bait if x not in shown)
            for count, example in enumerate(chain(opening, rest), start=1):
                shown[example] = None
                yield example
                ban = count >= len(opening) and self._bans(transcript[-1].output, len(transcript))
                if len(self.forced()) >= self._mistakes or len(transcript) >= self._rounds:
                    return
                if ban:
                    break

    def _bans(self, output: Point | None, number: int) -> bool:
        if output is None or output in self._shown or output in self._trap.bait:
            self._against_decoy.append(number)
            return False
        self._banned.append(output)
        self._against_host.append(number)
        return True

    def forced(self) -> list[int]:
        """The rounds whose outputs were made wrong for `target`."""
        return max(self._against_host, self._against_decoy, key=len)

    def target(self) -> Hypothesis:
        """A member of the host or of the current decoy, whichever more outputs are wrong for."""
        decoy = None if self.forced() is self._against_host else self._decoy
        return self._trap.target(self._shown, decoy)
