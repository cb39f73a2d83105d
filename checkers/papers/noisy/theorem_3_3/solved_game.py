"""Theorem 3.3, by solving the game itself: no generator and no adversary of the paper is used."""

from collections.abc import Callable, Iterator

from limitcheck.checkers import Budget, Claim, Control, Exhaust
from limitcheck.checkers.papers.noisy.common.matches import SMALL_CLASSES, small_classes
from limitcheck.checkers.papers.noisy.definition_3_2.closed_form import NoisyClass
from limitcheck.spec import Judgement, Size, holds, vacuous, violated
from limitcheck.spec.generation import brute_force, settle


def is_the_least_threshold(threshold: Callable[[Size], Size], case: NoisyClass) -> Judgement:
    from limitcheck.checkers.kinds.finite.solved_games import game_threshold

    hypotheses, n = case.hypotheses.listed(), case.noise
    if hypotheses is None:
        return vacuous("The game is solved for finite classes only.")
    least, dimension = game_threshold(hypotheses, n), settle(brute_force, hypotheses, n).lower
    if least == threshold(dimension):
        return holds()
    return violated(
        f"Trying every sample gives NC_{n} = {dimension}, "
        f"so the threshold claimed is {threshold(dimension)}.",
        f"Solving the game at noise {n} shows that the least number of distinct examples "
        f"from which some generator is never wrong is {least}.",
    )


def _most_noise(budget: Budget) -> int:
    return budget.pick(2, 5)


def _cases(budget: Budget) -> Iterator[NoisyClass]:
    for hypotheses in small_classes():
        for noise in range(_most_noise(budget) + 1):
            yield NoisyClass(hypotheses=hypotheses, noise=noise)


GAME = Claim(
    "noisy/theorem-3.3/game",
    "Even a generator that is told the noise level n needs NC_n + 1 distinct examples to be "
    "never wrong, and no more.",
    subject=lambda dimension: dimension + 1,
    check=is_the_least_threshold,
    case=NoisyClass,
    search=Exhaust(
        _cases,
        lambda budget: (
            f"every generator and every stream, on {SMALL_CLASSES}, with n ≤ "
            f"{_most_noise(budget)}; no larger class was tried"
        ),
    ),
    controls=[
        Control("one example sooner", subject=lambda dimension: max(dimension, 1)),
        Control("one example later", subject=lambda dimension: dimension + 2),
    ],
)
