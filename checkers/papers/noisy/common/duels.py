"""The check that an adversary forces a mistake, and the generators that it is tried against."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Annotated, TypeAlias, TypeVar

from hypothesis import strategies as st
from pydantic import Field

from limitcheck.checkers import Budget, Control, Draw, Exhaust
from limitcheck.checkers.papers.noisy.common.infinite_classes import analysed, named
from limitcheck.checkers.papers.noisy.common.kept_promises import nc, reference
from limitcheck.spec import INF, Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import (
    Clock,
    FiniteClass,
    Game,
    Guarantee,
    Rule,
    Unsettled,
    calls,
    forcing_adversary,
    is_witness,
    settle,
    uniform_generator,
)
from limitcheck.spec.generation.referee import scoresheet
from limitcheck.spec.wording import and_list
from limitcheck.strategies import finite_classes, planted_classes

UNBOUNDED_WITNESS = 7
"""The size of the witness that is taken where NC_n is infinite."""


class Duel(Case):
    """A generator to beat on a finite class. It gives `answer` in every round.

    Only its last output matters. With no `answer` it is Appendix E's generator. `thresholds` is
    what it promises, for all targets (the first entry) or for each in turn.
    """

    hypotheses: StoredClass
    answer: StoredPoint | None
    noise: Natural = 0
    thresholds: Annotated[tuple[Annotated[Natural, Field(ge=1)], ...], Field(min_length=1)] = (1,)

    def generator(self) -> Rule:
        answer = self.answer
        if answer is None:
            return uniform_generator(self.hypotheses, reference)
        return lambda examples: answer

    def with_finite_core(self) -> FiniteClass | None:
        """The class, if it is finite and its members share finitely many points."""
        finite = self.hypotheses.listed()
        return finite if finite is not None and finite.core().is_finite() else None


class Ambush(Case):
    """A generator to beat on any class, after the examples `opening`. It always gives `answer`."""

    hypotheses: StoredClass
    noise: Natural
    opening: tuple[StoredPoint, ...]
    answer: StoredPoint


C = TypeVar("C", Duel, Ambush)

Fought: TypeAlias = tuple[Game, Guarantee] | None
"""An adversary's game and the guarantee that it is meant to break, or None outside its premise."""


def forces_a_mistake(attack: Callable[[C], Fought], case: C) -> Judgement:
    """The last output of the adversary's game is owed, and is wrong."""
    if (fought := attack(case)) is None:
        return vacuous("The case does not meet the premise.")
    game, guarantee = fought
    record = list(calls(game.transcript, game.target, guarantee))
    if record[-1].owed and record[-1].fault:
        return holds()
    return violated(
        f"The adversary picks {game.target.name}, and {guarantee}.",
        scoresheet(record),
        f"The last output is {'right' if record[-1].owed else 'not owed'}: no mistake was forced.",
    )


def committed_early(attack: Callable[[C], Fought]) -> Control:
    """The control in which the target is the first member, whatever the generator answers."""

    def sabotaged(case: C) -> Fought:
        fought = attack(case)
        return fought and (replace(fought[0], target=next(iter(case.hypotheses))), fought[1])

    return Control("picks the target before the answer", subject=sabotaged)


def show_largest_witness(duel: Duel, noise: int) -> Game | None:
    """The game of Theorem 3.3's adversary on a finite class, if there is a witness."""
    if (hypotheses := duel.with_finite_core()) is None:
        return None
    bounds = settle(reference, hypotheses, noise)
    if bounds.witness is None or bounds.lower is INF:
        return None
    witness = bounds.witness.sample(hypotheses, noise, bounds.lower)
    return forcing_adversary(hypotheses, duel.generator(), witness, noise)


def at_dimension(duel: Duel, beyond: int = 0) -> Fought:
    """Attack the promise to be right from NC_n + `beyond` distinct examples."""
    game = show_largest_witness(duel, duel.noise)
    if game is None:
        return None
    return game, Guarantee(nc(duel.hypotheses, duel.noise) + beyond, duel.noise)


def after_the_witness(ambush: Ambush, clock: Clock, later: int = 0) -> Fought:
    """Attack the promise to be right once the clock has counted the opening, and `later` more."""
    hypotheses, witness, noise = ambush.hypotheses, ambush.opening, ambush.noise
    if not witness or not is_witness(hypotheses, witness, noise):
        return None
    game = forcing_adversary(hypotheses, lambda _: ambush.answer, witness, noise)
    threshold = max(len(witness) - (noise if clock is Clock.POSITIVES else 0), 0)
    return game, Guarantee(threshold + later, noise, clock)


FINITE_CORES = planted_classes().map(lambda p: p.hypotheses) | finite_classes(core="finite")


def duels(
    classes: st.SearchStrategy[FiniteClass], varied: str, noise: tuple[int, int] = (0, 0)
) -> Draw[Duel]:
    """`varied` says which of the drawn noise level and threshold the adversary is given."""
    cases = st.builds(
        Duel,
        hypotheses=classes,
        answer=st.none() | st.integers(0, 40),
        noise=st.integers(*noise),
        thresholds=st.tuples(st.integers(1, 6)),
    )
    scope = (
        f"the adversary on drawn classes of at most 4 hypotheses, {varied}; the only generators "
        "tried are Appendix E's and those that always give one number up to 40"
    )
    return Draw(cases, scope, examples=120)


THRESHOLDS = "for thresholds up to 6"


def ambushes(names: Sequence[str], levels: Sequence[int], use: str = "with") -> Exhaust[Ambush]:
    """On each class, a largest witness at each level, with a few answers. `use` words the scope."""

    def cases(budget: Budget) -> Iterator[Ambush]:
        for hypotheses, noise in product(map(named, names), levels):
            analysis = analysed(hypotheses)
            bounds = analysis.at(noise) if analysis.complete else analysis.levels[1]
            if bounds.witness is None:
                raise Unsettled(f"the engine found no witness at noise {noise}")
            size = bounds.lower if isinstance(bounds.lower, int) else UNBOUNDED_WITNESS
            opening = tuple(bounds.witness.sample(hypotheses, noise, size))
            fresh = hypotheses.universe.first(budget.pick(4, 30), outside=opening)
            for answer in (opening[0], *fresh):
                yield Ambush(hypotheses=hypotheses, noise=noise, opening=opening, answer=answer)

    return Exhaust(
        cases,
        lambda budget: (
            f"the adversary on {and_list(names)} only, {use} one witness at each of the noise "
            f"levels {and_list(levels)}; the only outputs tried are its first point and the first "
            f"{budget.pick(4, 30)} points outside it"
        ),
    )
