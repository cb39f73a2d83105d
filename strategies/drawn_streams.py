"""Noisy streams that are hard on purpose. Each is a list of moves, so it shrinks move by move."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias

from hypothesis import strategies as st

from limitcheck.spec import INF
from limitcheck.spec.counts import natural
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Dimension,
    Hypothesis,
    HypothesisClass,
    Language,
    Point,
    Stream,
    settle,
)
from limitcheck.strategies.drawn_finite_classes import Planted, targets

_LATE = 12
"""How many further positive examples come before noise that is very late."""

_RIVALS = 8
"""How many members of an infinite class a stream may follow."""

_Move: TypeAlias = tuple[str, int, int, int]
"""Its kind, how many examples it shows, how many points it skips, and the number of a rival."""


class _Prefix:
    """Examples so far. One that would break the noise budget is dropped."""

    def __init__(self, target: Hypothesis, noise: int) -> None:
        self.target = target
        self.budget = noise
        self.examples: list[Point] = []

    def show(self, examples: Iterable[Point]) -> None:
        for example in examples:
            cost = example not in self.target.support
            if cost <= self.budget:
                self.budget -= cost
                self.examples.append(example)

    def show_new(self, language: Language, count: int, *, skip: int = 0) -> None:
        self.show(language.first(skip + max(count, 0), outside=set(self.examples))[skip:])


def noisy_streams(
    hypotheses: HypothesisClass,
    target: Hypothesis,
    *,
    noise: int,
    witness: Sequence[Point] = (),
    repeats: bool = True,
    max_moves: int = 5,
) -> st.SearchStrategy[Stream]:
    """Noisy enumerations of the target, with at most `noise` noisy examples.

    A stream may open with the witness, a sample that leaves a generator guessing. Its moves show
    positives (in order or not), repeat examples, follow a rival hypothesis as long as the budget
    allows, and place noise at once, at the witness's length or very late. It shrinks towards the
    plain enumeration.
    """
    natural(noise, "a noise level")
    rivals = (hypotheses.listed() or hypotheses.first(_RIVALS)).members
    return _streams(
        hypotheses, target, noise, witness, rivals, _moves(repeats, len(rivals), max_moves)
    )


@cache
def _moves(repeats: bool, rivals: int, most: int) -> st.SearchStrategy[list[_Move]]:
    """Hypothesis takes longer to set a strategy up than to draw from it, so these are shared."""
    kinds = ["positives", "noise", "rival", "noise at threshold", "late noise"]
    kind = st.sampled_from([*kinds, "repeat"] if repeats else kinds)
    move = st.tuples(kind, st.integers(1, 4), st.integers(0, 3), st.sampled_from(range(rivals)))
    return st.lists(move, max_size=most)


@st.composite
def _streams(
    draw: st.DrawFn,
    hypotheses: HypothesisClass,
    target: Hypothesis,
    noise: int,
    witness: Sequence[Point],
    rivals: Sequence[Hypothesis],
    moves: st.SearchStrategy[list[_Move]],
) -> Stream:
    prefix = _Prefix(target, noise)
    witness_first = draw(st.booleans())
    if witness and witness_first:
        prefix.show(draw(st.permutations(witness)))
    for kind, count, skip, rival in draw(moves):
        if kind == "positives":
            prefix.show_new(target.support, count, skip=skip)
        elif kind == "repeat":
            prefix.show(prefix.examples[-1 - skip :][:1] * count)
        elif kind == "rival":
            prefix.show_new(rivals[rival].support & target.support, count + skip)
            prefix.show_new(rivals[rival].support - target.support, prefix.budget)
        else:
            to_threshold = len(witness) - len(set(prefix.examples)) - skip
            waits = {"noise": 0, "noise at threshold": to_threshold, "late noise": _LATE}
            prefix.show_new(target.support, waits[kind])
            outside = hypotheses.universe - target.support
            prefix.show_new(outside, count, skip=skip if kind == "noise" else 0)
    return Stream(tuple(prefix.examples), target.support)


@st.composite
def scenarios(
    draw: st.DrawFn,
    classes: st.SearchStrategy[HypothesisClass | Planted],
    *,
    min_noise: int = 0,
    max_noise: int = 3,
    dimension: Dimension | None = None,
    repeats: bool = True,
) -> Match:
    """A class, a target, a noise level and a hard stream.

    The witness that a stream may open with is the planted one, or else the one `dimension` finds.
    """
    drawn = draw(classes)
    hypotheses = drawn.hypotheses if isinstance(drawn, Planted) else drawn
    noise = draw(st.integers(min_noise, max_noise))
    witness: list[Point] = []
    if isinstance(drawn, Planted):
        witness = drawn.witness.sample(hypotheses, noise, drawn.line.at(noise))
    elif dimension and (bounds := settle(dimension, hypotheses, noise)).witness:
        size = _LATE if bounds.lower is INF else bounds.lower
        witness = bounds.witness.sample(hypotheses, noise, size)
    target = draw(targets(hypotheses))
    stream = draw(noisy_streams(hypotheses, target, noise=noise, witness=witness, repeats=repeats))
    return Match(hypotheses=hypotheses, target=target.name, noise=noise, prefix=stream.prefix)
