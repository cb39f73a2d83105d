"""The check that an adversary forces a mistake, and the generators that it is tried against."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import Annotated, Any, TypeAlias

from pydantic import Field, model_validator

from limitcheck.checkers import Budget, Claim, Control, Exhaust, analyze
from limitcheck.checkers.papers.noisy.common.infinite_classes import named
from limitcheck.checkers.papers.noisy.common.kept_promises import Attacks, nc, reference
from limitcheck.spec import INF, Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Match, StoredPoint
from limitcheck.spec.formats.codecs import read_class
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import (
    Clock,
    FiniteClass,
    Game,
    Guarantee,
    HypothesisClass,
    Point,
    Rule,
    Unsettled,
    calls,
    forcing_adversary,
    is_witness,
    settle,
    uniform_generator,
)
from limitcheck.spec.generation.refereeing import scoresheet
from limitcheck.spec.wording import and_list
from limitcheck.strategies.drawn_finite_classes import random_class, random_planted
from limitcheck.strategies.moves_board import Reach

UNBOUNDED_WITNESS = 7
"""The size of the witness that is taken where NC_n is infinite."""


class Duel(Match):
    """A match in which the adversary may still change its target after the last answer.

    Only that answer matters, so the generator gives `answer` in every round. With no `answer` it is
    Appendix E's. `thresholds` is what it promises, for all targets or for each in turn.
    """

    answer: StoredPoint | None
    thresholds: Annotated[tuple[Annotated[Natural, Field(ge=1)], ...], Field(min_length=1)] = (1,)

    @model_validator(mode="before")
    @classmethod
    def _with_a_target(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The target is the first member unless it is given. Saved files may say `opening`."""
        data = {"prefix" if key == "opening" else key: value for key, value in given.items()}
        if "target" not in data and "hypotheses" in data:
            data["hypotheses"] = read_class(data["hypotheses"])
            data["target"] = next((h.name for h in data["hypotheses"]), "")
        return {"noise": 0, "prefix": (), **data}

    def generator(self) -> Rule:
        answer = self.answer
        if answer is None:
            return uniform_generator(self.hypotheses, reference)
        return lambda examples: answer

    def extent(self) -> dict[str, int]:
        """The adversary chooses the examples and the target as it plays, so these say nothing."""
        return {}

    def with_finite_core(self) -> FiniteClass | None:
        """The class, if it is finite and its members share finitely many points."""
        finite = self.hypotheses.listed()
        return finite if finite is not None and finite.core().is_finite() else None


Fought: TypeAlias = tuple[Game, Guarantee] | None
"""An adversary's game and the guarantee that it is meant to break, or None outside its premise."""


def forces_a_mistake(attack: Callable[[Duel], Fought], duel: Duel) -> Judgement:
    """The last output of the adversary's game is owed, and is wrong."""
    if (fought := attack(duel)) is None:
        return vacuous("The case does not meet the premise.")
    game, guarantee = fought
    record = list(calls(game.transcript, game.target, guarantee))
    if record[-1].owed and record[-1].fault:
        return holds()
    return violated(
        f"The last output is {'right' if record[-1].owed else 'not owed'}: no mistake was forced.",
        f"The adversary picks {game.target.name}, and {guarantee}.",
        scoresheet(record),
    )


adversary_claim: Callable[..., Claim[Any, Duel]] = partial(Claim, check=forces_a_mistake, case=Duel)
"""The form of a claim whose subject is an adversary: it forces a mistake in every duel."""


def committed_early(attack: Callable[[Duel], Fought]) -> Control:
    """The control in which the adversary keeps its target, whatever the generator answers."""

    def sabotaged(duel: Duel) -> Fought:
        fought = attack(duel)
        return fought and (replace(fought[0], target=duel.hypothesis()), fought[1])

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


def after_the_witness(duel: Duel, clock: Clock, later: int = 0) -> Fought:
    """Attack the promise to be right once the clock has counted the prefix, and `later` more."""
    hypotheses, witness, noise = duel.hypotheses, duel.prefix, duel.noise
    if not witness or not is_witness(hypotheses, witness, noise):
        return None
    game = forcing_adversary(hypotheses, duel.generator(), witness, noise)
    threshold = max(len(witness) - (noise if clock is Clock.POSITIVES else 0), 0)
    return game, Guarantee(threshold + later, noise, clock)


def duel_on(hypotheses: HypothesisClass, answer: Point | None, **more: object) -> Duel:
    """The duel whose target is at first the first member."""
    return Duel.model_validate({"hypotheses": hypotheses, "answer": answer, **more})


def _with_finite_core(random: Random) -> FiniteClass:
    planted = random.randint(0, 1)
    return random_planted(random).hypotheses if planted else random_class(random, "finite")


def duels(
    varied: str,
    noise: tuple[int, int] = (0, 0),
    classes: Callable[[Random], FiniteClass] = _with_finite_core,
) -> Attacks[Duel]:
    """`varied` says which of the drawn noise level and threshold the adversary is given."""

    def draw(random: Random, reach: Reach) -> Duel:
        answer = random.choice(
            [None, random.randint(0, 40), random.randint(0, reach.scale(random))]
        )
        level, threshold = random.randint(*noise), random.randint(1, 6)
        return duel_on(classes(random), answer, noise=level, thresholds=[threshold])

    scope = (
        f"the adversary on drawn classes of at most 4 hypotheses, {varied}; the only generators "
        "tried are Appendix E's and those that always give one number"
    )
    return Attacks(draw, scope, 120)


THRESHOLDS = "for thresholds up to 6"


def witness_duels(names: Sequence[str], levels: Sequence[int], use: str = "with") -> Exhaust[Duel]:
    """On each class, a largest witness at each level, with a few answers. `use` words the scope."""

    def cases(budget: Budget) -> Iterator[Duel]:
        for hypotheses, noise in product(map(named, names), levels):
            analysis = analyze(hypotheses)
            bounds = analysis.at(noise) if analysis.complete else analysis.levels[1]
            if bounds.witness is None:
                raise Unsettled(f"the engine found no witness at noise {noise}")
            size = bounds.lower if isinstance(bounds.lower, int) else UNBOUNDED_WITNESS
            opening = tuple(bounds.witness.sample(hypotheses, noise, size))
            fresh = hypotheses.universe.first(budget.pick(4, 30), outside=opening)
            for answer in (opening[0], *fresh):
                yield duel_on(hypotheses, answer, noise=noise, prefix=opening)

    return Exhaust(
        cases,
        lambda budget: (
            f"the adversary on {and_list(names)} only, {use} one witness at each of the noise "
            f"levels {and_list(levels)}; the only outputs tried are its first point and the first "
            f"{budget.pick(4, 30)} points outside it"
        ),
    )
