"""The generators whose threshold depends on the target: Lemma 3.6 and Theorem B.3."""

from dataclasses import replace
from functools import cache

from limitcheck.checkers import Claim, Draw, Exhaust, Finding
from limitcheck.checkers.papers.noisy.games import (
    CLOSED_FORM,
    HARD_SCOPE,
    LEAN_CREDIT,
    SMALL_SCOPE,
    Promise,
    is_kept,
    matches,
    one_example_sooner,
    reference,
    small_matches,
)
from limitcheck.checkers.papers.noisy.uniform_generators import COUNT_DISTINCT, REPEATS_USE_UP_NOISE
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import noiseless_non_uniform_generator, non_uniform_generator
from limitcheck.spec.generation.closure import closure_as_printed
from limitcheck.spec.generation.thresholds import noiseless_threshold, non_uniform_threshold

_APPENDIX_F = Promise(
    lambda h: non_uniform_generator(cache(h.first), reference),
    lambda m: non_uniform_threshold(m.hypotheses, m.hypothesis(), m.noise, reference),
)

appendix_f_is_right_on_finite_classes = Claim(
    "noisy/lemma-3.6/finite-classes",
    "Appendix F's generator, reading the examples as a set, is right from max(NC_j(H_j) + 1, j) "
    "distinct examples, where j is the larger of the noise and the target's position.",
    subject=_APPENDIX_F,
    check=is_kept,
    case=Match,
    search=Draw(matches(0, 3), f"{HARD_SCOPE}, noise ≤ 3"),
    controls=[one_example_sooner(_APPENDIX_F)],
    rests_on=[CLOSED_FORM, "noisy/definition-3.2/subsets"],
)

repeats_break_appendix_f_as_printed = Claim(
    "noisy/lemma-3.6/generator-as-printed",
    "Appendix F's generator, with the version space as printed, is right from "
    "max(NC_j(H_j) + 1, j) distinct examples.",
    subject=replace(
        _APPENDIX_F,
        generator=lambda h: non_uniform_generator(
            cache(h.first), reference, closure=closure_as_printed
        ),
    ),
    check=is_kept,
    case=Match,
    search=Exhaust(lambda budget: small_matches(1), SMALL_SCOPE),
    expected="refuted",
    finding=Finding(
        REPEATS_USE_UP_NOISE, True, COUNT_DISTINCT, ("noisy/lemma-3.6/finite-classes",), LEAN_CREDIT
    ),
)


NOISELESS = Promise(
    lambda h: noiseless_non_uniform_generator(cache(h.first), reference),
    lambda m: noiseless_threshold(m.hypotheses, m.hypothesis(), reference),
    premise=lambda match: match.noise == 0,
)

climbing_the_chain_is_right_without_noise = Claim(
    "noisy/theorem-b.3",
    "Without noise, playing from the closure in H_j, for the last j ≤ t with C(H_j) < d_t, is "
    "right from max(C(H_i) + 1, i) distinct examples of a target in H_i.",
    subject=NOISELESS,
    check=is_kept,
    case=Match,
    search=Draw(matches(0, 0), f"{HARD_SCOPE}, no noise"),
    controls=[one_example_sooner(NOISELESS)],
    rests_on=[CLOSED_FORM, "noisy/theorem-b.2"],
)
