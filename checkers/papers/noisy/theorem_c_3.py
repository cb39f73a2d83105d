"""Theorem C.3: one threshold of positive examples exists exactly when NC_n − n is bounded.

The readings that fail come last: with another definition, or with half of a repair. Each of their
counterexamples needs a fact about all noise levels or all streams. The check establishes it by set
arithmetic, from a property of the class that a two-line argument turns into that fact.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Budget, Claim, Control, Exhaust, Finding, analyze
from limitcheck.checkers.papers.noisy.common.duels import (
    THRESHOLDS,
    UNBOUNDED_WITNESS,
    Duel,
    Fought,
    adversary_claim,
    after_the_witness,
    duel_on,
    duels,
    show_largest_witness,
    witness_duels,
)
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    EVEN_TAILS,
    LinedMatch,
    certified,
    infinite_closure,
    named,
    streams_on,
    with_lines,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    CLOSED_FORM,
    SUBSETS,
    generator_claim,
    nc,
    one_example_sooner,
)
from limitcheck.spec import Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, Match, StoredClass
from limitcheck.spec.generation import (
    Clock,
    Guarantee,
    HypothesisClass,
    Point,
    Promise,
    positives_generator,
)
from limitcheck.spec.kinds import families_of
from limitcheck.spec.kinds.families.family_witnesses import Escape, Progression
from limitcheck.spec.kinds.witnesses import InvalidWitness
from limitcheck.spec.logic.solving import with_infinite_image


def _outgrow_noise(duel: Duel, short_by: int = 0) -> Fought:
    if (hypotheses := duel.with_finite_core()) is None:
        return None
    positives = duel.thresholds[0]
    noise = next(n for n in count(1) if nc(hypotheses, n) >= n + positives - short_by)
    game = show_largest_witness(duel, noise)
    return None if game is None else (game, Guarantee(positives, clock=Clock.POSITIVES))


a_dimension_that_outgrows_noise_defeats_every_threshold = adversary_claim(
    "noisy/theorem-c.3",
    "If NC_n − n ≥ d for some n, a mistake can be forced after d distinct positive examples.",
    subject=_outgrow_noise,
    search=duels(THRESHOLDS),
    controls=[Control("NC_n − n ≥ d − 1 is enough", subject=partial(_outgrow_noise, short_by=1))],
    rests_on=[CLOSED_FORM, "noisy/theorem-3.3/adversary"],
)

_COUNTING_POSITIVES = partial(after_the_witness, clock=Clock.POSITIVES)

a_witness_forces_a_mistake_on_an_infinite_class = adversary_claim(
    "noisy/theorem-c.3/infinite-classes/adversary",
    "If an infinite class has a witness of d points at noise n, a mistake can be forced after "
    "d − n distinct positive examples, with at most n noisy ones.",
    subject=_COUNTING_POSITIVES,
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


slope_one_is_enough_whatever_the_noise = generator_claim(
    "noisy/theorem-c.3/infinite-classes",
    "If NC_n − n < d for all n, playing from the closure at the level d_t − d is right from d "
    "distinct positive examples, whatever the noise. Here d_t counts the distinct examples so far.",
    subject=_trusting_the_lines,
    case=LinedMatch,
    search=streams_on(["tails", "tails-with-core", EVEN_TAILS], [0, 3], with_lines, streams=12),
    controls=[one_example_sooner(_trusting_the_lines)],
    rests_on=[SUBSETS],
)

_CANDIDATES = ("tails", "co-singletons")

_AT_MOST_N = (
    "Each member lacks only finitely many points, and each point lies in only finitely many "
    "members. A member that misses at most n of n + 1 points holds one, so finitely many do, and "
    "they share infinitely many points. Hence NC_n ≤ n for all n."
)
_ARGUMENT = "the short argument for NC_n ≤ n that is given, whose premises isl checks"


def _all_cofinite(hypotheses: HypothesisClass) -> bool:
    """Whether each member lacks only finitely many points."""
    union = families_of(hypotheses)
    return union is not None and all(
        with_infinite_image(family.absent(family.required)).is_empty() for family in union.families
    )


def _at_most_n(hypotheses: HypothesisClass) -> bool:
    """Whether the premises of `_AT_MOST_N` hold."""
    union = families_of(hypotheses)
    return (
        union is not None
        and _all_cofinite(hypotheses)
        and all(
            with_infinite_image(f.possible.intersect_domain(f.allowed).reverse()).is_empty()
            for f in union.families
        )
    )


class SchemeCase(Case):
    """A class, with a scheme for NC_1 = ∞ if one is known."""

    hypotheses: StoredClass
    scheme: Annotated[Progression | Escape, Field(discriminator="kind")] | None = None


def _candidates(budget: Budget) -> Iterator[SchemeCase]:
    for hypotheses in map(named, _CANDIDATES):
        witness = analyze(hypotheses).levels[1].witness
        scheme = witness if isinstance(witness, Progression | Escape) else None
        yield SchemeCase(hypotheses=hypotheses, scheme=scheme)


def _is_enough_for_2_4(bounded: Callable[[HypothesisClass], bool], case: SchemeCase) -> Judgement:
    if not bounded(case.hypotheses):
        return vacuous("NC_n − n is not shown to be bounded.")
    core = case.hypotheses.core()
    if not core.is_finite():
        return holds()
    return violated(
        _AT_MOST_N,
        f"But the core {core} is finite, so by Theorem 3.1 the class fails Definition 2.4.",
    )


def _is_needed_for_d_1(meets_d_1: Callable[[HypothesisClass], bool], case: SchemeCase) -> Judgement:
    if case.scheme is None or not meets_d_1(case.hypotheses):
        return vacuous("The class is not shown to meet Definition D.1 with an infinite NC_1.")
    try:
        case.scheme.certify(case.hypotheses, 1)
    except InvalidWitness as reason:
        return vacuous(f"The scheme shows nothing: {reason}.")
    return violated(
        "Each member lacks only finitely many points. In round t, play an unseen point that comes "
        "after the first t points of X. If the target lacks none after the first d, this is right "
        "from d positive examples on, whatever the noise. So the class meets Definition D.1.",
        f"{case.scheme} Hence NC_1 = ∞, and NC_n − n is not bounded.",
    )


_READ_C_1 = "Read the theorem as one about Definition C.1, as its proof does."


def _as_a_match(case: SchemeCase) -> LinedMatch:
    """The class of a counterexample, for the generator that Definition C.1 does allow on it."""
    target = next(iter(case.hypotheses)).name
    return with_lines(Match(hypotheses=case.hypotheses, target=target, noise=0, prefix=()))


def _as_a_duel(case: SchemeCase) -> Duel:
    """The class of a counterexample, for the adversary that shows it to fail Definition C.1."""
    assert case.scheme is not None
    opening = tuple(case.scheme.sample(case.hypotheses, 1, UNBOUNDED_WITNESS))
    (answer,) = case.hypotheses.universe.first(1, outside=opening)
    return duel_on(case.hypotheses, answer, noise=1, prefix=opening)


the_condition_is_too_weak_for_definition_2_4 = Claim(
    "noisy/theorem-c.3/for-definition-2.4",
    "If NC_n − n is bounded, the class is uniformly noise-independent generatable in the sense of "
    "Definition 2.4, which counts all distinct examples.",
    subject=_at_most_n,
    check=_is_enough_for_2_4,
    case=SchemeCase,
    search=Exhaust(_candidates, f"the classes {' and '.join(_CANDIDATES)}"),
    expected="refuted",
    rests_on=["noisy/theorem-3.1/infinite-classes/adversary"],
    assumes=[_ARGUMENT, "that a finite core defeats every generator (Theorem 3.1)"],
    finding=Finding(
        "This is our reading, and no error of the paper. Definitions 2.4 and C.1 give their "
        "notions one name, which the theorem uses, but it stands in Appendix C and its proof is "
        "about C.1.",
        True,
        _READ_C_1,
        ("noisy/theorem-c.3", "noisy/theorem-c.3/infinite-classes"),
        kind="ours",
    ),
    to_repair=_as_a_match,
)

the_condition_is_too_strong_for_definition_d_1 = Claim(
    "noisy/theorem-c.3/for-definition-d.1",
    "If some generator is right from a number of distinct positive examples that depends only on "
    "the target (Definition D.1), then NC_n − n is bounded.",
    subject=_all_cofinite,
    check=_is_needed_for_d_1,
    case=SchemeCase,
    search=Exhaust(_candidates, f"the classes {' and '.join(_CANDIDATES)}"),
    expected="refuted",
    assumes=["the short argument for Definition D.1 that is given, whose premise isl checks"],
    finding=Finding(
        "This is our literal reading of a cross-reference, and no error in the theorem. In our "
        "copy the sentence before it points to Definition D.1, where C.1 is evidently meant.",
        True,
        _READ_C_1,
        ("noisy/theorem-c.3", "noisy/theorem-c.3/infinite-classes/adversary"),
        "The Lean library pengzhang91/generation-in-the-limit-lib also records the label.",
        kind="ours",
    ),
    to_repair=_as_a_duel,
)


def _is_right_from_one_positive(count: Callable[[Sequence[Point]], int], match: Match) -> Judgement:
    if not _at_most_n(match.hypotheses):
        return vacuous("NC_n − n < 1 is not shown.")
    generator = positives_generator(match.hypotheses, 1, count=count)
    return match.judge(generator, 1, Clock.POSITIVES).given(f"{_AT_MOST_N} So take d = 1.")


def _repeating(budget: Budget) -> Iterator[Match]:
    for times in range(1, 5):
        yield Match(hypotheses=named("tails"), target="tail(p=0)", noise=0, prefix=(0,) * times)


the_level_must_count_as_the_version_space_does = Claim(
    "noisy/theorem-c.3/generator-counting-rounds",
    "If NC_n − n < d for all n and the examples are read as a set, playing from the closure at the "
    "level t − d in round t is right from d distinct positive examples.",
    subject=len,
    check=_is_right_from_one_positive,
    case=Match,
    search=Exhaust(_repeating, "the first tail, shown its first point up to 4 times"),
    expected="refuted",
    assumes=[_ARGUMENT],
    finding=Finding(
        "This is our mixture of two readings, and no error of the paper. Its level t − d is right "
        "with its version space as printed. Only once the examples are read as a set does each "
        "repeat raise that level without adding a point.",
        True,
        "Use the level d_t − d, where d_t counts distinct examples.",
        ("noisy/theorem-c.3/infinite-classes",),
        "The Lean library pengzhang91/generation-in-the-limit-lib also records the repeats.",
        kind="ours",
    ),
    to_repair=with_lines,
)
