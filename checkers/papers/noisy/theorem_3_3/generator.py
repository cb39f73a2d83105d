"""Theorem 3.3, sufficiency: Appendix E's generator, as repaired, as printed and with a level 0."""

from dataclasses import replace
from functools import partial

from limitcheck.checkers import Claim, Control, Finding
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    LinedMatch,
    certified,
    highest,
    infinite_closure,
    streams_on,
    trusting,
    with_lines,
)
from limitcheck.checkers.papers.noisy.common.matches import (
    CLOSED_FORM,
    LEAN_CREDIT,
    SUBSETS,
    drawn_matches,
    is_kept,
    is_kept_at_dimension,
    nc,
    one_example_sooner,
    reference,
    small_matches,
)
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import Promise, closure_generator, uniform_generator
from limitcheck.spec.generation.closure import closure_as_printed

_FROM_LEVEL_0 = Promise(
    partial(uniform_generator, dimension=reference), lambda m: nc(m.hypotheses, m.noise) + 1
)
_from_level_1 = partial(uniform_generator, dimension=reference, lowest_level=1)
_FROM_LEVEL_1 = replace(_FROM_LEVEL_0, generator=_from_level_1)
_APPENDIX_E = _FROM_LEVEL_1.only_if(lambda m: m.noise >= 1)

appendix_e_is_right_past_the_dimension = Claim(
    "noisy/theorem-3.3",
    "Appendix E's generator, reading the examples as a set, is right from NC_n + 1 distinct "
    "examples at every noise level n ≥ 1.",
    subject=_APPENDIX_E,
    check=is_kept_at_dimension,
    case=Match,
    search=drawn_matches(1, 3, examples=200),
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


repeats_break_appendix_e_as_printed = Claim(
    "noisy/theorem-3.3/generator-as-printed",
    "Appendix E's generator, with the version space as printed, is right from NC_n + 1 distinct "
    "examples at every noise level n ≥ 1.",
    subject=replace(_APPENDIX_E, generator=partial(_from_level_1, closure=closure_as_printed)),
    check=is_kept_at_dimension,
    case=Match,
    search=small_matches(1),
    expected="refuted",
    finding=repeats_use_up_noise("noisy/theorem-3.3"),
)

appendix_e_does_not_extend_to_level_0 = Claim(
    "noisy/theorem-3.3/extended-to-no-noise",
    "When there is no noise, Appendix E's generator, whose levels start at 1, is right from C + 1 "
    "distinct examples.",
    subject=_FROM_LEVEL_1.only_if(lambda m: m.noise == 0),
    check=is_kept_at_dimension,
    case=Match,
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

with_level_0_it_is_right_without_noise_too = Claim(
    "noisy/theorem-3.3/with-level-0",
    "If Appendix E's generator may also play from the closure at level 0, it is right from "
    "NC_n + 1 distinct examples at every noise level n ≥ 0.",
    subject=_FROM_LEVEL_0,
    check=is_kept_at_dimension,
    case=Match,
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


appendix_e_is_right_on_infinite_classes = Claim(
    "noisy/theorem-3.3/infinite-classes",
    "On an infinite class with every NC_n finite, Appendix E's generator, reading the examples as "
    "a set, is right from NC_n + 1 distinct examples at noise level n.",
    subject=_trusting_the_lines,
    check=is_kept,
    case=LinedMatch,
    search=streams_on(
        ["tails-with-core", "rows-and-columns", "optional-columns"],
        [1, 2],
        with_lines,
        witnesses=True,
    ),
    controls=[one_example_sooner(_trusting_the_lines)],
    rests_on=[SUBSETS],
)
