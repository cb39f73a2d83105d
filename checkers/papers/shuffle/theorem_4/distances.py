"""Theorem 4's proof measures a skip by a distance in total variation. Those steps are false."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import Annotated, Literal

from pydantic import Field

from limitcheck.checkers import Budget, Exhaust, Finding
from limitcheck.checkers.papers.shuffle.shared.cases import LETTERS, Setup, StoredProduct, bounded
from limitcheck.checkers.papers.shuffle.shared.families import grid, letters, product_grid
from limitcheck.checkers.papers.shuffle.shared.relations import (
    CaseFamily,
    Relation,
    control,
    number,
)
from limitcheck.spec import Step, Table
from limitcheck.spec.formats import Case, StoredFraction
from limitcheck.spec.shuffle import Instance, Product, matches
from limitcheck.spec.shuffle.quantities import suffix_rows
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, Event, LetterAt, Skip
from limitcheck.spec.shuffle.sequences import combined_distance, total_variation

Chance = Annotated[StoredFraction, bounded(0, 1)]


def _words(instance: Instance, start: int, end: int) -> dict[str, Event]:
    """Each value of x[start+1, end], as an event."""
    words = map("".join, product(instance.distribution.alphabet, repeat=end - start))
    return {w: tuple(LetterAt(i, a) for i, a in enumerate(w, start + 1)) for w in words}


def interval_distance(instance: Instance, start: int, end: int, given: Event = ()) -> Fraction:
    """The distance between the joint laws of x[start+1, end] in all strings and in positives."""
    words = _words(instance, start, end).values()
    laws = ([instance.conditional(w, side) for w in words] for side in (given, given + POSITIVE))
    return total_variation(*laws)


def skip_error(instance: Instance, k: int, *, assumed: int) -> Fraction:
    """The error of skipping x[1,k] as if it matched the first `assumed` elements of the target."""
    return instance.disagreement([(Contains((Skip(0, k), *instance.target[assumed:])),)])


class Coins(Case):
    """Two products of coins: the chance of heads under each, position by position."""

    heads: Annotated[tuple[tuple[Chance, Chance], ...], Field(min_length=1, max_length=LETTERS)]

    def introduction(self) -> tuple[Step, ...]:
        rows = tuple((str(i), number(p), number(q)) for i, (p, q) in enumerate(self.heads, 1))
        return (Table(("coin", "heads under the first law", "under the second"), rows),)


def _coins(budget: Budget) -> Iterator[Coins]:
    values = [Fraction(k, 4) for k in (2, 1, 3, 0, 4)]
    for size in range(1, budget.pick(2, 3) + 1):
        yield from (Coins(heads=h) for h in product(product(values, values), repeat=size))


def _product_formula(case: Coins, *, sign: Literal["=", "≤", "≥"]) -> Iterator[Relation]:
    laws = (
        [prod(sides, start=Fraction(1)) for sides in product(*((p, 1 - p) for p in heads))]
        for heads in zip(*case.heads, strict=True)
    )
    score = combined_distance([abs(p - q) for p, q in case.heads])
    yield Relation("the distance", total_variation(*laws), sign, "1 − Π(1 − d_i)", score)


def _independent(case: Setup[Product], instance: Instance) -> Iterator[Relation]:
    for word, event in _words(instance, 0, case.distribution.n).items():
        marginals = prod(instance.conditional((fact,), POSITIVE) for fact in event)
        joint = instance.conditional(event, POSITIVE)
        yield Relation(f"Pr[x = {word} | +]", joint, "=", "the product of its marginals", marginals)


def _joint_law(case: Setup[Product], instance: Instance, *, more: int = 0) -> Iterator[Relation]:
    target, n, positive = case.target, case.distribution.n, instance.probability(POSITIVE)
    for k, row in enumerate(reversed(suffix_rows(target, case.distribution, n - 1)), start=1):
        for word, event in _words(instance, 0, k).items():
            matched = sum(matches(target[:j], word) for j in range(1, len(target) + 1))
            bayes = (
                instance.probability(event) * sum(row[len(target) - matched + more :]) / positive
            )
            joint = instance.conditional(event, POSITIVE)
            yield Relation(f"Pr[x[1,{k}] = {word} | +]", joint, "=", "the formula", bayes)


def _score_against_distance(
    case: Setup[Product], instance: Instance, *, sign: Literal["=", "≥"], share: Fraction
) -> Iterator[Relation]:
    """Over the whole string the positives are a part of all strings, so the distance is Pr[−]."""
    distances = [interval_distance(instance, i, i + 1) for i in range(case.distribution.n)]
    whole = 1 - instance.probability(POSITIVE)
    steps = (
        f"Position by position, the distances d_i are {', '.join(map(number, distances))}.",
        f"For the whole string, the distance is Pr[−] = {number(whole)}.",
    )
    name = "that distance" if share == 1 else f"{share} of that distance"
    yield Relation(
        "the score",
        combined_distance(distances),
        sign,
        name,
        share * whole,
        working=partial(tuple, steps),
    )


def _skips(instance: Instance) -> Iterator[tuple[str, Fraction, Fraction]]:
    """For each x[1,k]: the least error of skipping it, whatever is assumed, and its distance."""
    for k in range(1, instance.distribution.n + 1):
        errors = (skip_error(instance, k, assumed=j) for j in range(len(instance.target) + 1))
        yield f"a skip of x[1,{k}]", min(errors), interval_distance(instance, 0, k)


def _error_is_distance(case: Setup[Product], instance: Instance) -> Iterator[Relation]:
    for where, error, distance in _skips(instance):
        yield Relation("the least error", error, "≤", "the distance", distance, where)


def _error_bound(case: Setup[Product], instance: Instance, *, times: int = 2) -> Iterator[Relation]:
    for where, error, distance in _skips(instance):
        bound = times * instance.probability(POSITIVE) * distance
        yield Relation("the least error", error, "≤", f"{times}·Pr[+]·distance", bound, where)


def _broken_step(fails: str, repair: str, *repaired_by: str) -> Finding:
    return Finding(fails, None, repair, repaired_by, kind="proof-step")


_COINS = CaseFamily(
    Coins,
    Exhaust(
        _coins,
        lambda budget: (
            f"products of up to {budget.pick(2, 3)} coins whose chances are multiples of 1/4"
        ),
    ),
)
_SMALL = grid(Setup[StoredProduct], product_grid, "4 product laws", (3, 5))
_UNIFORM = grid(
    Setup[StoredProduct],
    lambda n: [Product([letters(1, 1)] * n)],
    "the uniform law on two letters",
    (8, 8),
    size=4,
    principal=True,
)
_HEURISTIC = "Treat the score as a heuristic. The true distance follows from the joint law given +."

claims = [
    _COINS.claim(
        "shuffle/theorem-4/product-distance-as-printed",
        "The distance in total variation between two product laws is 1 − Π(1 − d_i), where d_i is "
        "their distance at position i.",
        partial(_product_formula, sign="="),
        finding=_broken_step(
            "The proof of Theorem 4 miscomputes the distance between two product laws. Their best "
            "coupling need not couple each position separately.",
            "Only ≤ holds.",
            "shuffle/theorem-4/product-distance",
        ),
    ),
    _COINS.claim(
        "shuffle/theorem-4/product-distance",
        "The distance in total variation between two product laws is at most 1 − Π(1 − d_i), where "
        "d_i is their distance at position i.",
        partial(_product_formula, sign="≤"),
        control("at least that", sign="≥"),
    ),
    _SMALL.claim(
        "shuffle/theorem-4/positive-law-as-printed",
        "Under a product distribution, the law of the positive strings is a product law too.",
        _independent,
        finding=_broken_step(
            "The proof of Theorem 4 takes the letters of positive strings to be independent. They "
            "are so only before the label is given.",
            "Compute the joint law from Q̃ by Bayes' rule.",
            "shuffle/theorem-4/positive-law",
        ),
    ),
    _SMALL.claim(
        "shuffle/theorem-4/positive-law",
        "If w matches m elements of U, then Pr[x[1,k] = w | +] is Pr[x[1,k] = w]/Pr[+] times the "
        "sum of Q̃(j,n−k) over j ≥ L − m.",
        _joint_law,
        control("over j > L − m", more=1),
        rests_on=["shuffle/lemma-11/query-values"],
    ),
    _UNIFORM.claim(
        "shuffle/theorem-4/score-as-printed",
        "Figure 2's score 1 − Π(1 − d_i) is the distance between all strings and positive ones.",
        partial(_score_against_distance, sign="=", share=Fraction(1)),
        finding=_broken_step(
            "The proof of Theorem 4 takes Figure 2's score for the true distance. It can lie on "
            "either side.",
            _HEURISTIC,
            "shuffle/theorem-4/positive-law",
            "shuffle/theorem-4/skipped-intervals",
        ),
    ),
    _UNIFORM.claim(
        "shuffle/theorem-4/score-threshold-as-printed",
        "Whatever ε̄ is, if Figure 2's score 1 − Π(1 − d_i) is below 3ε̄/4, then the distance "
        "between all strings and positive ones is below ε̄.",
        partial(_score_against_distance, sign="≥", share=Fraction(3, 4)),
        finding=Finding(
            "Our own extension of a step in the proof of Theorem 4, which needs it only for tiny "
            "ε̄. It fails with ε̄ equal to this distance, far above any ε̄ of the learner's.",
            None,
            _HEURISTIC,
            ("shuffle/theorem-4/positive-law", "shuffle/theorem-4/skipped-intervals"),
            kind="ours",
        ),
    ),
    _SMALL.claim(
        "shuffle/theorem-4/skip-error-as-printed",
        "An interval can be skipped with an error of no more than the distance between its laws in "
        "all strings and in positive ones.",
        _error_is_distance,
        finding=_broken_step(
            "The proof of Theorem 4 takes the error of a skip to be its distance. It can be "
            "larger, whatever progress the learner assumes.",
            "With the best assumed progress, the error is at most 2·Pr[+] times the distance.",
            "shuffle/theorem-4/skip-error",
        ),
    ),
    _SMALL.claim(
        "shuffle/theorem-4/skip-error",
        "The first k letters can be skipped with an error of at most 2·Pr[+] times the distance "
        "between their laws in all strings and in positive ones.",
        _error_bound,
        control("without the factor 2", times=1),
    ),
]
