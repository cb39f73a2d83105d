"""The steps of Theorem 1's proof: right letters lead wrong ones by more than any noise."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from limitcheck.checkers import Finding
from limitcheck.checkers.papers.shuffle.lemmas_6_to_9 import HORIZON, MODES, Chances
from limitcheck.checkers.papers.shuffle.shared.cases import Goal, LearnerRun, Setup, StoredIID
from limitcheck.checkers.papers.shuffle.shared.families import IID_GOALS, IID_GRID
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Lines,
    Relation,
    between,
    control,
    probability,
    reals,
    sizes,
)
from limitcheck.spec.shuffle import IID, Instance, matches, tolerances
from limitcheck.spec.shuffle.iid import RATIO_CUT
from limitcheck.spec.shuffle.patterns import show_pattern
from limitcheck.spec.shuffle.quantities import chances, completion, iid_gap, progress, rearranged
from limitcheck.spec.shuffle.queries import POSITIVE, Theta
from limitcheck.spec.shuffle.sequences import mode
from limitcheck.spec.shuffle.tolerances import Real


def _equation_7(case: Setup[IID], instance: Instance, *, short: int = 0) -> Iterator[Relation]:
    n, positive = case.distribution.n, instance.probability(POSITIVE)
    for index, _ in case.prefixes():
        p = chances(rearranged(case.target, index), case.distribution.letters)
        where = f"ℓ = {index}"
        total = sum(completion(p, n - short)[-1])
        yield Relation("Pr[+]", positive, "=", "the sum of R(L,i)", total, where)
        unfinished = sum(progress(p, n - 1)[:-1])
        yield Relation("Σ Q(j,n−1) over j < L", unfinished, "≥", "Pr[−]", 1 - positive, where)


def _string_by_string(
    case: Setup[IID], instance: Instance, *, positive: bool
) -> Iterator[Relation]:
    """No string with this label goes against what the proof says about U′[1,L]."""
    for index, _ in case.prefixes():
        moved = rearranged(case.target, index)
        odd = [
            x
            for x, _ in case.distribution.support()
            if matches(case.target, x) == positive != matches(moved, x if positive else x[:-1])
        ]
        kind = "positives that miss it" if positive else "negatives that hold it in x[1,n−1]"
        steps = (
            f"For ℓ = {index}, U′[1,L] is {show_pattern(moved)}.",
            f"The {kind} include {', '.join(odd[:3])}.",
        )
        yield Relation("their number", len(odd), "=", "0", 0, working=partial(tuple, steps))


def _gap(case: Goal[IID], instance: Instance, *, negatives: bool = True) -> Iterator[Relation]:
    iid, positive = case.distribution, instance.probability(POSITIVE)
    tau = tolerances.iid_tolerance(case.setting.s, iid.n, case.epsilon)
    if min(positive, 1 - positive if negatives else 1) < case.epsilon / 2 - 2 * tau:
        return
    for index, _ in case.prefixes():
        p, where = chances(rearranged(case.target, index), iid.letters), f"ℓ = {index}"
        last, gap = completion(p, iid.n)[-1][-1], iid_gap(case.target, iid, index)
        yield Relation("the least p_j", min(p), "≥", "Pr[+]/n", positive / iid.n, where)
        yield Relation("Q(L−1,n−1)", gap, "≥", "R(L,n)", last, where)
        yield Relation("R(L,n)", last, "≥", "5τ", 5 * tau, where)
        product = positive * (1 - positive) / iid.n**2
        yield Relation("R(L,n)", last, "≥", "Pr[+]·Pr[−]/n²", product, where)


def _tolerances(s: Real, n: Real, epsilon: Real, *, multiple: int = 19) -> Lines:
    yield from (*sizes(epsilon, n), s >= 2)
    tau = tolerances.iid_tolerance(s, n, epsilon)
    label = epsilon / 2 - 2 * tau
    element, printed = label / n, epsilon / (4 * s * n)
    yield Relation("(ε − 4τ)/(2n)", element, "≥", "5τ", 5 * tau)
    yield Relation("(ε − 4τ)/(2n)", element, "≥", "ε/(4sn)", printed)
    yield Relation("(ε − 4τ)·ε/(8sn²)", label * printed / n, "=", "5τ", 5 * tau)
    yield Relation("((ε − 4τ)/(2n))²", element * element, "≥", f"{multiple}τ", multiple * tau)
    plain = tolerances.iid_plain_tolerance(s, n, epsilon)
    floor = tolerances.iid_condition_floor(s, n, epsilon)
    yield Relation("τ̄", plain, "=", "τ times the bound of Inequality 3", tau * floor)


def _raw_gap(case: Setup[IID], instance: Instance) -> Iterator[Relation]:
    for index, learned in case.prefixes():
        events = {a: (*POSITIVE, Theta(learned, a)) for a in case.distribution.alphabet}
        sides = {a: probability(instance, e) for a, e in events.items()}
        for right in sorted(case.target[index]):
            for wrong in sorted(sides.keys() - case.target[index]):
                where = f"the right letter {right} and the wrong letter {wrong}"
                yield Relation(*sides[right], "≥", *sides[wrong], where)


_EQUAL_PROBABILITIES = Finding(
    "The proof of Theorem 1 treats U and its reordering U′ as matching the same strings, which "
    "they do not.",
    True,
    "Equate the probabilities, not the events: they agree because the letters are i.i.d.",
    ("shuffle/theorem-1/equation-7",),
    kind="proof-step",
)


def _grows_with_j(case: Chances, *, past_the_mode: bool = True) -> Iterator[Relation]:
    rows = case.rows()
    for j, (before, row) in enumerate(pairwise(rows), start=2):
        for n in range(mode(rows[-1]) + 1 if past_the_mode else 1, HORIZON + 1):
            yield Relation(f"R({j},{n})", row[n], "≥", f"R({j - 1},{n})", before[n])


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
    IID_GRID.claim(
        "shuffle/theorem-1/equation-7",
        "Pr[+] is the sum of R(L,i) over i ≤ n, and Q(j,n−1) sums over j < L to at least Pr[−].",
        _equation_7,
        control("the sum stops at n − 1", short=1),
        rests_on=["shuffle/lemma-8/recurrences"],
    ),
    IID_GRID.claim(
        "shuffle/theorem-1/positives-as-printed",
        "Every positive string holds U′[1,L], where U′[1,L] is the target with the next element to "
        "be learnt moved to its end.",
        partial(_string_by_string, positive=True),
        finding=_EQUAL_PROBABILITIES,
    ),
    IID_GRID.claim(
        "shuffle/theorem-1/negatives-as-printed",
        "No negative string holds U′[1,L] in its first n − 1 letters, where U′[1,L] is the target "
        "with the next element to be learnt moved to its end.",
        partial(_string_by_string, positive=False),
        finding=_EQUAL_PROBABILITIES,
    ),
    IID_GOALS.claim(
        "shuffle/theorem-1/gap",
        "If both labels have probability at least ε/2 − 2τ, then every p_j ≥ Pr[+]/n, and "
        "Q(L−1,n−1) ≥ R(L,n) ≥ max(5τ, Pr[+]·Pr[−]/n²).",
        _gap,
        control("however rare negatives are", negatives=False),
        rests_on=[
            "shuffle/corollary-4",
            "shuffle/theorem-1/past-the-mode",
            "shuffle/theorem-1/equation-7",
            "shuffle/theorem-1/algebra",
        ],
    ),
    reals("all s ≥ 2, n ≥ 1 and 0 < ε ≤ 1").claim(
        "shuffle/theorem-1/algebra",
        "Both cases of Theorem 1's proof give a gap of 5τ;"
        " p_j ≥ Pr[+]/n gives p_j ≥ ε/(4sn) and improves the "
        "second case to 19τ; and τ̄ is τ times the bound of Inequality 3.",
        _tolerances,
        control("the second case gives 20τ", multiple=20),
    ),
    IID_GRID.claim(
        "shuffle/theorem-1/plain-gap-as-printed",
        "The plain query of Equation 8 is at least as large for a right letter as for a wrong one.",
        _raw_gap,
        finding=Finding(
            "The last step of Theorem 1's proof loses the gap between letters. "
            "Equation 8 multiplies each letter's value by a "
            "different Pr[θ = a], so a frequent wrong letter can beat a rare right one.",
            True,
            "Divide by an estimate of the condition's probability.",
            ("shuffle/theorem-1/ratios-at-printed-tolerance", "shuffle/theorem-1/plain-queries"),
            kind="proof-step",
        ),
        to_repair=lambda case: LearnerRun[StoredIID](**dict(case), epsilon=Fraction(1, 100)),
    ),
    MODES.claim(
        "shuffle/theorem-1/past-the-mode",
        "Let R(j,i) be the probability that it takes exactly i i.i.d. letters to match j elements. "
        "If n is past the last peak of R(L,·), then R(j,n) does not decrease as j goes from 1 to "
        "L.",
        _grows_with_j,
        control("for every n", past_the_mode=False),
        rests_on=["shuffle/lemma-9"],
    ),
    reals("all probabilities and 0 < τ < 1").claim(
        "shuffle/theorem-1/ratios",
        "Plain answers within τ·Pr[G]/3 give Pr[f | G], as a ratio, to within τ.",
        _ratio,
        control("answers within τ·Pr[G] suffice", share=1),
    ),
    reals("all probabilities and 0 ≤ τ̄ < Pr[G]").claim(
        "shuffle/theorem-1/ratio-error",
        "Plain answers within τ̄ give Pr[f | G], as a ratio, to within 2τ̄/(Pr[G] − τ̄).",
        _ratio_error,
        control("to within half of that", times=1),
    ),
    reals("all s ≥ 2, n ≥ 1 and 0 < ε ≤ 1").claim(
        "shuffle/theorem-1/ratios-at-printed-tolerance",
        "At the printed τ̄, ratios answer the tests of Theorem 1's repaired learner to within τ, "
        "and its letter scores to within 4.5τ. Right letters lead by over 19τ, so a cut at 10τ "
        "parts the clusters. This takes the least Pr[G] that the learner's own tests allow: "
        "(1 − (s − 1)ε/(2s))·(ε/2 − 2τ) for a test, and ε/(2sn) − 2τ times that for a score.",
        _at_printed_tolerance,
        control("a score is within 4τ", off=Fraction(4)),
        rests_on=[
            "shuffle/theorem-1/ratio-error",
            "shuffle/theorem-1/gap",
            "shuffle/theorem-1/algebra",
        ],
    ),
]
