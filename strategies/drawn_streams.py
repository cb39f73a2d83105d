"""Targets and noisy streams, made by the moves of an attack that sees no output.

Each function that takes a `Random` is one draw. Its strategy gives it the `Random` of Hypothesis,
under which the first option of every choice is the one that a failure shrinks towards.
"""

from collections.abc import Sequence
from itertools import compress
from random import Random

from hypothesis import strategies as st

from limitcheck.spec import INF
from limitcheck.spec.counts import natural
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Dimension,
    Hypothesis,
    HypothesisClass,
    Point,
    Stream,
    settle,
    version_space,
)
from limitcheck.strategies.drawn_finite_classes import RANDOMS, Planted
from limitcheck.strategies.moves import Moves
from limitcheck.strategies.moves_board import Board, Reach

REACH = Reach(far=10**12, largest=10**15, longest=150)
"""How far a strategy goes unless it is told. Floats and NumPy's integers still hold its points."""

_UNBOUNDED_WITNESS = 12
"""The size of the witness that is taken where NC_n is infinite."""
_FURTHER = (0, 0, 0, 0, 0, 1, 1, 2, 4, 12, 12, 100)
"""How many distinct examples a stream may have beyond those that a generator is thought to need."""
_KEPT_BOARDS = 16
_boards: dict[int, Board] = {}


def _board(hypotheses: HypothesisClass) -> Board:
    """The boards of the latest classes are kept, with the members and points that they listed."""
    kept = _boards.pop(id(hypotheses), None)
    board = _boards[id(hypotheses)] = kept or Board(hypotheses)
    for stale in list(_boards)[:-_KEPT_BOARDS]:
        _boards.pop(stale, None)
    return board


def random_target(
    hypotheses: HypothesisClass, random: Random, among: int | None = None, reach: Reach = REACH
) -> Hypothesis:
    """One draw of `targets`."""
    board = _board(hypotheses)
    if hypotheses.listed() is None and (among is not None or random.randint(0, 2) == 0):
        return random.choice(board.early(among or 8))
    return board.member(random, reach.scale(random))


def random_examples(
    hypotheses: HypothesisClass,
    target: Hypothesis,
    noise: int,
    random: Random,
    *,
    witness: Sequence[Point] = (),
    repeats: bool = True,
    reach: Reach = REACH,
) -> tuple[Point, ...]:
    """The prefix of one draw of `noisy_streams`."""
    opening = random.sample(witness, len(witness)) if witness and random.randint(0, 1) else []
    needed = len(witness) + 1 if witness and random.randint(0, 3) else random.randint(0, 6)
    length = needed + min(random.choice(_FURTHER), 2 * reach.longest // 3)
    spent = noise if opening or random.randint(0, 3) else random.randint(0, noise)
    moves = Moves(
        _board(hypotheses),
        target,
        spent,
        length,
        random,
        scale=reach.scale(random),
        reach=reach,
        opening=opening,
        repeats=repeats,
    )
    # An example is seldom left out, but shrinking can leave out each one that is not needed.
    examples = moves.examples()
    whole, kept = random.randint(0, 3), [random.randint(0, 99) for _ in examples]
    return tuple(examples if whole else compress(examples, kept))


def random_match(
    drawn: HypothesisClass | Planted,
    noise: int,
    random: Random,
    *,
    dimension: Dimension | None = None,
    repeats: bool = True,
    among: int | None = None,
    reach: Reach = REACH,
) -> Match:
    """One draw of `scenarios`, on this class and at this noise level."""
    hypotheses = drawn.hypotheses if isinstance(drawn, Planted) else drawn
    witness: list[Point] = []
    if isinstance(drawn, Planted):
        witness = drawn.witness.sample(hypotheses, noise, drawn.line.at(noise))
    elif dimension and (bounds := settle(dimension, hypotheses, noise)).witness:
        size = _UNBOUNDED_WITNESS if bounds.lower is INF else bounds.lower
        witness = bounds.witness.sample(hypotheses, noise, size)
    target = random_target(hypotheses, random, among, reach)
    if among is None and target.misses(witness) > noise and random.randint(0, 3) == 3:
        # Few members of an infinite class fit a witness, and only they let a stream open with it.
        target = next(iter(version_space(hypotheses, witness, noise)))
    prefix = random_examples(
        hypotheses, target, noise, random, witness=witness, repeats=repeats, reach=reach
    )
    return Match(hypotheses=hypotheses, target=target.name, noise=noise, prefix=prefix)


def targets(
    hypotheses: HypothesisClass, *, among: int | None = None
) -> st.SearchStrategy[Hypothesis]:
    """Any member of a finite class, and early or far members of an infinite one.

    With `among`, only so many first members of an infinite class are drawn.
    """
    return RANDOMS.map(lambda random: random_target(hypotheses, random, among))


def noisy_streams(
    hypotheses: HypothesisClass,
    target: Hypothesis,
    *,
    noise: int,
    witness: Sequence[Point] = (),
    repeats: bool = True,
    reach: Reach = REACH,
) -> st.SearchStrategy[Stream]:
    """Noisy enumerations of the target, with at most `noise` noisy examples.

    A stream may open with the witness, a sample that leaves a generator guessing. It goes on with
    points near the origin or far from it, in any order, with long runs of repeats, and with noise
    that speaks for a rival. It shrinks towards the plain enumeration.
    """
    natural(noise, "a noise level")

    def stream(random: Random) -> Stream:
        prefix = random_examples(
            hypotheses, target, noise, random, witness=witness, repeats=repeats, reach=reach
        )
        return Stream(prefix, target.support)

    return RANDOMS.map(stream)


@st.composite
def scenarios(
    draw: st.DrawFn,
    classes: st.SearchStrategy[HypothesisClass | Planted],
    *,
    min_noise: int = 0,
    max_noise: int = 3,
    dimension: Dimension | None = None,
    repeats: bool = True,
    among: int | None = None,
    reach: Reach = REACH,
) -> Match:
    """A class, one of its `targets`, a noise level and one of the `noisy_streams`.

    The witness that a stream may open with is the planted one, or else the one `dimension` finds.
    """
    drawn, noise, random = draw(classes), draw(st.integers(min_noise, max_noise)), draw(RANDOMS)
    return random_match(
        drawn, noise, random, dimension=dimension, repeats=repeats, among=among, reach=reach
    )
