"""Generated games for the suite `generator`. They spend all the noise, and end on thresholds."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from limitcheck.checkers.conformance.suites import drawn_classes, shared_classes
from limitcheck.checkers.conformance.suites.drawn_classes import Shape
from limitcheck.checkers.conformance.suites.suite import magnitude
from limitcheck.checkers.conformance.suites.suite_games import GameCase
from limitcheck.spec.generation import Point
from limitcheck.spec.kinds.finite.periodic_classes import periodic_class
from limitcheck.spec.sets.periodic import NATURALS, PeriodicSet


def _forcing(shape: Shape, random: Random) -> GameCase:
    sets, noise = shape(random)
    return GameCase.of(sets, noise=noise, opening="forcing", beyond=random.randint(1, 4))


def _noise_for(random: Random, target: PeriodicSet, rival: PeriodicSet, count: int) -> list[Point]:
    """Up to so many points outside the target. They mostly speak for the rival."""
    sources = [rival - target, NATURALS - target]
    if random.random() < 0.2:
        sources.reverse()
    return list(dict.fromkeys(x for source in sources for x in source.first(count)))[:count]


def _stream(shape: Shape, random: Random, extra: int = 0) -> GameCase:
    """As many examples as the threshold, of which as many as the level are noisy."""
    sets, noise = shape(random)
    target, rival = random.sample(list(sets), 2) if len(sets) > 1 else [*sets] * 2
    wrong = _noise_for(random, target, rival, noise)
    needed = (
        shared_classes.noisy_dimension(periodic_class(sets), max(noise, 1)) + 1 + extra - len(wrong)
    )
    right = (target & rival).first(max(needed - random.randint(0, 1), 0))
    right += target.first(max(needed - len(right), 1), outside=set(right))
    if random.random() < 0.4:
        for repeated in random.choices(right, k=random.randint(1, 3)):
            place = random.randrange(len(right))
            right[place:place] = [repeated] * random.choice([1, 1, 2, 20])
    if len(wrong) > 1 and random.random() < 0.15:
        wrong[-1] = wrong[0]
    mixed = random.sample([*wrong, *right], len(wrong) + len(right))
    examples = random.choice([wrong + right, right + wrong, (right + wrong)[::-1], mixed])
    if random.random() < 0.25:
        examples = drawn_classes.far_copies(random, sets, examples)
    return GameCase.of(sets, noise=noise, examples=examples, beyond=random.randint(1, 6))


def _stalling(random: Random) -> GameCase:
    """Suspects that overlap without end stay possible up to the threshold, however high it is."""
    count = random.randint(2, 4)
    modulus, inner = count + random.randint(1, 3), random.randint(0, 1)
    shared, *own = random.sample(range(modulus), modulus)
    sets = [shared_classes.modulo(modulus, shared, residue) for residue in own[:count]]
    sets += [shared_classes.modulo(modulus, *random.sample(own, 2))] * inner
    noise = random.choice([0, 0, 1, 1, 2, 3])
    target, rival = random.sample(sets[:count], 2)
    return GameCase.of(
        sets,
        noise=noise,
        opening=random.choice(["examples", "stalling"]),
        examples=_noise_for(random, target, rival, noise),
        suspects=range(count),
        beyond=random.randint(1, 3),
    )


def _high_noise(random: Random) -> drawn_classes.Drawn:
    return drawn_classes.subfamily(random, 2, 2)._replace(noise=magnitude(random, 51, 140))


def _long_stream(random: Random) -> GameCase:
    return _stream(partial(drawn_classes.subfamily, most=2), random, magnitude(random, 520, 700))


_CHEAP: Sequence[Callable[[Random], GameCase]] = (
    *(partial(_stream, shape) for shape in drawn_classes.SMALL),
    _stalling,
    *(partial(_forcing, shape) for shape in dict.fromkeys(drawn_classes.SMALL)),
    _stalling,
)
BUILDERS: Sequence[Callable[[Random], GameCase]] = (
    *_CHEAP,
    partial(_stream, _high_noise),
    partial(_stream, drawn_classes.late_overlap),
    *_CHEAP,
    partial(_forcing, drawn_classes.wide),
    partial(_stream, partial(drawn_classes.many_shared, least=65, most=260)),
    *_CHEAP,
    _long_stream,
)
