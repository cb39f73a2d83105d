"""Theorem 3.9: Algorithm 1 turns a noiseless generator into one that is right in the limit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from limitcheck.checkers import Claim, Control, Draw, Exhaust, Finding
from limitcheck.checkers.papers.noisy.games import (
    HARD_SCOPE,
    LEAN_CREDIT,
    SMALL_SCOPE,
    Promise,
    is_kept,
    matches,
    small_matches,
)
from limitcheck.checkers.papers.noisy.non_uniform_generators import NOISELESS
from limitcheck.spec import INF, Judgement, Size, holds, violated
from limitcheck.spec.formats.matches import EXTRA_ROUNDS, Match
from limitcheck.spec.generation import Clock, HypothesisClass, Rule, play, window_generator
from limitcheck.spec.generation.limit_generators import (
    Window,
    window,
    window_as_printed,
    window_ready,
)


def _algorithm_1(hypotheses: HypothesisClass, window: Window = window) -> Rule:
    return window_generator(NOISELESS.generator(hypotheses), window=window)


def _without_feedback(hypotheses: HypothesisClass) -> Rule:
    noiseless = NOISELESS.generator(hypotheses)
    return lambda examples: noiseless(window(examples))


def _ready(match: Match) -> Size:
    needed = NOISELESS.threshold(match)
    return INF if needed is INF else window_ready(match.stream(), match.hypothesis(), needed)


_ALGORITHM_1 = Promise(_algorithm_1, _ready, Clock.ROUNDS)

algorithm_1_is_right_once_its_window_is_clean = Claim(
    "noisy/theorem-3.9",
    "Algorithm 1 is right once its window is past all noise and holds as many distinct examples "
    "as its noiseless generator needs.",
    subject=_ALGORITHM_1,
    check=is_kept,
    case=Match,
    search=Draw(matches(0, 2), f"{HARD_SCOPE}, noise ≤ 2", examples=60),
    controls=[
        Control(
            "keeps all examples in the window",
            subject=replace(_ALGORITHM_1, generator=partial(_algorithm_1, window=tuple)),
        ),
        Control("never asks again", subject=replace(_ALGORITHM_1, generator=_without_feedback)),
    ],
    rests_on=["noisy/theorem-b.3", "noisy/theorem-3.9/empty-window"],
)


def _always_answers(generator: Callable[[HypothesisClass], Rule], match: Match) -> Judgement:
    examples = match.stream().first(len(match.prefix) + EXTRA_ROUNDS)
    for number, move in enumerate(play(generator(match.hypotheses), examples), start=1):
        if move.output is None:
            return violated(
                f"The stream begins {', '.join(map(repr, examples[:number]))}.",
                f"Round {number} has no output: {move.note}.",
            )
    return holds()


_AS_PRINTED = partial(_algorithm_1, window=window_as_printed)

algorithm_1_as_printed_has_no_first_window = Claim(
    "noisy/theorem-3.9/algorithm-as-printed",
    "Algorithm 1 as printed has an output in every round.",
    subject=_AS_PRINTED,
    check=_always_answers,
    case=Match,
    search=Exhaust(lambda budget: small_matches(1), SMALL_SCOPE),
    expected="refuted",
    finding=Finding(
        "Algorithm 1 has no r_t while only one distinct example has been seen.",
        True,
        "Allow the window to be empty.",
        ("noisy/theorem-3.9/empty-window", "noisy/theorem-3.9"),
        LEAN_CREDIT,
    ),
)

with_an_empty_window_it_always_answers = Claim(
    "noisy/theorem-3.9/empty-window",
    "If its window may be empty, Algorithm 1 has an output in every round.",
    subject=_algorithm_1,
    check=_always_answers,
    case=Match,
    search=Draw(matches(0, 2), f"{HARD_SCOPE}, noise ≤ 2", examples=40),
    controls=[Control("the window as printed", subject=_AS_PRINTED)],
)
