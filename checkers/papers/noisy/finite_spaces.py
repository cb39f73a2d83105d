"""Lemmas 3.5 and D.2 begin with any countable X, but their classes need an infinite one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, combinations
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Claim, Exhaust, Finding
from limitcheck.checkers.papers.noisy.games import LEAN_CREDIT
from limitcheck.spec import InputError, Judgement, holds, violated
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import FiniteClass, Hypothesis, Point, is_witness
from limitcheck.spec.sets.presburger import PresburgerSet, listed


class Space(Case):
    """The example space of the first `size` natural numbers."""

    size: Annotated[Natural, Field(ge=1, le=8)]


def _subsets(space: PresburgerSet) -> Iterator[tuple[Point, ...]]:
    points = list(space)
    return chain.from_iterable(combinations(points, k) for k in range(len(points) + 1))


def _has_such_a_class(obstacle: Callable[[FiniteClass], str | None], case: Space) -> Judgement:
    """An obstacle for the class of all admissible supports is one for each of its subclasses."""
    space = PresburgerSet(listed(range(case.size), 1))
    admissible: list[Hypothesis] = []
    for subset in _subsets(space):
        with suppress(InputError):
            admissible += FiniteClass.of(space, {str(subset): space.of(subset)}).members
    reason = obstacle(FiniteClass(space, admissible))
    if reason is None:
        return holds()
    return violated(
        f"X = {space} is countable. Of its {2**case.size} subsets, {len(admissible)} are infinite, "
        "as Assumption 2.1 requires of a support.",
        reason,
    )


def _no_witness(largest: FiniteClass) -> str | None:
    assert isinstance(largest.universe, PresburgerSet)
    if any(is_witness(largest, sample, 1) for sample in _subsets(largest.universe)):
        return None
    return "So only the empty class is left. Each of its closures is ⊥, and NC_1 = 0."


def _no_target(largest: FiniteClass) -> str | None:
    if not largest.is_empty():
        return None
    return "So only the empty class is left. With no target, any generator meets Definition D.1."


a_finite_space_has_no_such_class = [
    Claim(
        f"noisy/{lemma}/any-countable-space",
        f"Every countable example space, even a finite one, has a class that meets Assumption 2.1 "
        f"and {wanted}.",
        subject=obstacle,
        check=_has_such_a_class,
        case=Space,
        search=Exhaust(lambda _: (Space(size=k) for k in range(1, 4)), "spaces of 1 to 3 points"),
        expected="refuted",
        finding=Finding(
            "Only the wording, and only if 'countable' includes finite: a finite X has no infinite "
            "support. The proof chooses an infinite X.",
            True,
            "Let X be countably infinite. Renaming the points carries the proof's class to any "
            "such X.",
            (f"noisy/{lemma}",),
            LEAN_CREDIT,
        ),
    )
    for lemma, wanted, obstacle in [
        ("lemma-3.5", "has C = 0 and NC_1 = ∞", _no_witness),
        ("lemma-d.2", "is finite and fails Definition D.1", _no_target),
    ]
]
