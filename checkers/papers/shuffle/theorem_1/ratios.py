"""Theorem 1 with plain queries: ratios of answers at the printed τ̄ are accurate enough."""

from fractions import Fraction
from functools import partial

from limitcheck.checkers import Control
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Lines,
    Relation,
    between,
    reals,
    sizes,
)
from limitcheck.spec.shuffle import tolerances
from limitcheck.spec.shuffle.iid import RATIO_CUT
from limitcheck.spec.shuffle.tolerances import Real


def _ratio(
    joint: Real, given: Real, tau: Real, joint_noise: Real, given_noise: Real, *, share: int = 3
) -> Lines:
    yield from (*between(0, joint, given), given > 0, given <= 1, tau > 0, tau < 1)
    yield from (share * abs(noise) <= tau * given for noise in (joint_noise, given_noise))
    error = abs((joint + joint_noise) / (given + given_noise) - joint / given)
    yield Relation("the error of the ratio", error, "≤", "τ", tau)


def _ratio_error(
    joint: Real, given: Real, plain: Real, joint_noise: Real, given_noise: Real, *, times: int = 2
) -> Lines:
    yield from (*between(0, joint, given), plain < given, given <= 1)
    yield from (abs(noise) <= plain for noise in (joint_noise, given_noise))
    error = abs((joint + joint_noise) / (given + given_noise) - joint / given)
    bound = times * plain / (given - plain)
    yield Relation("the error of the ratio", error, "≤", f"{times}τ̄/(Pr[G] − τ̄)", bound)


def _at_printed_tolerance(
    s: Real, n: Real, epsilon: Real, *, off: Fraction = Fraction(9, 2)
) -> Lines:
    """A score may be `off` by so many τ. Since τ̄ is τ times `floor`, τ cancels from each side.

    The two least probabilities are first bounded by simpler terms, which keeps the degrees low.
    """
    yield from (*sizes(epsilon, n), s >= 2)
    tau = tolerances.iid_tolerance(s, n, epsilon)
    floor = tolerances.iid_condition_floor(s, n, epsilon)
    label, kept = epsilon / 2 - 2 * tau, 1 - (s - 1) * epsilon / (2 * s)
    prefix, letter = epsilon / 4, 9 * epsilon / (20 * s * n)
    yield Relation("the least Pr[G] of a test", kept * label, "≥", "ε/4", prefix)
    yield Relation("ε/(2sn) − 2τ", epsilon / (2 * s * n) - 2 * tau, "≥", "9ε/(20sn)", letter)
    yield Relation("(2 + τ)·τ̄/τ", (2 + tau) * floor, "≤", "ε/4", prefix)
    needed = (2 * off.denominator + off.numerator * tau) * floor / off.numerator
    yield Relation(f"(2/({off}) + τ)·τ̄/τ", needed, "≤", "9ε²/(80sn)", prefix * letter)
    spread, lead = int(2 * off) * tau, label * label / (n * n)
    yield Relation("a cluster's width", spread, "≤", "the cut", RATIO_CUT * tau)
    yield Relation("the lead less the noise", lead - spread, ">", "the cut", RATIO_CUT * tau)


claims = [
    reals("all probabilities and 0 < τ < 1").claim(
        "shuffle/theorem-1/ratios",
        "Plain answers within τ·Pr[G]/3 give Pr[f | G], as a ratio, to within τ.",
        _ratio,
        Control("answers within τ·Pr[G] suffice", subject=partial(_ratio, share=1)),
    ),
    reals("all probabilities and 0 ≤ τ̄ < Pr[G]").claim(
        "shuffle/theorem-1/ratio-error",
        "Plain answers within τ̄ give Pr[f | G], as a ratio, to within 2τ̄/(Pr[G] − τ̄).",
        _ratio_error,
        Control("to within half of that", subject=partial(_ratio_error, times=1)),
    ),
    reals("all s ≥ 2, n ≥ 1 and 0 < ε ≤ 1").claim(
        "shuffle/theorem-1/ratios-at-printed-tolerance",
        "At the printed τ̄, ratios answer the tests of Theorem 1's repaired learner to within τ, "
        "and its letter scores to within 4.5τ. Right letters lead by over 19τ, so a cut at 10τ "
        "parts the clusters. This takes the least Pr[G] that the learner's own tests allow: "
        "(1 − (s − 1)ε/(2s))·(ε/2 − 2τ) for a test, and ε/(2sn) − 2τ times that for a score.",
        _at_printed_tolerance,
        Control("a score is within 4τ", subject=partial(_at_printed_tolerance, off=Fraction(4))),
        rests_on=[
            "shuffle/theorem-1/ratio-error",
            "shuffle/theorem-1/gap",
            "shuffle/theorem-1/algebra",
        ],
    ),
]
