"""The impossibility proofs: each adversary makes any generator break the guarantee at stake."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, product
from typing import Annotated, TypeAlias

from hypothesis import strategies as st
from pydantic import Field

from limitcheck.checkers import Budget, Claim, Control, Draw, Exhaust
from limitcheck.checkers.papers.noisy.games import CLOSED_FORM, nc, reference
from limitcheck.spec import INF, Judgement, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint, load_class
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.generation import (
    Clock,
    FiniteClass,
    Game,
    Guarantee,
    Rule,
    alternating_adversary,
    core_adversary,
    forcing_adversary,
    positives_adversary,
    settle,
    uniform_generator,
)
from limitcheck.spec.generation.referee import calls, scoresheet
from limitcheck.strategies import finite_classes, planted_classes


class Duel(Case):
    """A generator to beat. Only its last output matters, so it gives `answer` in every round.

    With no `answer` it is Appendix E's generator. `thresholds` is what it promises, for all
    targets (the first entry) or for each in turn.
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


Attack: TypeAlias = Callable[[FiniteClass, Duel], tuple[Game, Guarantee] | None]
"""An adversary's game and the guarantee that it is meant to break; None outside its premise."""


def _wins(attack: Attack, duel: Duel) -> Judgement:
    hypotheses = duel.hypotheses
    if not isinstance(hypotheses, FiniteClass) or not hypotheses.core().is_finite():
        return vacuous("The class must be finite, with a finite core.")
    fought = attack(hypotheses, duel)
    if fought is None:
        return vacuous("The class does not meet the premise.")
    game, guarantee = fought
    record = list(calls(game.transcript, game.target, guarantee))
    if record[-1].owed and record[-1].fault:
        return holds()
    return violated(
        f"The adversary picks {game.target.name}, and {guarantee}.",
        scoresheet(record),
        f"The last output is {'right' if record[-1].owed else 'not owed'}: no mistake was forced.",
    )


def _committed_early(attack: Attack) -> Control:
    def sabotaged(hypotheses: FiniteClass, duel: Duel) -> tuple[Game, Guarantee] | None:
        fought = attack(hypotheses, duel)
        return fought and (replace(fought[0], target=hypotheses.members[0]), fought[1])

    return Control("picks the target before the answer", subject=sabotaged)


def _duels(classes: st.SearchStrategy[FiniteClass], noise: tuple[int, int] = (0, 0)) -> Draw[Duel]:
    duels = st.builds(
        Duel,
        hypotheses=classes,
        answer=st.none() | st.integers(0, 40),
        noise=st.integers(*noise),
        thresholds=st.tuples(st.integers(1, 6)),
    )
    return Draw(duels, "classes of up to 4 hypotheses, fixed answers or Appendix E's", examples=120)


_PLANTED = planted_classes().map(lambda planted: planted.hypotheses)
_FINITE_CORES = _PLANTED | finite_classes(core="finite")


def _exhaust_core(hypotheses: FiniteClass, duel: Duel) -> tuple[Game, Guarantee]:
    distinct = duel.thresholds[0]
    return core_adversary(hypotheses, duel.generator(), distinct), Guarantee(distinct)


a_finite_core_defeats_every_threshold = Claim(
    "noisy/theorem-3.1/adversary",
    "If the hypotheses share finitely many points, a mistake can be forced after any number of "
    "distinct examples.",
    subject=_exhaust_core,
    check=_wins,
    case=Duel,
    search=_duels(_FINITE_CORES),
    controls=[_committed_early(_exhaust_core)],
)


def _force(hypotheses: FiniteClass, generator: Rule, noise: int) -> Game | None:
    bounds = settle(reference, hypotheses, noise)
    if bounds.witness is None or bounds.lower is INF:
        return None
    witness = bounds.witness.sample(hypotheses, noise, bounds.lower)
    return forcing_adversary(hypotheses, generator, witness, noise)


def _at_dimension(
    hypotheses: FiniteClass, duel: Duel, beyond: int = 0
) -> tuple[Game, Guarantee] | None:
    game = _force(hypotheses, duel.generator(), duel.noise)
    guarantee = Guarantee(nc(hypotheses, duel.noise) + beyond, duel.noise)
    return None if game is None else (game, guarantee)


a_mistake_is_forced_at_the_dimension = [
    Claim(
        claim_id,
        f"If 1 ≤ {name} < ∞, a mistake can be forced at {name} distinct examples {setting}.",
        subject=_at_dimension,
        check=_wins,
        case=Duel,
        search=_duels(_FINITE_CORES, noise),
        controls=[
            Control(f"forced at {name} + 1", subject=partial(_at_dimension, beyond=1)),
            _committed_early(_at_dimension),
        ],
        rests_on=[CLOSED_FORM],
    )
    for claim_id, name, setting, noise in [
        ("noisy/theorem-3.3/adversary", "NC_n", "with noise at most n", (1, 3)),
        ("noisy/theorem-b.2/adversary", "C", "without noise", (0, 0)),
    ]
]


def _pivot(hypotheses: FiniteClass, duel: Duel) -> tuple[Game, Guarantee] | None:
    pivot, *others = (h.name for h in hypotheses.members)
    if hypotheses.only(others).core().is_finite():
        return None
    game = positives_adversary(hypotheses, pivot, duel.generator(), duel.thresholds[0])
    return game, Guarantee(duel.thresholds[0], clock=Clock.POSITIVES)


a_pivotal_member_defeats_every_threshold = Claim(
    "noisy/lemma-c.2",
    "If a class has a finite core that becomes infinite without one member, a mistake can be "
    "forced after any number of distinct positive examples.",
    subject=_pivot,
    check=_wins,
    case=Duel,
    search=_duels(planted_classes().map(lambda p: p.hypotheses.only(p.witness.members))),
    controls=[_committed_early(_pivot)],
)


def _outgrow_noise(
    hypotheses: FiniteClass, duel: Duel, short_by: int = 0
) -> tuple[Game, Guarantee] | None:
    positives = duel.thresholds[0]
    noise = next(n for n in count(1) if nc(hypotheses, n) >= n + positives - short_by)
    game = _force(hypotheses, duel.generator(), noise)
    return None if game is None else (game, Guarantee(positives, clock=Clock.POSITIVES))


a_dimension_that_outgrows_noise_defeats_every_threshold = Claim(
    "noisy/theorem-c.3",
    "If NC_n − n ≥ d for some n, a mistake can be forced after d distinct positive examples.",
    subject=_outgrow_noise,
    check=_wins,
    case=Duel,
    search=_duels(_FINITE_CORES),
    controls=[Control("NC_n − n ≥ d − 1 is enough", subject=partial(_outgrow_noise, short_by=1))],
    rests_on=[CLOSED_FORM, "noisy/theorem-3.3/adversary"],
)


def _alternate(hypotheses: FiniteClass, duel: Duel) -> tuple[Game, Guarantee] | None:
    if len(duel.thresholds) != len(hypotheses.members):
        return None
    thresholds = {h.name: d for h, d in zip(hypotheses.members, duel.thresholds, strict=True)}
    game = alternating_adversary(hypotheses, duel.generator(), thresholds)
    return game, Guarantee(thresholds[game.target.name], clock=Clock.POSITIVES)


def _parity_duels(budget: Budget) -> Iterator[Duel]:
    hypotheses, most = load_class("evens-odds"), budget.pick(4, 8)
    for thresholds in product(range(1, most + 1), repeat=2):
        for answer in (None, *range(2 * most + 2)):
            yield Duel(hypotheses=hypotheses, answer=answer, thresholds=thresholds)


evens_and_odds_defeat_every_pair_of_thresholds = Claim(
    "noisy/lemma-d.2",
    "On the even and the odd numbers, a mistake can be forced after any numbers of distinct "
    "positive examples that a generator names for the two.",
    subject=_alternate,
    check=_wins,
    case=Duel,
    search=Exhaust(
        _parity_duels,
        lambda b: f"thresholds ≤ {b.pick(4, 8)}, answers ≤ {b.pick(9, 17)} or Appendix E's",
    ),
    controls=[_committed_early(_alternate)],
)
