"""Targets and noisy streams, made by the moves of an attack that sees no output."""

from collections.abc import Sequence
from itertools import compress
from random import Random

from limitcheck.spec import INF
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Dimension,
    Hypothesis,
    HypothesisClass,
    Point,
    settle,
    version_space,
)
from limitcheck.strategies.drawn_finite_classes import Planted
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
