"""Theorem 3.3: a threshold for each noise level n exists exactly when every NC_n is finite."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from limitcheck.checkers import Budget, Claim, Control, Exhaust, Finding
from limitcheck.checkers.papers.noisy.common.duels import (
    adversary_claim,
    after_the_witness,
    at_dimension,
    committed_early,
    duels,
    witness_duels,
)
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    LinedMatch,
    certified,
    highest,
    infinite_closure,
    streams_on,
    trusting,
    with_lines,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    CLOSED_FORM,
    LEAN_CREDIT,
    SMALL_CLASSES,
    SUBSETS,
    at_levels,
    drawn_matches,
    generator_claim,
    is_kept_at_dimension,
    nc,
    one_example_sooner,
    reference,
    small_classes,
    small_matches,
)
from limitcheck.checkers.papers.noisy.definition_3_2 import NoisyClass
from limitcheck.spec import Judgement, Size, holds, vacuous, violated
from limitcheck.spec.generation import (
    Clock,
    Promise,
    brute_force,
    closure_generator,
    settle,
    uniform_generator,
)
from limitcheck.spec.generation.closure import closure_as_printed

_FROM_LEVEL_0 = Promise(
    partial(uniform_generator, dimension=reference), lambda m: nc(m.hypotheses, m.noise) + 1
)
_from_level_1 = partial(uniform_generator, dimension=reference, lowest_level=1)
_FROM_LEVEL_1 = replace(_FROM_LEVEL_0, generator=_from_level_1)
_APPENDIX_E = _FROM_LEVEL_1.only_if(lambda m: m.noise >= 1)

appendix_e_is_right_past_the_dimension = generator_claim(
    "noisy/theorem-3.3",
    "Appendix E's generator, reading the examples as a set, is right from NC_n + 1 distinct "
    "examples at every noise level n ≥ 1.",
    subject=_APPENDIX_E,
    check=is_kept_at_dimension,
    search=drawn_matches(1, 3, 170),
    controls=[
        one_example_sooner(_APPENDIX_E),
        Control("ignores noise", subject=replace(_APPENDIX_E, generator=closure_generator)),
    ],
    rests_on=[CLOSED_FORM, SUBSETS],
)


def repeats_use_up_noise(repaired_by: str) -> Finding:
    """The slip in the version space, which Appendices E and F both meet."""
    return Finding(
        "In the version space H(x_{1:d}; n), each repeated example uses up one unit of noise. Its "
        "definition compares the size of a set with the length of a sequence, so the generator can "
        "be left with no consistent hypothesis.",
        True,
        "Let d count distinct examples, or read the sequence as a set.",
        (repaired_by,),
        LEAN_CREDIT,
        kind="definition",
    )


repeats_break_appendix_e_as_printed = generator_claim(
    "noisy/theorem-3.3/generator-as-printed",
    "Appendix E's generator, with the version space as printed, is right from NC_n + 1 distinct "
    "examples at every noise level n ≥ 1.",
    subject=replace(_APPENDIX_E, generator=partial(_from_level_1, closure=closure_as_printed)),
    check=is_kept_at_dimension,
    search=small_matches(1),
    expected="refuted",
    finding=repeats_use_up_noise("noisy/theorem-3.3"),
)

appendix_e_does_not_extend_to_level_0 = generator_claim(
    "noisy/theorem-3.3/extended-to-no-noise",
    "When there is no noise, Appendix E's generator, whose levels start at 1, is right from C + 1 "
    "distinct examples.",
    subject=_FROM_LEVEL_1.only_if(lambda m: m.noise == 0),
    check=is_kept_at_dimension,
    search=small_matches(0),
    expected="refuted",
    finding=Finding(
        "This is our extension to n = 0, and no error of the paper, whose noise levels start at 1. "
        "Its generator uses level 0 to mean 'none yet', and may then play any point.",
        True,
        "Keep 'none yet' apart from level 0, and play from the closure at level 0.",
        ("noisy/theorem-3.3/with-level-0",),
        LEAN_CREDIT,
        kind="ours",
    ),
)

with_level_0_it_is_right_without_noise_too = generator_claim(
    "noisy/theorem-3.3/with-level-0",
    "If Appendix E's generator may also play from the closure at level 0, it is right from "
    "NC_n + 1 distinct examples at every noise level n ≥ 0.",
    subject=_FROM_LEVEL_0,
    check=is_kept_at_dimension,
    search=drawn_matches(0, 1),
    controls=[one_example_sooner(_FROM_LEVEL_0)],
    rests_on=[CLOSED_FORM],
)


def _trusting_the_lines(match: LinedMatch) -> Promise:
    lines = certified(match.hypotheses, match.lines)
    return Promise(
        partial(uniform_generator, dimension=trusting(lambda _: lines), closure=infinite_closure),
        lambda m: highest(lines, m.noise) + 1,
    )


appendix_e_is_right_on_infinite_classes = generator_claim(
    "noisy/theorem-3.3/infinite-classes",
    "On an infinite class with every NC_n finite, Appendix E's generator, reading the examples as "
    "a set, is right from NC_n + 1 distinct examples at noise level n.",
    subject=_trusting_the_lines,
    case=LinedMatch,
    search=streams_on(
        ["tails-with-core", "rows-and-columns", "optional-columns"],
        [1, 2],
        with_lines,
        streams=6,
    ),
    controls=[one_example_sooner(_trusting_the_lines)],
    rests_on=[SUBSETS],
)


a_mistake_is_forced_at_the_dimension = adversary_claim(
    "noisy/theorem-3.3/adversary",
    "If 1 ≤ NC_n < ∞, a mistake can be forced at NC_n distinct examples, of which at most n are "
    "noisy.",
    subject=at_dimension,
    search=duels(at_levels(1, 3), (1, 3)),
    controls=[
        Control("forced at NC_n + 1", subject=partial(at_dimension, beyond=1)),
        committed_early(at_dimension),
    ],
    rests_on=[CLOSED_FORM],
)

_COUNTING_ALL = partial(after_the_witness, clock=Clock.DISTINCT)

a_witness_forces_a_mistake_on_an_infinite_class = adversary_claim(
    "noisy/theorem-3.3/infinite-classes/adversary",
    "If an infinite class has a witness of d points at noise n, a mistake can be forced after d "
    "distinct examples, of which at most n are noisy.",
    subject=_COUNTING_ALL,
    search=witness_duels(["rows-and-columns", "optional-columns", "lemma-3.5"], [1, 3]),
    controls=[Control("forced one example later", subject=partial(_COUNTING_ALL, later=1))],
)


def is_the_least_threshold(threshold: Callable[[Size], Size], case: NoisyClass) -> Judgement:
    from limitcheck.checkers.kinds.finite.solved_games import game_threshold

    hypotheses, n = case.hypotheses.listed(), case.noise
    if hypotheses is None:
        return vacuous("The game is solved for finite classes only.")
    least, dimension = game_threshold(hypotheses, n), settle(brute_force, hypotheses, n).lower
    if least == threshold(dimension):
        return holds()
    return violated(
        f"Trying every sample gives NC_{n} = {dimension}, "
        f"so the threshold claimed is {threshold(dimension)}.",
        f"Solving the game at noise {n} shows that the least number of distinct examples "
        f"from which some generator is never wrong is {least}.",
    )


def _most_noise(budget: Budget) -> int:
    return budget.pick(2, 5)


def _cases(budget: Budget) -> Iterator[NoisyClass]:
    for hypotheses in small_classes():
        for noise in range(_most_noise(budget) + 1):
            yield NoisyClass(hypotheses=hypotheses, noise=noise)


GAME = Claim(
    "noisy/theorem-3.3/game",
    "Even a generator that is told the noise level n needs NC_n + 1 distinct examples to be "
    "never wrong, and no more.",
    subject=lambda dimension: dimension + 1,
    check=is_the_least_threshold,
    case=NoisyClass,
    search=Exhaust(
        _cases,
        lambda budget: (
            f"every generator and every stream, on {SMALL_CLASSES}, with n ≤ "
            f"{_most_noise(budget)}; no larger class was tried"
        ),
    ),
    controls=[
        Control("one example sooner", subject=lambda dimension: max(dimension, 1)),
        Control("one example later", subject=lambda dimension: dimension + 2),
    ],
)
