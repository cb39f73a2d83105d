"""Theorem C.3: one threshold of positive examples exists exactly when NC_n − n is bounded."""

from functools import partial
from itertools import count

from limitcheck.checkers import Claim, Control
from limitcheck.checkers.papers.noisy.common.duels import (
    THRESHOLDS,
    Duel,
    Fought,
    after_the_witness,
    duels,
    forces_a_mistake,
    show_largest_witness,
    witness_duels,
)
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    EVEN_TAILS,
    LinedMatch,
    certified,
    infinite_closure,
    streams_on,
    with_lines,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    CLOSED_FORM,
    SUBSETS,
    is_kept,
    nc,
    one_example_sooner,
)
from limitcheck.spec.generation import Clock, Guarantee, Promise, positives_generator


def _outgrow_noise(duel: Duel, short_by: int = 0) -> Fought:
    if (hypotheses := duel.with_finite_core()) is None:
        return None
    positives = duel.thresholds[0]
    noise = next(n for n in count(1) if nc(hypotheses, n) >= n + positives - short_by)
    game = show_largest_witness(duel, noise)
    return None if game is None else (game, Guarantee(positives, clock=Clock.POSITIVES))


a_dimension_that_outgrows_noise_defeats_every_threshold = Claim(
    "noisy/theorem-c.3",
    "If NC_n − n ≥ d for some n, a mistake can be forced after d distinct positive examples.",
    subject=_outgrow_noise,
    check=forces_a_mistake,
    case=Duel,
    search=duels(THRESHOLDS),
    controls=[Control("NC_n − n ≥ d − 1 is enough", subject=partial(_outgrow_noise, short_by=1))],
    rests_on=[CLOSED_FORM, "noisy/theorem-3.3/adversary"],
)

_COUNTING_POSITIVES = partial(after_the_witness, clock=Clock.POSITIVES)

a_witness_forces_a_mistake_on_an_infinite_class = Claim(
    "noisy/theorem-c.3/infinite-classes/adversary",
    "If an infinite class has a witness of d points at noise n, a mistake can be forced after "
    "d − n distinct positive examples, with at most n noisy ones.",
    subject=_COUNTING_POSITIVES,
    check=forces_a_mistake,
    case=Duel,
    search=witness_duels(
        ["rows-and-columns", "optional-columns", "lemma-3.5", "co-singletons"], [1, 3]
    ),
    controls=[Control("forced one example later", subject=partial(_COUNTING_POSITIVES, later=1))],
)


def _trusting_the_lines(match: LinedMatch) -> Promise:
    lines = certified(match.hypotheses, match.lines)
    needed = 1 + max((line.intercept for line in lines), default=0)
    generator = partial(positives_generator, threshold=needed, closure=infinite_closure)
    promise = Promise(generator, lambda _: needed, Clock.POSITIVES)
    return promise.only_if(lambda _: all(line.slope <= 1 for line in lines))


slope_one_is_enough_whatever_the_noise = Claim(
    "noisy/theorem-c.3/infinite-classes",
    "If NC_n − n < d for all n, playing from the closure at the level d_t − d is right from d "
    "distinct positive examples, whatever the noise. Here d_t counts the distinct examples so far.",
    subject=_trusting_the_lines,
    check=is_kept,
    case=LinedMatch,
    search=streams_on(["tails", "tails-with-core", EVEN_TAILS], [0, 3], with_lines, streams=12),
    controls=[one_example_sooner(_trusting_the_lines)],
    rests_on=[SUBSETS],
)
