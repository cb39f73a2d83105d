"""Lemmas 3.5 and D.2 begin with any countable X, but their classes need an infinite one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, combinations
from typing import Annotated, TypeAlias

from pydantic import Field

from limitcheck.checkers import Claim, Exhaust, Finding
from limitcheck.checkers.papers.noisy.common.kept_promises import LEAN_CREDIT
from limitcheck.spec import InputError, Judgement, holds, violated
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import FiniteClass, Hypothesis, Language, Point
from limitcheck.spec.sets.presburger import PresburgerSet, listed

Obstacle: TypeAlias = Callable[[FiniteClass], str | None]
"""Why neither a class nor any of its subclasses is as a lemma asks, if that is so."""


class Space(Case):
    """The example space of the first `size` natural numbers."""

    size: Annotated[Natural, Field(ge=1, le=8)]


def subsets(space: Language) -> Iterator[tuple[Point, ...]]:
    points = list(space)
    return chain.from_iterable(combinations(points, k) for k in range(len(points) + 1))


def _has_such_a_class(obstacle: Obstacle, case: Space) -> Judgement:
    space = PresburgerSet(listed(range(case.size), 1))
    admissible: list[Hypothesis] = []
    for subset in subsets(space):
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


def on_any_countable_space(lemma: str, wanted: str, obstacle: Obstacle) -> Claim[Obstacle, Space]:
    """The reading of a lemma in which X may be finite."""
    return Claim(
        f"noisy/{lemma}/any-countable-space",
        "Every countable example space, even a finite one, has a class that meets Assumption 2.1 "
        f"and {wanted}.",
        subject=obstacle,
        check=_has_such_a_class,
        case=Space,
        search=Exhaust(lambda _: (Space(size=k) for k in range(1, 4)), "spaces of 1 to 3 points"),
        expected="refuted",
        finding=Finding(
            "This is our literal reading of 'let X be countable', and no error of the paper. Its "
            "Assumption 2.1 asks for infinite supports, which a finite X cannot have, and the "
            "proof chooses an infinite X.",
            True,
            "Let X be countably infinite. Renaming the points carries the proof's class to any "
            "such X.",
            (f"noisy/{lemma}",),
            LEAN_CREDIT,
            kind="ours",
            adds_premise=True,
        ),
    )
