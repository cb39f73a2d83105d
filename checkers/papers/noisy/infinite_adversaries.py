"""The impossibility proofs of Theorems 3.1, 3.3 and C.3, on infinite classes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TypeAlias

from limitcheck.checkers import Budget, Claim, Control, Exhaust
from limitcheck.checkers.papers.noisy.infinite_games import analysed, named
from limitcheck.spec import Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import (
    Clock,
    Game,
    Guarantee,
    Unsettled,
    core_adversary,
    forcing_adversary,
    is_witness,
)
from limitcheck.spec.generation.referee import calls, scoresheet

_LONGEST = 7
"""The size of the witness that is taken where NC_n is infinite."""


class Ambush(Case):
    """A generator to beat after the examples `opening`. Only its last output, `answer`, matters."""

    hypotheses: StoredClass
    noise: Natural
    opening: tuple[StoredPoint, ...]
    answer: StoredPoint


Attack: TypeAlias = Callable[[Ambush], tuple[Game, Guarantee] | None]
"""An adversary's game and the guarantee that it is meant to break; None outside its premise."""


def _forces_a_mistake(attack: Attack, ambush: Ambush) -> Judgement:
    fought = attack(ambush) if ambush.opening else None
    if fought is None:
        return vacuous("The case does not meet the premise.")
    game, guarantee = fought
    *earlier, last = calls(game.transcript, game.target, guarantee)
    if last.owed and last.fault:
        return holds()
    return violated(
        f"Against {game.target.name}, where {guarantee}, the last round is no owed mistake:",
        scoresheet([*earlier, last]),
    )


def _ambushes(names: Sequence[str], levels: Sequence[int]) -> Exhaust[Ambush]:
    def cases(budget: Budget) -> Iterator[Ambush]:
        for hypotheses, noise in product(map(named, names), levels):
            analysis = analysed(hypotheses)
            bounds = analysis.from_lines(noise) if analysis.complete else analysis.levels[1]
            if bounds.witness is None:
                raise Unsettled(f"the engine found no witness at noise {noise}")
            size = bounds.lower if isinstance(bounds.lower, int) else _LONGEST
            opening = tuple(bounds.witness.sample(hypotheses, noise, size))
            fresh = hypotheses.universe.first(budget.pick(4, 30), outside=opening)
            for answer in (opening[0], *fresh):
                yield Ambush(hypotheses=hypotheses, noise=noise, opening=opening, answer=answer)

    return Exhaust(
        cases,
        lambda budget: (
            f"{'; '.join(names)}: a witness at noise {', '.join(map(str, levels))}, answered by a "
            f"point of it or one of the first {budget.pick(4, 30)} others"
        ),
    )


def _exhaust_core(ambush: Ambush, *, commits: bool = False) -> tuple[Game, Guarantee] | None:
    hypotheses, distinct = ambush.hypotheses, len(ambush.opening)
    if not hypotheses.core().is_finite():
        return None
    game = core_adversary(hypotheses, lambda _: ambush.answer, distinct)
    return replace(game, target=next(iter(hypotheses))) if commits else game, Guarantee(distinct)


def _spring(ambush: Ambush, clock: Clock, later: int = 0) -> tuple[Game, Guarantee] | None:
    hypotheses, witness, noise = ambush.hypotheses, ambush.opening, ambush.noise
    if not is_witness(hypotheses, witness, noise):
        return None
    game = forcing_adversary(hypotheses, lambda _: ambush.answer, witness, noise)
    threshold = len(witness) - (noise if clock is Clock.POSITIVES else 0)
    return game, Guarantee(threshold + later, noise, clock)


a_finite_core_defeats_any_threshold = Claim(
    "noisy/theorem-3.1/infinite-classes/adversary",
    "On infinite and uncountable classes too, a finite core lets a mistake be forced after any "
    "number of distinct examples.",
    subject=_exhaust_core,
    check=_forces_a_mistake,
    case=Ambush,
    search=_ambushes(["tails", "tails-with-core", "optional-columns"], [1, 4]),
    controls=[
        Control("picks the target before the answer", subject=partial(_exhaust_core, commits=True))
    ],
)

a_witness_forces_a_mistake = [
    Claim(
        f"noisy/{theorem}/infinite-classes/adversary",
        "On infinite and uncountable classes too, a witness of d points at noise n lets a mistake "
        f"be forced, within that noise, after {threshold} {clock}.",
        subject=partial(_spring, clock=clock),
        check=_forces_a_mistake,
        case=Ambush,
        search=_ambushes(["rows-and-columns", "optional-columns", "lemma-3.5"], [1, 3]),
        controls=[
            Control("forced one example later", subject=partial(_spring, clock=clock, later=1))
        ],
    )
    for theorem, threshold, clock in [
        ("theorem-3.3", "d", Clock.DISTINCT),
        ("theorem-c.3", "d − n", Clock.POSITIVES),
    ]
]
