"""The adversaries of the impossibility proofs. Each works against any generator.

All spring the same trap: show every point that some suspects share, and let the answer pick the
target. A new point is lacked by some suspect, and an old one is wrong for all of them.
"""

from collections.abc import Iterable, Mapping, Sequence

from limitcheck.spec.counts import natural
from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.generation.closure import version_space
from limitcheck.spec.generation.game import Game, Generator, Rule, play
from limitcheck.spec.sets.languages import Point


def trap(suspects: HypothesisClass, generator: Generator | Rule, opening: Iterable[Point]) -> Game:
    """Show the opening, then the rest of the suspects' finite core. The last output is wrong."""
    if suspects.is_empty() or not suspects.core().is_finite():
        raise InputError("no mistake can be forced: the closure is ⊥ or infinite")
    examples = list(dict.fromkeys([*opening, *suspects.core()]))
    if not examples:
        raise InputError("no mistake can be forced before the first example")
    transcript = play(generator, examples)
    answer = transcript[-1].output
    target = None if answer is None else suspects.lacking(answer)
    return Game(transcript, target or next(iter(suspects)))


def core_adversary(hypotheses: HypothesisClass, generator: Generator | Rule, distinct: int) -> Game:
    """Theorem 3.1: if the core is finite, force a mistake at `distinct` examples or later."""
    core = hypotheses.core().first(natural(distinct, "a number of examples"))
    padding = hypotheses.universe.first(distinct - len(core), outside=set(core))
    return trap(hypotheses, generator, core + padding)


def forcing_adversary(
    hypotheses: HypothesisClass, generator: Generator | Rule, witness: Sequence[Point], noise: int
) -> Game:
    """Theorem 3.3: force a mistake at |witness| distinct examples or later, within the noise.

    The target holds all but `noise` of them, which is also how Theorem C.3 is proved.
    """
    natural(noise, "a noise level")
    return trap(version_space(hypotheses, witness, noise), generator, witness)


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
    return trap(subclass, generator, others.first(positives) + own.first(positives))


def alternating_adversary(
    hypotheses: FiniteClass, generator: Generator | Rule, thresholds: Mapping[str, int]
) -> Game:
    """Lemma D.2: beat a generator that names a threshold of positives for each hypothesis.

    The core must be finite. The hypotheses take turns until every threshold is reached, which on
    the odd and the even numbers is counting upwards.
    """
    turns = max(natural(thresholds[h.name], "a threshold") for h in hypotheses.members)
    hands = [h.support.first(turns) for h in hypotheses.members]
    return trap(hypotheses, generator, (hand[turn] for turn in range(turns) for hand in hands))
