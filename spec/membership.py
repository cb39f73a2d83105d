"""A generator for any countable class that asks only whether a hypothesis holds a point.

The paper ends by asking for one. Mehrotra and others gave the first (arXiv:2511.07417). This one
is Kleinberg and Mullainathan's method, run on pairs (i, c): the guess that the target is hypothesis
i, and that all noise is among the first c points of X. Hypotheses are numbered from 0.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice, takewhile
from typing import TypeAlias

from limitcheck.spec import limits
from limitcheck.spec.generation.game import Rule
from limitcheck.spec.generation.streams import Stream
from limitcheck.spec.sets.languages import Language, Point

Oracle: TypeAlias = Callable[[int, Point], bool]
"""Whether hypothesis i holds a point. It must answer for every i that a pair names."""

Points: TypeAlias = Callable[[], Iterable[Point]]
"""Lists the example space X, in the same order each time."""

Pairs: TypeAlias = Callable[[], Iterable[tuple[int, int]]]

LATEST_NOISE = 1_000
"""How far into X a noisy example may lie, if the round from which outputs are right is asked."""


def noisy_pairs() -> Iterator[tuple[int, int]]:
    """Every pair (i, c), by increasing i + c."""
    return ((total - c, c) for total in count() for c in range(total + 1))


def noiseless_pairs() -> Iterator[tuple[int, int]]:
    """The pairs (i, 0), with which the generator is Kleinberg and Mullainathan's own."""
    return ((i, 0) for i in count())


def membership_generator(
    holds: Oracle, points: Points = count, *, pairs: Pairs = noisy_pairs
) -> Rule:
    """Play from the last critical hypothesis. By default X is the natural numbers.

    In round t, a hypothesis is *live* if one of the first t pairs names it, and it holds every
    example that the pair does not excuse. It is *critical* for m if its unseen points among the
    first m lie in every earlier live one. Starting from t, m rises until the last critical
    hypothesis has such a point. The oracle is asked the same things again in later rounds.
    """

    def rule(examples: Sequence[Point]) -> Point:
        seen, guesses = set(examples), list(islice(pairs(), len(examples)))
        excused = {c: set(islice(points(), c)) for c in {c for _, c in guesses}}
        # A hypothesis with more misses than any pair excuses is dead, so the rest are not asked.
        missed = {
            i: set(islice((x for x in seen if not holds(i, x)), max(excused) + 1))
            for i in dict(guesses)
        }
        live = list(dict.fromkeys(i for i, c in guesses if missed[i] <= excused[c]))
        if not live:
            return next(point for point in points() if point not in seen)
        critical, first_unseen = live, dict[int, Point]()
        for m, point in enumerate(points(), start=1):
            if point not in seen:
                holders = {i for i in live if holds(i, point)}
                unbroken = set(takewhile(holders.__contains__, live))
                critical = [i for i in critical if i in unbroken or i not in holders]
                first_unseen = dict.fromkeys(holders, point) | first_unseen
            if m >= len(examples) and critical[-1] in first_unseen:
                break
        return first_unseen[critical[-1]]

    return rule


def membership_ready(
    support: Callable[[int], Language],
    target: int,
    stream: Stream,
    points: Points = count,
    *,
    pairs: Pairs = noisy_pairs,
) -> int:
    """The round from which the generator is right, on a noisy enumeration of hypothesis `target`.

    By then it has reached the first pair of the target that excuses all the noise, and each earlier
    pair is dead or holds every unseen point of the target. So the target is critical for every m,
    and a later critical hypothesis plays inside it. The pairs must include such a pair.
    """
    wanted = support(target)
    noise = {x for x in stream.prefix if x not in wanted} | set(stream.tail - wanted)
    needed = 0
    for point in points():
        if not noise:
            break
        noise.discard(point)
        needed += 1
        limits.at_most(LATEST_NOISE, needed, "points of X up to the last noisy example")
    earlier = list(takewhile(lambda pair: pair[0] != target or pair[1] < needed, pairs()))
    # Of the pairs that name one hypothesis, the one that excuses most is the last to die.
    rivals = dict(sorted(earlier))
    harmless = (
        _harmless_from(support(i), set(islice(points(), c)), wanted, stream)
        for i, c in rivals.items()
    )
    return max([len(earlier) + 1, *harmless])


def _harmless_from(rival: Language, excused: set[Point], target: Language, stream: Stream) -> int:
    """The round in which a pair dies, or the last point of the target that it lacks is seen."""
    lacked, seen = (target - rival).size(), set[Point]()
    for round_, example in enumerate(stream):
        if len(seen) >= lacked:
            return round_
        if example not in rival:
            if example not in excused:
                break
            if example in target:
                seen.add(example)
    return round_ + 1
