"""The generators whose threshold is the same for every target: Theorems 3.1, 3.3 and B.2."""

from dataclasses import replace
from functools import partial

from limitcheck.checkers import Claim, Control, Draw, Exhaust, Finding
from limitcheck.checkers.papers.noisy.games import (
    CLOSED_FORM,
    HARD_SCOPE,
    LEAN_CREDIT,
    SMALL_SCOPE,
    Promise,
    is_kept,
    matches,
    nc,
    one_example_sooner,
    reference,
    small_matches,
)
from limitcheck.spec import Judgement
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import closure_generator, core_generator, uniform_generator
from limitcheck.spec.generation.closure import closure_as_printed
from limitcheck.strategies import finite_classes, scenarios

_FROM_THE_CORE = Promise(
    core_generator, lambda match: 1, premise=lambda match: not match.hypotheses.core().is_finite()
)

playing_from_an_infinite_core_never_errs = Claim(
    "noisy/theorem-3.1",
    "If the hypotheses share infinitely many points, playing those is right from the first round, "
    "whatever the noise.",
    subject=_FROM_THE_CORE,
    check=is_kept,
    case=Match,
    search=Draw(
        scenarios(finite_classes(core="infinite"), max_noise=6).map(Match.of),
        f"{HARD_SCOPE}, noise ≤ 6",
    ),
    controls=[
        Control(
            "plays from the first hypothesis",
            subject=replace(_FROM_THE_CORE, generator=lambda h: core_generator(h.first(1))),
        )
    ],
)

_APPENDIX_E = Promise(
    partial(uniform_generator, dimension=reference, lowest_level=1),
    lambda match: nc(match.hypotheses, match.noise) + 1,
    premise=lambda match: match.noise >= 1,
)


def _is_kept_at_dimension(promise: Promise, match: Match) -> Judgement:
    dimension = nc(match.hypotheses, match.noise)
    return is_kept(promise, match).given(f"Its dimension is NC_{match.noise} = {dimension}.")


appendix_e_is_right_past_the_dimension = Claim(
    "noisy/theorem-3.3",
    "Appendix E's generator, reading the examples as a set, is right from NC_n + 1 distinct "
    "examples at every noise level n ≥ 1.",
    subject=_APPENDIX_E,
    check=_is_kept_at_dimension,
    case=Match,
    search=Draw(matches(1, 3), f"{HARD_SCOPE}, noise 1 to 3", examples=200),
    controls=[
        one_example_sooner(_APPENDIX_E),
        Control("ignores noise", subject=replace(_APPENDIX_E, generator=closure_generator)),
    ],
    rests_on=[CLOSED_FORM, "noisy/definition-3.2/subsets"],
)

REPEATS_USE_UP_NOISE = (
    "The version space H(x_{1:d}; n) compares the size of a set with the length of a sequence, so "
    "each repeated example uses up one unit of noise, and the generator can be left with ⊥."
)
COUNT_DISTINCT = "Let d count distinct examples, or read the sequence as a set."

repeats_break_appendix_e_as_printed = Claim(
    "noisy/theorem-3.3/generator-as-printed",
    "Appendix E's generator, with the version space as printed, is right from NC_n + 1 distinct "
    "examples.",
    subject=replace(
        _APPENDIX_E,
        generator=partial(
            uniform_generator, dimension=reference, lowest_level=1, closure=closure_as_printed
        ),
    ),
    check=_is_kept_at_dimension,
    case=Match,
    search=Exhaust(lambda budget: small_matches(1), SMALL_SCOPE),
    expected="refuted",
    finding=Finding(
        REPEATS_USE_UP_NOISE, True, COUNT_DISTINCT, ("noisy/theorem-3.3",), LEAN_CREDIT
    ),
)

_WITHOUT_NOISE = replace(_APPENDIX_E, premise=lambda match: match.noise == 0)

appendix_e_does_not_extend_to_level_0 = Claim(
    "noisy/theorem-3.3/extended-to-no-noise",
    "Appendix E's generator, whose levels start at 1, is also right from C + 1 distinct examples "
    "when there is no noise.",
    subject=_WITHOUT_NOISE,
    check=_is_kept_at_dimension,
    case=Match,
    search=Exhaust(lambda budget: small_matches(0), SMALL_SCOPE),
    expected="refuted",
    finding=Finding(
        "An extension of ours, and no error of the paper, whose noise levels start at 1. The "
        "generator uses level 0 to mean 'none yet', and then may play any point.",
        True,
        "Keep 'none yet' apart from level 0, and play from the closure at level 0.",
        ("noisy/theorem-3.3/with-level-0",),
        LEAN_CREDIT,
    ),
)

_FROM_LEVEL_0 = Promise(partial(uniform_generator, dimension=reference), _APPENDIX_E.threshold)

with_level_0_it_is_right_without_noise_too = Claim(
    "noisy/theorem-3.3/with-level-0",
    "With a level 0 of its own, Appendix E's generator is right from NC_n + 1 distinct examples "
    "for n = 0 too.",
    subject=_FROM_LEVEL_0,
    check=_is_kept_at_dimension,
    case=Match,
    search=Draw(matches(0, 1), f"{HARD_SCOPE}, noise ≤ 1"),
    controls=[one_example_sooner(_FROM_LEVEL_0)],
    rests_on=[CLOSED_FORM],
)

_FROM_THE_CLOSURE = replace(_WITHOUT_NOISE, generator=closure_generator)

playing_from_the_closure_is_right_past_c = Claim(
    "noisy/theorem-b.2",
    "Without noise, playing from the closure is right from C + 1 distinct examples.",
    subject=_FROM_THE_CLOSURE,
    check=_is_kept_at_dimension,
    case=Match,
    search=Draw(matches(0, 0), f"{HARD_SCOPE}, no noise"),
    controls=[one_example_sooner(_FROM_THE_CLOSURE)],
    rests_on=[CLOSED_FORM],
)
