"""The generators that `play` offers, each with the threshold that its proof gives.

Each can be started on any class, so that a trap can be tried on all of them. Outside its premise a
generator promises nothing. Claims on infinite classes swap the spec's generators into these.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from limitcheck.checkers.attack.listings import (
    chain_of,
    known_countable,
    oracle_of,
    pairs_of,
    position_of,
    ready_by_membership,
)
from limitcheck.checkers.attack.players import as_player
from limitcheck.checkers.fast.incremental_generators import (
    NonUniformGenerator,
    RaceGenerator,
    UniformGenerator,
    WindowGenerator,
)
from limitcheck.checkers.fast.incremental_membership import MembershipGenerator
from limitcheck.checkers.kinds.engines import fast_dimension, nc
from limitcheck.spec import INF, Size
from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Clock,
    Generator,
    HypothesisClass,
    Language,
    Promise,
    Unsettled,
)
from limitcheck.spec.generation.game import start
from limitcheck.spec.generation.limit_generators import race_decided, window_ready
from limitcheck.spec.generation.thresholds import noiseless_threshold, non_uniform_threshold
from limitcheck.spec.kinds import families_of
from limitcheck.spec.kinds.indexed import IndexedClass


def cores_of(hypotheses: HypothesisClass) -> list[Language]:
    """The cores that Appendix G races: one for each listed member, or else for each family.

    A family with a finite core and finitely many values of its parameters has one for each value.
    """
    if (finite := hypotheses.listed()) is not None:
        return [h.support for h in finite.members]
    if (union := families_of(hypotheses)) is None:
        return [hypotheses.core()]

    from limitcheck.spec.kinds.families.family_classes import FamilyClass
    from limitcheck.spec.logic.solving import is_finite, vectors

    found: list[Language] = []
    for family in union.families:
        core = FamilyClass(union.universe, [family]).core()
        if core.is_finite() and is_finite(family.allowed):
            found += (family.extremes(values)[0] for values in vectors(family.allowed))
        else:
            found.append(core)
    return found


def _past_the_dimension(match: Match) -> Size:
    return nc(match.hypotheses, match.noise) + 1


def _window_ready(match: Match) -> Size:
    needed = noiseless_threshold(chain_of(match.hypotheses), position_of(match), fast_dimension)
    return window_ready(match.stream(), match.hypothesis(), needed)


_PROMISES = {
    "appendix-e": Promise(lambda h: UniformGenerator(h, fast_dimension), _past_the_dimension),
    "appendix-f": Promise(
        lambda h: NonUniformGenerator(h, fast_dimension),
        lambda m: non_uniform_threshold(
            chain_of(m.hypotheses), position_of(m), m.noise, fast_dimension
        ),
    ),
    "appendix-g": Promise(
        lambda h: RaceGenerator(cores_of(h)),
        lambda m: race_decided(cores_of(m.hypotheses), m.stream(), m.hypothesis()),
        Clock.ROUNDS,
    ),
    "algorithm-1": Promise(
        lambda h: WindowGenerator(h, fast_dimension), _window_ready, Clock.ROUNDS
    ),
    "core": Promise(
        lambda h: RaceGenerator([h.core()]), lambda m: INF if m.hypotheses.core().is_finite() else 1
    ),
    "membership": Promise(
        lambda h: MembershipGenerator(*oracle_of(h), pairs=pairs_of(h)),
        ready_by_membership,
        Clock.ROUNDS,
    ),
}

GENERATORS = tuple(_PROMISES)
BY_POSITION = ("appendix-f", "algorithm-1", "membership")
"""The generators that go through the members in order, and take longer the later the target is."""


def unmet_need(generator: str, hypotheses: HypothesisClass) -> str | None:
    """What the generator is made for and the class is not, as words that follow "needs"."""
    if isinstance(hypotheses, IndexedClass) and generator != "membership":
        return "a class whose closures can be computed, unlike membership"
    if generator in BY_POSITION and not known_countable(hypotheses):
        return "a class that is known to be countable"
    if generator == "appendix-g" and any(core.is_finite() for core in cores_of(hypotheses)):
        return "a finite class, or families whose members each share infinitely many points"
    return None


def promise_of(generator: str) -> Promise:
    """The promise of one of the `GENERATORS`."""
    return _PROMISES[generator].only_if(lambda m: unmet_need(generator, m.hypotheses) is None)


def promising(hypotheses: HypothesisClass, noise: int) -> list[str]:
    """The generators that are known to have a finite threshold on this class at this noise."""
    if isinstance(hypotheses, IndexedClass):
        return []
    silent = {name for name in GENERATORS if unmet_need(name, hypotheses)}
    if hypotheses.core().is_finite():
        silent.add("core")
    try:
        if nc(hypotheses, noise) is INF:
            silent.add("appendix-e")
    except Unsettled:
        silent.add("appendix-e")
    return [name for name in GENERATORS if name not in silent]


@dataclass(frozen=True)
class Entrant:
    """A generator, ours or a user's, that is to play on one class."""

    name: str
    fresh: Callable[[int], Generator]
    """A new game at a noise level, which only a generator that `needs_noise` is told."""
    threshold: Callable[[Match], Size]
    clock: Clock = Clock.DISTINCT
    by_position: bool = False
    """Whether the threshold is at least the target's position in the class."""
    needs_noise: bool = False
    need: str | None = None
    """Its `unmet_need`."""

    def start(self, noise: int, *, on_any_class: bool = False) -> Generator:
        if self.need and not on_any_class:
            raise InputError(f"the generator {self.name} needs {self.need}")
        return self.fresh(noise)


def entrant(
    hypotheses: HypothesisClass,
    given: object,
    threshold: Any = None,
    *,
    needs_noise: bool = False,
) -> Entrant:
    """One of the `GENERATORS` by its name, or a user's, which promises NC_n + 1 unless it says."""
    if isinstance(given, Entrant):
        return given
    if given is None:
        given = "membership" if isinstance(hypotheses, IndexedClass) else "appendix-e"
    if not isinstance(given, str) or ":" in given:
        player = as_player(given, needs_noise=needs_noise)
        found = Entrant(player.name, player.start, _past_the_dimension, needs_noise=needs_noise)
    elif (name := given.strip().lower()) not in GENERATORS:
        raise InputError(f"{unknown('generator', name, GENERATORS)}; your own is FILE.py:NAME")
    elif needs_noise:
        raise InputError(f"--needs-noise is for your own generator; {name} is not told the noise")
    else:
        promise, need = promise_of(name), unmet_need(name, hypotheses)
        found = Entrant(
            name,
            lambda _: start(promise.generator(hypotheses)),
            promise.threshold,
            promise.clock,
            by_position=name in BY_POSITION and need is None,
            need=need,
        )
    if threshold is None:
        return found
    from limitcheck.checkers.attack.demands import read_threshold

    at = read_threshold(threshold).at
    held = replace(found, clock=Clock.DISTINCT, by_position=False)
    return replace(held, threshold=lambda match: at(match.noise, match.hypothesis()))
