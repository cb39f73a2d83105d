"""The adversaries of the impossibility proofs. Each works against any generator.

All force a mistake in one way: show every point that some suspects share, and let the answer
pick the target. A new point is lacked by some suspect, and an old one is wrong for all of them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from limitcheck.spec.counts import natural
from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import FiniteClass, Hypothesis, HypothesisClass
from limitcheck.spec.generation.closure import version_space
from limitcheck.spec.generation.game import Game, Generator, Round, Rule, play
from limitcheck.spec.sets.languages import Point


class ForcingAdversary:
    """The `Adversary` that shows an opening, and then the rest of the suspects' finite core.

    For Theorem 3.3 the opening is a witness, and the suspects are its version space.
    """

    def __init__(self, suspects: HypothesisClass, opening: Iterable[Point]) -> None:
        if suspects.is_empty() or not (core := suspects.core()).is_finite():
            raise InputError("no mistake can be forced: the closure is ⊥ or infinite")
        self._suspects, self.examples = suspects, list(dict.fromkeys([*opening, *core]))
        if not self.examples:
            raise InputError("no mistake can be forced before the first example")

    def __call__(self, transcript: Sequence[Round]) -> Iterator[Point]:
        return iter(self.examples)

    def target(self, answer: Point | None) -> Hypothesis:
        """A suspect for which this answer to the last example is wrong."""
        lacking = None if answer is None else self._suspects.lacking(answer)
        return lacking or next(iter(self._suspects))

    def against(self, generator: Generator | Rule) -> Game:
        """The whole game, whose last output is wrong."""
        transcript = play(generator, self)
        return Game(transcript, self.target(transcript[-1].output))


def core_adversary(hypotheses: HypothesisClass, generator: Generator | Rule, distinct: int) -> Game:
    """Theorem 3.1: if the core is finite, force a mistake at `distinct` examples or later."""
    core = hypotheses.core().first(natural(distinct, "a number of examples"))
    padding = hypotheses.universe.first(distinct - len(core), outside=set(core))
    return ForcingAdversary(hypotheses, core + padding).against(generator)


def forcing_adversary(
    hypotheses: HypothesisClass, generator: Generator | Rule, witness: Sequence[Point], noise: int
) -> Game:
    """Theorem 3.3: force a mistake at |witness| distinct examples or later, within the noise.

    The target holds all but `noise` of them, which is also how Theorem C.3 is proved.
    """
    natural(noise, "a noise level")
    return ForcingAdversary(version_space(hypotheses, witness, noise), witness).against(generator)


def positives_adversary(
    subclass: FiniteClass, pivot: str, generator: Generator | Rule, positives: int
) -> Game:
    """Lemma C.2: force a mistake after `positives` distinct positive examples.

    The subclass must have a finite core, which becomes infinite without the member `pivot`.
    """
    natural(positives, "a number of examples")
    others = subclass.only(h.name for h in subclass.members if h.name != pivot).core()
    if others.is_finite():
        raise InputError(f"the core stays finite without {pivot!r}")
    own = subclass.member(pivot).support - subclass.core()
    opening = others.first(positives) + own.first(positives)
    return ForcingAdversary(subclass, opening).against(generator)


def alternating_adversary(
    hypotheses: FiniteClass, generator: Generator | Rule, thresholds: Mapping[str, int]
) -> Game:
    """Lemma D.2: beat a generator that names a threshold of positives for each hypothesis.

    The core must be finite. The hypotheses take turns until every threshold is reached, which on
    the odd and the even numbers is counting upwards.
    """
    turns = max(natural(thresholds[h.name], "a threshold") for h in hypotheses.members)
    hands = [h.support.first(turns) for h in hypotheses.members]
    opening = (hand[turn] for turn in range(turns) for hand in hands)
    return ForcingAdversary(hypotheses, opening).against(generator)
