"""Definition 3.2: our closed form for NC_n of a finite class, and how witnesses behave."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import ge, le
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from limitcheck.checkers import Budget, Claim, Control, Obligation, Prove
from limitcheck.checkers.kinds.analysis import PROVED_UP_TO
from limitcheck.spec import Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import FiniteClass, Point, brute_force, closure, is_witness, settle
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies
from limitcheck.spec.sets.languages import show_points

if TYPE_CHECKING:
    from limitcheck.checkers.smt.gateway import Sat, Symbolic
    from limitcheck.checkers.smt.symbolic_classes import SymbolicClass

C = TypeVar("C", bound=Case)


def on_every_class(
    obligations: Callable[[Any, int], Iterable[Obligation[C]]],
    largest: tuple[int, int] = (6, 8),
    *,
    smallest: int = 1,
    rest: str = "and every n; no larger or infinite class",
) -> Prove[C]:
    """`obligations` takes the subject and a number of hypotheses, and `rest` ends the scope.

    `largest` is the greatest such number, usually and when thorough.
    """

    def all_sizes(subject: Any, budget: Budget) -> Iterator[Obligation[C]]:
        for count in range(smallest, budget.pick(*largest) + 1):
            yield from obligations(subject, count)

    return Prove(
        all_sizes,
        lambda budget: (
            f"every class of at most {budget.pick(*largest)} hypotheses, with intersections of any "
            f"size, {rest}"
        ),
        direct=True,
    )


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
    from limitcheck.checkers.smt.symbolic_classes import (
        SymbolicSample,
        any_class,
        line_sample,
        singles,
    )

    plain, noise = any_class("", count)
    hypotheses = plain.branch(f"closed form, {count} hypotheses: cover")
    problem, sample = hypotheses.problem, SymbolicSample.free(hypotheses)
    consistent = sample.version_space(noise)
    covered = problem.any(
        problem.all([hypotheses.minimal(family), *(consistent[h] for h in singles(family))])
        for family in hypotheses.regions
        if family.bit_count() >= 2
    )
    yield _oblige(hypotheses, noise, hypotheses.given(sample.is_witness(noise), covered))

    for size in range(2, count + 1):
        family, name = (1 << size) - 1, f"closed form, {size} of {count} hypotheses"

        hypotheses = plain.branch(f"{name}: at most")
        sample = SymbolicSample.free(hypotheses)
        consistent = sample.version_space(noise)
        hypotheses.problem.require(hypotheses.minimal(family))
        hypotheses.problem.require(*(consistent[h] for h in singles(family)))
        worth = formula(hypotheses.core_size(family), size, noise)
        yield _oblige(hypotheses, noise, sample.size <= worth)

        hypotheses = plain.branch(f"{name}: at least")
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


Part: TypeAlias = Literal["sample", "noise", "members"]
Order: TypeAlias = Callable[[Any, Any], Any]
"""How a part before the change compares with that part after it. It applies to sets too."""


class Change(Case):
    """A sample, a noise level and a subclass, before and after one of the three changes."""

    hypotheses: StoredClass
    sample: tuple[list[StoredPoint], list[StoredPoint]]
    noise: tuple[Natural, Natural]
    members: tuple[list[str], list[str]]


def stays_a_witness(part: Part, order: Order, case: Change) -> Judgement:
    if (hypotheses := case.hypotheses.listed()) is None:
        return vacuous("The class is not finite.")
    pairs: dict[Part, list[Any]] = {
        "sample": [set(points) for points in case.sample],
        "noise": list(case.noise),
        "members": [set(names) for names in case.members],
    }
    if not order(*pairs.pop(part)) or any(before != after for before, after in pairs.values()):
        return vacuous("This is not the change that the claim speaks of.")
    samples = [list(dict.fromkeys(points)) for points in case.sample]
    before, after = zip(map(hypotheses.only, case.members), samples, case.noise, strict=True)
    if not is_witness(*before):
        return vacuous("The first sample is no witness.")
    if is_witness(*after):
        return holds()
    return violated(f"{_closure(*before)}: a witness.", f"{_closure(*after)}: no witness.")


def _closure(hypotheses: FiniteClass, sample: list[Point], noise: int) -> str:
    common = closure(hypotheses, sample, noise)
    names = ", ".join(h.name for h in hypotheses.members)
    value = "⊥" if common is None else common
    return f"In {{{names}}} at noise {noise}, the closure of {show_points(sample)} is {value}"


def _change_obligations(part: Part, order: Order, count: int) -> Iterator[Obligation[Change]]:
    """The part is chosen twice, and the other two once."""
    from limitcheck.checkers.smt.symbolic_classes import SymbolicSample, any_class, names, singles

    hypotheses, noise = any_class(f"changing the {part}, {count} hypotheses", count)
    problem, everyone = hypotheses.problem, singles(hypotheses.everyone)
    samples, noises = [SymbolicSample.free(hypotheses)] * 2, [noise] * 2
    members = [dict.fromkeys(everyone, problem.lift(True))] * 2
    if part == "sample":
        samples[1] = SymbolicSample.free(hypotheses, "after")
        problem.require(*map(order, *(sample.counts.values() for sample in samples)))
    elif part == "noise":
        noises[1] = problem.natural("after")
        problem.require(order(*noises))
    else:
        members = [{h: problem.boolean(f"in_{side}_{h}") for h in everyone} for side in (0, 1)]
        for h in everyone:
            problem.require(order(*(problem.choose(side[h], 1, 0) for side in members)))
        problem.require(*(problem.any(side.values()) for side in members))

    def read(model: "Sat") -> Change:
        found = hypotheses.read(model)
        masks = (sum(h for h in everyone if model.truth(side[h])) for side in members)
        return Change.model_validate(
            {
                "hypotheses": found,
                "sample": [sample.read(model, found) for sample in samples],
                "noise": [model.integer(level) for level in noises],
                "members": [names(mask) for mask in masks],
            }
        )

    before, after = map(SymbolicSample.is_witness, samples, noises, members)
    smaller = [*noises, *hypotheses.bulk(), *(sample.size for sample in samples)]
    yield Obligation(problem, hypotheses.given(before, after), read, smaller)


def _claim(
    name: str, statement: str, part: Part, order: Order, reverse: str
) -> Claim[Order, Change]:
    return Claim(
        f"noisy/definition-3.2/{name}",
        statement,
        subject=order,
        check=partial(stays_a_witness, part),
        case=Change,
        search=on_every_class(partial(_change_obligations, part)),
        controls=[Control(reverse, subject=lambda before, after: order(after, before))],
    )


CLAIMS = [
    _claim(
        "subsets",
        "Call a set a witness at noise n if its closure there is finite and not ⊥. Every subset of "
        "a witness is one, so there are witnesses of all sizes up to NC_n.",
        "sample",
        ge,
        "supersets instead",
    ),
    _claim(
        "monotone-in-noise",
        "If the closure of a set at noise n is finite and not ⊥, so is its closure at every m ≥ n. "
        "Hence NC_n ≤ NC_m.",
        "noise",
        le,
        "less noise instead",
    ),
    _claim(
        "monotone-in-class",
        "If the closure of a set in a class G is finite and not ⊥, so is its closure in every "
        "H ⊇ G. Hence NC_n(G) ≤ NC_n(H).",
        "members",
        le,
        "a subclass instead",
    ),
]
