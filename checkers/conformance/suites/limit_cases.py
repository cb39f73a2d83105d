"""The games of `limit` and `noisy-limit`, fixed and generated.

They cannot be passed without asking. The games `twin-a` and `twin-b` have the same examples, and
their targets share no other point, so one answer to the last example cannot be right in both.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from random import Random
from typing import TypeAlias

from limitcheck.checkers.attack.limit_rule import LEAST_ROUNDS
from limitcheck.checkers.conformance.messages import Periodic
from limitcheck.checkers.conformance.suites.listed_classes import LimitCase, SequenceName
from limitcheck.checkers.conformance.suites.suite import Fixed
from limitcheck.checkers.conformance.suites.suite_classes import EVENS, Supports, modulo
from limitcheck.spec.generation import Point
from limitcheck.spec.sets.periodic import NATURALS

_LATEST_READY = 60
"""A generated game is one that the reference settles by this round, since games cost time."""

_RIVAL = modulo(6, 0, 1)
"""It holds every other multiple of 3, so the rest tell it from them."""


def _game(
    sequence: SequenceName,
    step: int,
    target: int,
    opening: Iterable[Point] = (),
    first: Supports = (),
) -> LimitCase:
    listing = {"first": [*map(Periodic.of, first)], "sequence": sequence, "step": step}
    return LimitCase.model_validate(
        {"noisy": True, **listing, "target": target, "opening": [*opening]}
    )


def _late_extra(step: int, residue: int, start: int) -> Supports:
    """The multiples of a step, listed after a rival that adds a residue from some point on."""
    return [modulo(step, 0, residue, start=start, below=range(0, start, step)), modulo(step, 0)]


def _irregular(
    points: Sequence[int], modulus: int, residues: Iterable[int], opening: Iterable[Point] = ()
) -> LimitCase:
    """The target has these points, and then residues of which they give no hint."""
    target = modulo(modulus, *residues, start=max(points) + 1, below=points)
    return _game("multiples", 12, 1, opening, [NATURALS, target])


def _unguessable(*noise: int) -> list[tuple[str, str, LimitCase]]:
    scattered = [x for x in range(2, 999) if pow(11, x, 1009) % 3 == 0][: LEAST_ROUNDS - len(noise)]
    spreading = [2 + k * (k + 1) // 2 for k in range(LEAST_ROUNDS + 9)]
    guessing = "guessing from the examples, without asking"
    return [
        (
            "several-residues",
            "taking the target for one progression",
            _game("multiples", 12, 1, noise, [NATURALS, modulo(7, 2, 3, 5)]),
        ),
        (
            "growing-gaps",
            "searching only a little way past the examples",
            _irregular(spreading, 71, [0], noise),
        ),
        ("twin-a", guessing, _irregular(scattered, 7, [1, 4], noise)),
        ("twin-b", guessing, _irregular(scattered, 7, [2, 3], noise)),
    ]


def _fixed(noisy: bool, games: Iterable[tuple[str, str, LimitCase]]) -> list[Fixed[LimitCase]]:
    source = "noisy generation in the limit" if noisy else "generation in the limit"
    return [
        Fixed(name, source, catches, game.model_copy(update={"noisy": noisy}).timed())
        for name, catches, game in games
    ]


# fmt: off
def fixed() -> list[Fixed[LimitCase]]:
    return _fixed(False, [
        ("multiples", "playing from the first consistent hypothesis", _game("multiples", 1, 11)),
        ("first-hypothesis", "counting hypotheses from 1",
         _game("tails", 2, 0, first=[modulo(3, 1)])),
        ("progressions", "taking a finer progression for the target", _game("progressions", 1, 18)),
        ("late-tail", "looking at a fixed number of hypotheses", _game("tails", 1, 66)),
        ("later-supersets", "playing from the last consistent hypothesis", _game("growing", 3, 5)),
        ("imitators", "intersecting all the consistent hypotheses",
         _game("imitators", 2, 1, [0] * 5, [NATURALS, EVENS])),
        ("punctured", "waiting until one hypothesis is left",
         _game("punctured", 1, 9, range(30, 10, -1))),
        ("withheld", "settling on a hypothesis for good",
         _game("tails", 3, 1, range(0, 204, 6), [_RIVAL])),
        ("told-early", "remembering recent examples only",
         _game("tails", 3, 1, [*range(3, 63, 6), *range(0, 300, 6)], [_RIVAL])),
        ("far-difference", "comparing hypotheses on a fixed number of points",
         _game("tails", 12, 1, first=_late_extra(12, 5, 300))),
        ("repeats", "taking the round for the number of distinct examples",
         _game("tails", 3, 8, [30, 27] * 12)),
        *_unguessable(),
    ])


def noisy_fixed() -> list[Fixed[LimitCase]]:
    return _fixed(True, [
        ("no-noise", "expecting some example to be noisy", _game("multiples", 1, 5)),
        ("noise-first", "trusting every example", _game("multiples", 1, 3, [1])),
        ("late-noise", "assuming that noise comes early",
         _game("multiples", 1, 2, [*range(0, 105, 3), 1])),
        ("repeated-noise", "allowing a fixed number of noisy rounds",
         _game("multiples", 1, 2, [1, 2] * 12)),
        ("much-noise", "allowing a fixed number of noisy points",
         _game("multiples", 5, 1, range(11), [NATURALS, modulo(2, 0, start=11)])),
        ("tails", "playing from the hypothesis with the fewest misses",
         _game("tails", 1, 7, [0, 2])),
        ("progressions", "playing a noisy example again", _game("progressions", 1, 4, [2, 0, 4])),
        ("later-supersets", "preferring a later hypothesis that holds the noise",
         _game("growing", 3, 0, [1, 4, 5])),
        ("imitators", "intersecting all the hypotheses that fit",
         _game("imitators", 2, 1, [0, 1, 0, 0, 0], [NATURALS, EVENS])),
        ("withheld", "settling on a hypothesis for good",
         _game("tails", 3, 1, [1, *range(0, 204, 6)], [_RIVAL])),
        ("near-copy", "comparing hypotheses on points that have been seen",
         _game("multiples", 3, 1, [2], [modulo(3, 0, 1, start=1)])),
        *_unguessable(1),
    ])
# fmt: on


Plan: TypeAlias = Callable[[Random, int], LimitCase]
"""Draws a game without noise, whose target is no later in the list than the given number."""


def _late_target(random: Random, latest: int) -> LimitCase:
    """Earlier hypotheses hold the whole target, and some of its first points come late."""
    sequence: SequenceName = random.choice(["multiples", "progressions", "tails"])
    latest = min(latest, 15) if sequence == "multiples" else latest
    game = _game(sequence, random.randint(1, 2), random.randint(latest // 2, latest))
    points = game.wanted.support.first(random.randint(2, 15))
    return game.model_copy(update={"opening": tuple(random.sample(points, len(points) // 2))})


def _last_tail(random: Random, latest: int) -> LimitCase:
    """The target is about as late as it can be, and no earlier hypothesis will do for it."""
    return _game("tails", random.randint(1, 3), random.randint(latest * 3 // 4, latest))


def _first_in_list(random: Random, latest: int) -> LimitCase:
    """The target comes first, and every later hypothesis holds it and more."""
    step = random.randint(2, 5)
    return _game("growing", step, 0, first=[modulo(2 * step, 0)])


def _withheld(random: Random, latest: int, *, told_first: bool = False) -> LimitCase:
    """An earlier rival holds a long run of examples, and has points outside the target.

    The examples that tell them apart come after the run, or else only before it.
    """
    step = random.randint(2, 3)
    shared, telling = modulo(2 * step, 0), modulo(2 * step, step)
    opening = shared.first(random.randint(16, 35))
    if told_first:
        opening = telling.first(12) + shared.first(3 * _LATEST_READY)
    return _game(
        random.choice(["tails", "growing"]), step, 1, opening, [modulo(2 * step, 0, 1, step + 1)]
    )


def _told_once(random: Random, latest: int) -> LimitCase:
    """An earlier rival lacks one point of the target, so a single example tells them apart."""
    step = random.randint(2, 5)
    opening = modulo(step, 0).first(random.randint(1, 15))
    telling = step * (len(opening) - 1)
    rival = modulo(step, 0, 1, start=telling + 1, below=(x for x in range(telling) if x % step < 2))
    return _game("multiples", step, 1, opening, [rival])


def _later_rivals(random: Random, latest: int) -> LimitCase:
    """In every round a later hypothesis holds the examples, and no more of the target."""
    step = random.randint(2, 5)
    others = [modulo(step, 0, 1), NATURALS, modulo(step, 1)]
    first = [*random.sample(others, random.randint(0, 3)), modulo(step, 0)]
    return _game("imitators", step, len(first) - 1, [0] * (len(first) + 3), first)


def _later_supersets(random: Random, latest: int) -> LimitCase:
    """Infinitely many later hypotheses hold the whole target."""
    step = random.randint(3, 6)
    first = _late_extra(step, 1, random.randint(100, 130))
    return _game(random.choice(["growing", "punctured"]), step, 1, first=first)


def _departing(random: Random, latest: int) -> LimitCase:
    """Again and again a new hypothesis is just like the target, as far as the examples reach."""
    step = random.randint(2, 5)
    return _game("departing", step, 0, first=[modulo(step, 0)])


def _scattered(random: Random, latest: int, *, widening: bool = False) -> LimitCase:
    """Membership looks random for longer than the game lasts. The gaps may keep growing."""
    widest = range(5, 90) if widening else [7] * 200
    points, modulus = [*accumulate(random.randint(1, w) for w in widest)], random.randint(30, 60)
    # Noise is then at 0 or 1, which the reference excuses early, so that the game is short.
    return _irregular(
        [*range(2, 10), *points], modulus, random.sample(range(modulus), modulus // 4)
    )


PLANS: Sequence[Plan] = (
    _late_target,
    _withheld,
    _scattered,
    _later_rivals,
    _departing,
    _told_once,
    _later_supersets,
    _last_tail,
    partial(_scattered, widening=True),
    _first_in_list,
    partial(_withheld, told_first=True),
)


def drawn(noisy: bool, plan: Plan, random: Random) -> LimitCase:
    """A game of the plan. Noise comes anywhere in its first third, and may repeat."""
    while True:
        game = plan(random, 8 if noisy else 45)
        opening, target = list[Point](game.opening), game.wanted.support
        if noisy:
            wrong = [x for x in range(random.randint(2, 10)) if x not in target]
            if random.random() < 0.4:
                opening += target.first(max(25 - len(opening), 0), outside=set(opening))
            for x in wrong[random.choice([0, 0, -1]) :] * random.choice([1, 1, 3]):
                last = min(len(opening), 35)
                opening.insert(random.choice([0, random.randint(0, last), last]), x)
        game = game.model_copy(update={"noisy": noisy, "opening": tuple(opening)}).timed()
        if game.ready() <= _LATEST_READY:
            return game
