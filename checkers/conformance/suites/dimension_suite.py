"""The suite `dimension`: NC_n of a finite class."""

from functools import cache, partial
from random import Random

from limitcheck.checkers.conformance.messages import DimensionReply, DimensionRequest
from limitcheck.checkers.conformance.sessions import Session, excerpt
from limitcheck.checkers.conformance.suites import suite_classes
from limitcheck.checkers.conformance.suites.suite import UNKNOWN_FIELD, Fixed, Suite, magnitude
from limitcheck.checkers.conformance.suites.suite_classes import all_but_one, modulo, sharing, venn
from limitcheck.spec import INF, Judgement, Step, holds, violated
from limitcheck.spec.generation import FiniteClass, closure, version_space
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies

_MOST_SHOWN = 40


def expected(case: DimensionRequest) -> DimensionReply:
    return DimensionReply(value=suite_classes.noisy_dimension(case.hypotheses, case.noise))


def attempt(case: DimensionRequest, session: Session) -> Judgement:
    answer = session.ask(case, DimensionReply).value
    if answer == expected(case).value:
        return holds()
    value = suite_classes.confirmed_dimension(case.hypotheses, case.noise)
    return violated(
        *_argument(case.hypotheses, case.noise, value),
        f"NC_{case.noise} is {value}, and it answered {excerpt(str(answer))}.",
    )


def _argument(hypotheses: FiniteClass, noise: int, value: int) -> list[Step]:
    lines = {family.members: family.line(hypotheses) for family in minimal_subfamilies(hypotheses)}
    if not lines:
        return [f"Every hypothesis holds {hypotheses.core()}, so no closure is finite."]
    members, line = max(lines.items(), key=lambda item: item[1].at(noise))
    steps: list[Step] = [
        "NC_n is the largest |∩V| + n·|V| over the minimal subfamilies V with a finite "
        f"intersection. Here that is {line}, for V = {{{', '.join(members)}}}."
    ]
    if 0 < value <= _MOST_SHOWN:
        sample = suite_classes.witness(hypotheses, noise)
        names = ", ".join(h.name for h in version_space(hypotheses, sample, noise))
        steps.append(
            f"The sample {sample} leaves {names} in the version space, and has the finite "
            f"closure {closure(hypotheses, sample, noise)}."
        )
    return steps


@cache
def fixed() -> list[Fixed[DimensionRequest]]:
    def case(
        name: str, source: str, catches: str, sets: suite_classes.Supports, noise: int
    ) -> Fixed[DimensionRequest]:
        return Fixed(name, source, catches, DimensionRequest.of(sets, noise=noise))

    definition, bound = "Definition 3.2", "Corollary 3.4"
    evens_odds = suite_classes.EVENS_ODDS
    # fmt: off
    return [
        case("evens-odds", definition, "returning the threshold NC_n + 1, or ignoring the noise",
             evens_odds, 1),
        case("no-noise", "Definition B.1", "starting the noise levels at 1", sharing(2), 0),
        case("empty-witness", "Definition B.1", "a value other than 0 when only the empty sample "
             "has a finite closure", evens_odds, 0),
        case("one-hypothesis", definition, "taking ⊥ for a finite closure",
             [suite_classes.EVENS], 2),
        case("infinite-core", "Theorem 3.1", "cutting the universe down to a finite one",
             [suite_classes.EVENS, modulo(4, 0, 1)], 3),
        case("shared-points", definition, "leaving out the points that all hypotheses hold",
             sharing(3), 2),
        case("disjoint-three", bound, "returning the bound n·|H| + d, or counting subfamilies "
             "that are not minimal", suite_classes.DISJOINT_THREE, 2),
        case("triple", definition, "looking at pairs of hypotheses only", all_but_one(3), 1),
        case("twins", definition, "counting one set twice because it is written in two ways",
             suite_classes.TWINS, 1),
        case("two-lines-low", definition, "taking the largest subfamily at every level",
             suite_classes.TWO_LINES, 1),
        case("two-lines-high", definition, "taking the subfamily that wins at low noise",
             suite_classes.TWO_LINES, 9),
        case("middle-line", definition, "keeping only the highest line and the steepest",
             suite_classes.THREE_LINES, 3),
        case("bystander", definition, "cutting the shared points down to the core of the class",
             venn(ab=2, abc=3, ac=INF, b=INF, c=INF, bc=INF), 1),
        case("finite-regions", definition, "drawing n points from a region that has fewer",
             venn(a=INF, b=INF, c=INF, ab=1, ac=1, bc=1), 3),
        case("greedy", definition, "dropping hypotheses greedily to find one minimal subfamily",
             venn(a=INF, b=INF, c=INF, d=INF, bc=3), 1),
        case("mixed-moduli", "the protocol", "using the largest modulus as the common period",
             [modulo(4, 3), modulo(6, 5)], 1),
        case("mixed-thresholds", "the protocol", "reading `below` past a set's own threshold",
             suite_classes.MIXED_THRESHOLDS, 1),
        case("point-at-threshold", "the protocol", "starting the periodic part one point late",
             [modulo(2, 0, start=2), modulo(2, 1, start=3, below=[2])], 0),
        case("shifted-residues", "the protocol", "counting residues from the threshold",
             [modulo(2, 0, start=1), modulo(2, 1, start=2)], 1),
        case("late-overlap", "the protocol", "deciding finiteness from the first few thousand "
             "points", suite_classes.LATE_OVERLAP, 1),
        case("large-intersection", bound, "taking a large finite intersection for an infinite one",
             sharing(10_000), 1),
        case("seven-members", bound, "bounding the size of subfamilies",
             all_but_one(7, shared=7), 2),
        case("twelve-members", bound, "holding subfamilies in too few bits", all_but_one(12), 1),
        case("high-noise", definition, "capping the noise", all_but_one(3, shared=2), 1000),
        case("huge-noise", definition, "32-bit arithmetic, or trying samples one by one",
             sharing(1), 2**50),
        Fixed("unknown-field", "the protocol", "refusing a field that it does not know",
              DimensionRequest.of(evens_odds, noise=1, **UNKNOWN_FIELD)),
    ]
    # fmt: on


def _drawn(shape: suite_classes.ClassBuilder, random: Random) -> DimensionRequest:
    sets, noise = shape(random)
    if shape in suite_classes.SMALL and random.random() < 0.2:
        noise = magnitude(random, 13, random.choice([2**10, 2**17, 2**34, 2**48]))
    return DimensionRequest.of(sets, noise=noise)


SUITE = Suite(
    name="dimension",
    guarantee="the value is NC_n (Definition 3.2)",
    case=DimensionRequest,
    attempt=attempt,
    describe=suite_classes.describe,
    fixed=fixed,
    builders=[partial(_drawn, shape) for shape in suite_classes.ALL],
    expected=expected,
)
