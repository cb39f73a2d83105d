"""Definition 3.2: the closed form of NC_n equals the raw definition on finite classes."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

from limitcheck.checkers import Claim, Control, Obligation
from limitcheck.checkers.kinds.analysis import PROVED_UP_TO
from limitcheck.checkers.papers.noisy.common.all_classes import on_every_class
from limitcheck.spec import Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import brute_force, settle
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies
from limitcheck.spec.sets.languages import show_points

if TYPE_CHECKING:
    from limitcheck.checkers.smt.gateway import Symbolic
    from limitcheck.checkers.smt.symbolic_classes import SymbolicClass

THOROUGH_SIZE = 8

Formula: TypeAlias = Callable[[Any, int, Any], Any]
"""What a minimal subfamily V is worth, given |∩V|, |V| and n: integers, or the solver's terms."""


class NoisyClass(Case):
    hypotheses: StoredClass
    noise: Natural


def equals_the_definition(formula: Formula, case: NoisyClass) -> Judgement:
    hypotheses, noise = case.hypotheses.listed(), case.noise
    if hypotheses is None:
        return vacuous("The class is not finite.")
    lines = [subfamily.line(hypotheses) for subfamily in minimal_subfamilies(hypotheses)]
    claimed = max((formula(line.intercept, line.slope, noise) for line in lines), default=0)
    raw = settle(brute_force, hypotheses, noise)
    if claimed == raw.lower:
        return holds()
    assert isinstance(raw.lower, int)
    largest = raw.witness.sample(hypotheses, noise, raw.lower) if raw.witness else []
    return violated(
        f"At noise {noise}, trying every sample finds no witness larger than "
        f"{show_points(sorted(largest))}, so NC_{noise} = {raw.lower}.",
        f"The formula gives {claimed}.",
    )


def _obligations(formula: Formula, count: int) -> Iterator[Obligation[NoisyClass]]:
    """Three kinds of obligation give the equality, and none has a quantifier.

    1. The version space of every witness contains a minimal subfamily V.
    2. A sample whose version space contains a minimal V has no more points than V is worth.
    3. For a minimal V, some witness has as many points as V is worth: `line_sample` is one.

    The last two are proved for V = {h1, …, hk} only. Renaming the hypotheses turns any V of size k
    into that one, permutes the regions, and changes neither the scope nor the two statements.
    A minimal V has at least two members, because every support is infinite.
    """
    from limitcheck.checkers.smt.symbolic_classes import Sample, any_class, line_sample, singles

    hypotheses, noise = any_class(f"closed form, {count} hypotheses: cover", count)
    problem, sample = hypotheses.problem, Sample.free(hypotheses)
    consistent = sample.version_space(noise)
    covered = problem.any(
        problem.all([hypotheses.minimal(family), *(consistent[h] for h in singles(family))])
        for family in hypotheses.regions
        if family.bit_count() >= 2
    )
    yield _oblige(hypotheses, noise, hypotheses.given(sample.is_witness(noise), covered))

    for size in range(2, count + 1):
        family, name = (1 << size) - 1, f"closed form, {size} of {count} hypotheses"

        hypotheses, noise = any_class(f"{name}: at most", count)
        sample = Sample.free(hypotheses)
        consistent = sample.version_space(noise)
        hypotheses.problem.require(hypotheses.minimal(family))
        hypotheses.problem.require(*(consistent[h] for h in singles(family)))
        worth = formula(hypotheses.core_size(family), size, noise)
        yield _oblige(hypotheses, noise, sample.size <= worth)

        hypotheses, noise = any_class(f"{name}: at least", count)
        sample = line_sample(hypotheses, family, noise)
        hypotheses.problem.require(hypotheses.minimal(family))
        worth = formula(hypotheses.core_size(family), size, noise)
        attained = [*sample.available(), sample.is_witness(noise), sample.size >= worth]
        yield _oblige(hypotheses, noise, hypotheses.problem.all(attained))


def _oblige(
    hypotheses: "SymbolicClass", noise: "Symbolic", conclusion: "Symbolic"
) -> Obligation[NoisyClass]:
    return Obligation(
        hypotheses.problem,
        conclusion,
        lambda model: NoisyClass(hypotheses=hypotheses.read(model), noise=model.integer(noise)),
        [noise, *hypotheses.bulk()],
    )


CLOSED_FORM = Claim(
    "noisy/definition-3.2/closed-form",
    "For a finite class, NC_n is the largest |∩V| + n·|V| over the inclusion-minimal subclasses V "
    "with a finite intersection, or 0 if there is none.",
    subject=lambda shared, members, n: shared + n * members,
    check=equals_the_definition,
    case=NoisyClass,
    states_result=True,
    search=on_every_class(_obligations, (PROVED_UP_TO, THOROUGH_SIZE)),
    controls=[
        Control("one more", subject=lambda shared, members, n: shared + n * members + 1),
        Control("the shared points do not count", subject=lambda shared, members, n: n * members),
        Control("the slope is always 2", subject=lambda shared, members, n: shared + n * 2),
    ],
)
