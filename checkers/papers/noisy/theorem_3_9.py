"""Theorem 3.9: Algorithm 1 turns a noiseless generator into one that is right in the limit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from limitcheck.checkers import Claim, Control, Finding, fast_dimension
from limitcheck.checkers.attack.listings import chain_of
from limitcheck.checkers.attack.offered_generators import promise_of
from limitcheck.checkers.papers.noisy.appendix_b import THEOREM_B_3, climbing_without_noise
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    LinedMatch,
    certified,
    highest,
    infinite_closure,
    streams_on,
    with_lines,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    LEAN_CREDIT,
    drawn_matches,
    generator_claim,
    small_matches,
)
from limitcheck.spec import Judgement, Size, holds, violated
from limitcheck.spec.formats.matches import EXTRA_ROUNDS, Match
from limitcheck.spec.generation import (
    Clock,
    HypothesisClass,
    Point,
    Promise,
    Rule,
    noiseless_non_uniform_generator,
    play,
    window_generator,
)
from limitcheck.spec.generation.generators import unseen
from limitcheck.spec.generation.limit_generators import (
    Window,
    window,
    window_as_printed,
    window_ready,
)
from limitcheck.strategies.moves_board import Reach


def _algorithm_1(
    noiseless: Callable[[HypothesisClass], Rule],
    needed: Callable[[Match], Size],
    window: Window = window,
) -> Promise:
    """Algorithm 1 around a noiseless generator, which needs so many distinct examples."""
    return Promise(
        lambda h: window_generator(noiseless(h), window=window),
        lambda m: window_ready(m.stream(), m.hypothesis(), needed(m)),
        Clock.ROUNDS,
    )


_on_finite_classes = partial(_algorithm_1, climbing_without_noise, THEOREM_B_3.threshold)
_ALGORITHM_1 = _on_finite_classes()
_IS_RIGHT = (
    "Algorithm 1 is right once its window of recent examples is past all noise, and holds as many "
    "distinct examples as its noiseless generator needs."
)


def _without_feedback(hypotheses: HypothesisClass) -> Rule:
    noiseless = climbing_without_noise(hypotheses)
    return lambda examples: noiseless(window(examples))


algorithm_1_is_right_once_its_window_is_clean = generator_claim(
    "noisy/theorem-3.9",
    _IS_RIGHT,
    subject=_ALGORITHM_1,
    search=drawn_matches(0, 2, 60, longest=12),
    controls=[
        Control("keeps all examples in the window", subject=_on_finite_classes(tuple)),
        Control("never asks again", subject=replace(_ALGORITHM_1, generator=_without_feedback)),
    ],
    rests_on=["noisy/theorem-b.3", "noisy/theorem-3.9/empty-window"],
)


def _on_infinite_classes(match: LinedMatch, window: Window = window) -> Promise:
    """The noiseless generator is Theorem B.3's on a countable class, and otherwise B.2's."""
    if match.hypotheses.is_countable():
        noiseless = noiseless_non_uniform_generator(chain_of(match.hypotheses), fast_dimension)
        generator = window_generator(noiseless, window=window)
        return replace(promise_of("algorithm-1"), generator=lambda _: generator)
    needed = highest(certified(match.hypotheses, match.lines), 0) + 1

    def from_the_closure(hypotheses: HypothesisClass, examples: Sequence[Point]) -> Point:
        if len(set(examples)) < needed:
            return unseen(hypotheses.universe, examples)
        return unseen(infinite_closure(hypotheses, examples, 0), examples)

    return _algorithm_1(lambda h: partial(from_the_closure, h), lambda _: needed, window)


def _lines_if_uncountable(match: Match) -> LinedMatch:
    return LinedMatch.of(match, lines=()) if match.hypotheses.is_countable() else with_lines(match)


algorithm_1_is_right_on_infinite_classes = generator_claim(
    "noisy/theorem-3.9/infinite-classes",
    f"On an infinite class, {_IS_RIGHT}",
    subject=_on_infinite_classes,
    case=LinedMatch,
    search=streams_on(
        ["co-singletons", "lemma-3.5", "optional-columns"],
        [1],
        _lines_if_uncountable,
        streams=5,
        among=3,
        reach=Reach(longest=8),
    ),
    controls=[
        Control(
            "keeps all examples in the window", subject=partial(_on_infinite_classes, window=tuple)
        )
    ],
    rests_on=["noisy/theorem-b.2", "noisy/theorem-b.3", "noisy/theorem-3.9/empty-window"],
)


def _always_answers(promise: Promise, match: Match) -> Judgement:
    examples = match.stream().first(len(match.prefix) + EXTRA_ROUNDS)
    for number, move in enumerate(play(promise.generator(match.hypotheses), examples), start=1):
        if move.output is None:
            return violated(
                f"The stream begins {', '.join(map(repr, examples[:number]))}.",
                f"Round {number} has no output: {move.note}.",
            )
    return holds()


_AS_PRINTED = _on_finite_classes(window_as_printed)

algorithm_1_as_printed_has_no_first_window = Claim(
    "noisy/theorem-3.9/algorithm-as-printed",
    "Algorithm 1 as printed has an output in every round.",
    subject=_AS_PRINTED,
    check=_always_answers,
    case=Match,
    search=small_matches(1),
    expected="refuted",
    finding=Finding(
        "Algorithm 1 has no output while only one distinct example has been seen. Its window "
        "must then hold no example, and no start r_t ≤ t gives that.",
        True,
        "Allow the window to be empty.",
        ("noisy/theorem-3.9/empty-window", "noisy/theorem-3.9"),
        LEAN_CREDIT,
        kind="algorithm",
    ),
)

with_an_empty_window_it_always_answers = Claim(
    "noisy/theorem-3.9/empty-window",
    "If its window may be empty, Algorithm 1 has an output in every round.",
    subject=_ALGORITHM_1,
    check=_always_answers,
    case=Match,
    search=drawn_matches(0, 2, 40, longest=12),
    controls=[Control("the window as printed", subject=_AS_PRINTED)],
)
