"""The two results, each with a control that changes a constant."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import floor

from hypothesis import strategies as st

from limitcheck.checkers import (
    Budget,
    Claim,
    Control,
    Draw,
    Exhaust,
    analyze,
    assume,
    fast_dimension,
)
from limitcheck.spec import Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass, parse_class
from limitcheck.spec.generation import (
    HypothesisClass,
    NewPoints,
    Terms,
    play,
    referee,
    uniform_generator,
)
from limitcheck.strategies import finite_classes, targets
from noise_rate.rule import NoiseRate, RateMatch


def one_residue_short(modulus: int, shared: int) -> HypothesisClass:
    return parse_class({"kind": "one-residue-short", "modulus": modulus, "shared": shared})


@st.composite
def matches(draw: st.DrawFn) -> RateMatch:
    """Streams that show what the members share, then follow each member in turn where allowed."""
    own_kind = st.builds(one_residue_short, st.integers(2, 4), st.integers(0, 6))
    hypotheses = draw(own_kind | finite_classes(core="finite"))
    target = draw(targets(hypotheses))
    slope = max(line.slope for line in analyze(hypotheses).lines)
    rule = NoiseRate(Fraction(draw(st.integers(0, 3)), 4 * slope))
    prefix = list(hypotheses.core())
    for leader in draw(st.permutations(list(hypotheses))) * draw(st.integers(0, 6)):
        (point,) = leader.support.first(1, outside=prefix)
        if rule.allows_all([*prefix, point], target):
            prefix.append(point)
    noise = target.misses(prefix)
    return RateMatch(
        hypotheses=hypotheses, target=target.name, noise=noise, prefix=prefix, rate=rule.rate
    )


def is_right_in_time(time: Callable[[int, Fraction], Fraction], match: RateMatch) -> Judgement:
    analysis = analyze(match.hypotheses)
    assume(analysis.assumes)
    c = max((line.intercept for line in analysis.lines), default=0)
    r = max((line.slope for line in analysis.lines), default=0)
    if not analysis.complete or r * match.rate >= 1:
        return vacuous()
    generator = uniform_generator(match.hypotheses, fast_dimension)
    return match.judge(generator, floor(time(c, r * match.rate)) + 1)


bound = Claim(
    "rate/bound",
    "If NC_n ≤ c + r·n and the noise rate is ρ < 1/r, Appendix E's generator is right once there "
    "are more than c/(1 − rρ) distinct examples.",
    subject=lambda c, r_rho: c / (1 - r_rho),
    check=is_right_in_time,
    case=RateMatch,
    search=Draw(matches(), "classes of up to 4 hypotheses, at rates up to 3/(4r)"),
    controls=[Control("right after c examples, as without noise", subject=lambda c, r_rho: c)],
    rests_on=["noisy/theorem-3.3"],
)


class Answer(Case):
    """What some generator outputs after the shared points and `turns` points of each residue."""

    hypotheses: StoredClass
    turns: int
    output: int


def answers(budget: Budget) -> Iterator[Answer]:
    """An output matters only by its residue and by whether it was shown, so these are all."""
    for k, turns in product(range(2, budget.pick(5, 8)), range(1, 9)):
        hypotheses = one_residue_short(k, k - 1)
        for output in range(k - 1 + k * (turns + 1)):
            yield Answer(hypotheses=hypotheses, turns=turns, output=output)


def is_a_mistake(rate: Callable[[int], Fraction], case: Answer) -> Judgement:
    members = list(case.hypotheses)
    shown = range(case.hypotheses.core().size() + len(members) * case.turns)
    terms = Terms(NoiseRate(rate(len(members))), NewPoints(len(shown)))
    transcript = play(lambda examples: case.output, shown)
    for target in members:
        if (ruling := referee(transcript, target, terms)).outcome is Outcome.VIOLATED:
            return holds(*ruling.steps)
    return violated(
        f"After 0 to {shown[-1]}, the output {case.output} is right for every member for which "
        f"that is a stream with {terms.streams}."
    )


failure = Claim(
    "rate/failure",
    "Let each of k members hold 0 to k − 2, and lack one residue modulo k beyond them. Counting "
    "upwards keeps the rate 1/k for all of them, and after each k more examples any output is "
    "wrong for one.",
    subject=lambda k: Fraction(1, k),
    check=is_a_mistake,
    case=Answer,
    search=Exhaust(answers, lambda b: f"any output, for k ≤ {b.pick(4, 7)} and up to 8 turns"),
    controls=[Control("at the rate 1/(k + 1)", subject=lambda k: Fraction(1, k + 1))],
)
