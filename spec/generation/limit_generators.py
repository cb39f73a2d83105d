"""The generators that are right in the limit, and the rounds that their proofs give.

A finite run cannot refute "eventually", so each comes with the explicit round, for a given stream,
from which its proof makes it right.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, islice, takewhile
from typing import TypeAlias

from limitcheck.spec.counts import natural
from limitcheck.spec.generation.classes import Hypothesis, HypothesisClass
from limitcheck.spec.generation.closure import closure
from limitcheck.spec.generation.game import Rule, Undefined
from limitcheck.spec.generation.generators import unseen
from limitcheck.spec.generation.streams import Stream
from limitcheck.spec.sets.languages import Language, Point
from limitcheck.spec.sizes import INF, Size

Window: TypeAlias = Callable[[Sequence[Point]], Sequence[Point]]


def window(examples: Sequence[Point]) -> Sequence[Point]:
    """The shortest suffix with ⌊d_t/2⌋ distinct examples, which is empty while d_t = 1."""
    wanted = len(set(examples)) // 2
    start, held = len(examples), set[Point]()
    while len(held) < wanted:
        start -= 1
        held.add(examples[start])
    return examples[start:]


def window_as_printed(examples: Sequence[Point]) -> Sequence[Point]:
    """The window x_{r:t} of Algorithm 1, where r ≤ t."""
    suffix = window(examples)
    if not suffix:
        raise Undefined("no r ≤ t has ⌊1/2⌋ = 0 distinct examples in x_r, …, x_t")
    return suffix


def window_generator(noiseless: Rule, *, window: Window = window) -> Rule:
    """Algorithm 1: run a noiseless generator Q on recent examples, until it names an unseen point.

    An answer that was seen before the window is fed back to Q, at most once per earlier round.
    """

    def rule(examples: Sequence[Point]) -> Point:
        shown, seen = list(window(examples)), set(examples)
        earlier_rounds = len(examples) - len(shown)
        answer = noiseless(tuple(shown))
        for _ in range(earlier_rounds):
            if answer not in seen:
                break
            shown.append(answer)
            answer = noiseless(tuple(shown))
        return answer

    return rule


def last_noisy_round(stream: Stream, target: Hypothesis) -> int:
    """The round of the last noisy example, or 0. The stream's noise must be finite."""
    noise, misses = stream.noise(target), (x not in target.support for x in stream)
    return next(t for t, so_far in enumerate(accumulate(misses, initial=0)) if so_far == noise)


def window_ready(stream: Stream, target: Hypothesis, needed: Size) -> Size:
    """Theorem 3.9: the first round whose window is past all noise and has `needed` examples."""
    if needed is INF:
        return INF
    last_noise = last_noisy_round(stream, target)
    examples = stream.first(last_noise)
    for example in islice(stream, last_noise, None):
        examples.append(example)
        recent = window(examples)
        if len(examples) - len(recent) >= last_noise and len(set(recent)) >= needed:
            break
    return len(examples)


def progress(core: Language, examples: Sequence[Point]) -> int:
    """p_t: how many of the core's first points, with no gap, are among the examples."""
    seen = set(examples)
    return sum(1 for _ in takewhile(seen.__contains__, core))


def race_generator(cores: Sequence[Language]) -> Rule:
    """Appendix G: play from the core with the most progress, the first of them in a tie."""
    return lambda examples: unseen(max(cores, key=lambda c: progress(c, examples)), examples)


def best_rival_progress(cores: Sequence[Language], stream: Stream) -> int | None:
    """The most progress ever made by a core that does not wholly occur; None if all do."""
    shown = set(stream.prefix)
    return max(
        (
            sum(1 for _ in takewhile(lambda x: x in shown or x in stream.tail, core))
            for core in cores
            if not stream.covers(core)
        ),
        default=None,
    )


def rounds_to_reach(cores: Sequence[Language], stream: Stream, goal: int) -> list[int]:
    """For each core that wholly occurs, the first round in which its progress is `goal` or more."""
    return [_round_with_all(set(core.first(goal)), stream) for core in cores if stream.covers(core)]


def _round_with_all(points: set[Point], stream: Stream) -> int:
    for t, example in enumerate(stream, start=1):
        points.discard(example)
        if not points:
            return t
    raise AssertionError("a stream never ends")


def race_decided(cores: Sequence[Language], stream: Stream, target: Hypothesis) -> int:
    """Theorem 3.10: the round by which all noise is past and a core that wholly occurs leads
    for good all those that do not."""
    rival = best_rival_progress(cores, stream)
    lead = min(rounds_to_reach(cores, stream, 0 if rival is None else rival + 1))
    return max(lead, last_noisy_round(stream, target))


def frozen_closures(
    parts: Sequence[HypothesisClass], examples: Sequence[Point], distinct: int
) -> list[Language]:
    """Each part's noiseless closure of the first `distinct` distinct examples, unless it is ⊥."""
    opening = list(dict.fromkeys(examples))[:distinct]
    return [common for part in parts if (common := closure(part, opening, 0)) is not None]


def union_generator(parts: Sequence[HypothesisClass], distinct: int) -> Rule:
    """Theorem B.4: wait for `distinct` examples, more than any part's C, then race the closures."""
    natural(distinct, "a number of examples")

    def rule(examples: Sequence[Point]) -> Point:
        cores = frozen_closures(parts, examples, distinct)
        if len(set(examples)) < distinct or not cores:
            return unseen(parts[0].universe, examples)
        return race_generator(cores)(examples)

    return rule
