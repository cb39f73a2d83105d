"""The suite `closure`: what all hypotheses that are consistent with a sample contain."""

from collections.abc import Iterable
from functools import cache, partial
from random import Random

from limitcheck.checkers.conformance.messages import INTEGERS_BELOW, ClosureReply, ClosureRequest
from limitcheck.checkers.conformance.sessions import Session
from limitcheck.checkers.conformance.suites import suite_classes
from limitcheck.checkers.conformance.suites.suite import UNKNOWN_FIELD, Fixed, Suite, magnitude
from limitcheck.checkers.conformance.suites.suite_classes import (
    all_but_one,
    listed,
    modulo,
    sharing,
)
from limitcheck.spec import Judgement, Step, Table, holds, violated
from limitcheck.spec.generation import Point, closure
from limitcheck.spec.kinds.finite.periodic_classes import periodic_class


def expected(case: ClosureRequest) -> ClosureReply:
    common = closure(case.hypotheses, case.sample, case.noise)
    value = "bottom" if common is None else list(common) if common.is_finite() else "inf"
    return ClosureReply.model_validate({"closure": value})


def attempt(case: ClosureRequest, session: Session) -> Judgement:
    answer, right = session.ask(case, ClosureReply).closure, expected(case).closure
    difference = ""
    if isinstance(answer, tuple) and isinstance(right, tuple):
        answer = tuple(sorted(set(answer)))
        if differing := sorted(set(answer) ^ set(right)):
            difference = f", which differs in {listed(differing)}"
    if answer == right:
        return holds()
    rows = []
    for h in case.hypotheses.members:
        missed = sorted({x for x in case.sample if x not in h.support})
        rows.append((h.name, listed(missed), "yes" if len(missed) <= case.noise else "no"))
    return violated(
        Table(("", "misses", "in the version space"), tuple(rows)),
        f"The closure is {_shown(right)}, and it answered {_shown(answer)}{difference}.",
    )


def _shown(value: str | tuple[int, ...]) -> str:
    return f'"{value}"' if isinstance(value, str) else listed(value)


def describe(case: ClosureRequest) -> tuple[Step, ...]:
    sample = f"The sample is {listed(case.sample)}, at noise {case.noise}."
    return *suite_classes.describe(case), sample


@cache
def fixed() -> list[Fixed[ClosureRequest]]:
    def case(
        name: str, catches: str, sets: suite_classes.Supports, sample: Iterable[int], noise: int
    ) -> Fixed[ClosureRequest]:
        return Fixed(
            name, "Section 2", catches, ClosureRequest.of(sets, sample=[*sample], noise=noise)
        )

    evens_odds, last = suite_classes.EVENS_ODDS, INTEGERS_BELOW - 1
    # fmt: off
    return [
        case("infinite", "listing an infinite closure", evens_odds, [0], 0),
        case("bottom", "taking the intersection of no sets for everything", evens_odds, [0, 1], 0),
        case("empty", "confusing the empty closure with ⊥", evens_odds, [0, 1], 1),
        case("no-sample", "failing on an empty sample", sharing(2), [], 0),
        case("budget-spent", "allowing n − 1 misses", sharing(1), [1, 2, 3, 4], 2),
        case("budget-broken", "allowing n + 1 misses", sharing(1), [1, 2, 3, 4, 6], 2),
        case("repeated-positive", "comparing a set's size with the sequence's length, as "
             "H(x_{1:d}; n) is printed", evens_odds, [1, 2, 2, 4], 1),
        case("repeated-noise", "counting a repeated miss twice", evens_odds, [1, 1, 2], 1),
        case("seen-points", "removing the sample from its closure", sharing(3), [0, 1], 0),
        case("noisy-points", "adding the sample to its closure", sharing(1), [3], 1),
        case("best-fit", "keeping only the hypotheses with the fewest misses",
             sharing(2), [2, 4, 5], 2),
        case("outside-all", "ignoring points that no hypothesis holds",
             [modulo(3, 0), modulo(3, 1)], [0, 2], 1),
        case("triple", "deciding finiteness pair by pair", all_but_one(3, shared=1), [1, 2, 3], 1),
        case("mixed-moduli", "using the largest modulus as the common period",
             [modulo(4, 3), modulo(6, 5)], [], 0),
        case("mixed-thresholds", "listing points below the least threshold only",
             suite_classes.MIXED_THRESHOLDS, [1], 0),
        case("late-overlap", "deciding finiteness from the first few thousand points",
             suite_classes.LATE_OVERLAP, [0], 1),
        case("large-closure", "taking a large finite closure for an infinite one",
             sharing(10_000), [9_999], 0),
        case("large-points", "32-bit or single-precision arithmetic",
             all_but_one(3), [last, last - 3, 2**32, 2**32 + 3, 2**31, 2**31 + 3], 1),
        case("colliding-points", "identifying points that agree in their low 32 bits",
             evens_odds, [1, 2**32 + 1, 2], 1),
        case("twelve-members", "holding the version space in too few bits",
             all_but_one(12, shared=2), range(14), 1),
        case("high-noise", "counting misses in a byte", evens_odds, range(601), 300),
        case("huge-noise", "holding the noise level in 32 bits", evens_odds, [0, 1], 2**32),
        Fixed("unknown-field", "the protocol", "refusing a field that it does not know",
              ClosureRequest.of(evens_odds, sample=[0], noise=0, **UNKNOWN_FIELD)),
    ]
    # fmt: on


def _drawn(shape: suite_classes.ClassBuilder, random: Random) -> ClosureRequest:
    """Half the samples are a witness of NC_n, so the closure is finite or one point from it."""
    sets, noise = shape(random)
    edges = [max(s.threshold - d, 0) for s in sets for d in (0, 1)]
    others = random.choices([*edges, *range(30)], k=random.randint(0, 10))
    if shape not in suite_classes.SMALL or random.random() < 0.5:
        sample = suite_classes.witness(periodic_class(sets), noise)
        if len(sample) > 100 or random.random() < 0.3:
            sample = random.sample(sample, min(len(sample) // 2, 50))
        return _sent(random, sets, [*sample, *others[: random.choice([0, 0, 1])]], noise)
    return _sent(random, sets, others, _borderline(random, sets, others))


def _long_sample(random: Random) -> ClosureRequest:
    sets = suite_classes.subfamily(random, 2, 2).sets
    sample = range(magnitude(random, 600, 2500))
    return _sent(random, sets, sample, _borderline(random, sets, sample))


def _borderline(random: Random, sets: suite_classes.Supports, sample: Iterable[Point]) -> int:
    """A noise level at or just below some hypothesis's misses, where one miss decides."""
    support = random.choice(sets)
    return max(0, sum(x not in support for x in set(sample)) - random.choice([0, 0, 1]))


def _sent(
    random: Random, sets: suite_classes.Supports, sample: Iterable[Point], noise: int
) -> ClosureRequest:
    """The case, with its sample in any order, and at times repeated in part or moved far out."""
    points = list(sample)
    points += random.choices(points, k=random.choice([0, 0, 1, 3])) if points else []
    random.shuffle(points)
    if random.random() < 0.3:
        points = suite_classes.far_copies(random, sets, points)
    if random.random() < 0.03:
        noise = 2 ** random.choice([8, 16, 31, 32])
    return ClosureRequest.of(sets, sample=points, noise=noise)


SUITE = Suite(
    name="closure",
    guarantee="the answer is the closure of the sample, read as a set (Section 2)",
    case=ClosureRequest,
    attempt=attempt,
    describe=describe,
    fixed=fixed,
    builders=[*(partial(_drawn, shape) for shape in suite_classes.ALL), _long_sample],
    expected=expected,
)
