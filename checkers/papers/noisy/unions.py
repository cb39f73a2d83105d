"""Finite unions of easy classes: Theorem 3.10, and its noiseless model, Theorem B.4."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from hypothesis import strategies as st

from limitcheck.checkers import Budget, Claim, Control, Draw, Exhaust, Finding
from limitcheck.checkers.papers.noisy.games import (
    CLOSED_FORM,
    HARD_CLASSES,
    HARD_SCOPE,
    LEAN_CREDIT,
    SMALL_SCOPE,
    nc,
    small_matches,
)
from limitcheck.spec import INF, Judgement, Table, vacuous
from limitcheck.spec.formats import Match
from limitcheck.spec.generation import (
    Clock,
    FiniteClass,
    Hypothesis,
    Language,
    Stream,
    race_generator,
    union_generator,
)
from limitcheck.spec.generation.limit_generators import (
    best_rival_progress,
    frozen_closures,
    last_noisy_round,
    race_decided,
    rounds_to_reach,
)
from limitcheck.strategies import scenarios

Time = Callable[[Sequence[Language], Stream, Hypothesis], int | None]
"""The round from which a race between these cores is claimed to be right, if one is claimed."""


class UnionMatch(Match):
    """A match in a class that is the union of `parts`, each a list of names."""

    parts: tuple[tuple[str, ...], ...]

    def subclasses(self) -> list[FiniteClass] | None:
        """The parts, or None unless the target is in one and none is empty."""
        if not all(self.parts) or not any(self.target in names for names in self.parts):
            return None
        universe, member = self.hypotheses.universe, self.hypotheses.member
        return [FiniteClass(universe, map(member, names)) for names in self.parts]


@st.composite
def _union_matches(draw: st.DrawFn, max_noise: int, infinite_cores: bool) -> UnionMatch:
    scenario = draw(scenarios(HARD_CLASSES, max_noise=max_noise))
    assert isinstance(scenario.hypotheses, FiniteClass)
    parts: list[list[str]] = []
    for hypothesis in scenario.hypotheses.members:
        joins = draw(st.booleans())
        joined = [*parts[-1], hypothesis.name] if parts and joins else []
        if joined and not (infinite_cores and scenario.hypotheses.only(joined).core().is_finite()):
            parts[-1] = joined
        else:
            parts.append([hypothesis.name])
    return UnionMatch.of(scenario, parts=parts)


def _small_unions(budget: Budget) -> Iterator[UnionMatch]:
    for match in small_matches(2):
        yield UnionMatch(**dict(match), parts=tuple((h.name,) for h in match.hypotheses))


def _race_is_right(time: Time, match: UnionMatch) -> Judgement:
    parts = match.subclasses()
    if parts is None or any(part.core().is_finite() for part in parts):
        return vacuous("The target must be in a part, and every part's core infinite.")
    cores, stream = [part.core() for part in parts], match.stream()
    start = time(cores, stream, match.hypothesis())
    if start is None:
        return vacuous("No round is claimed for this stream.")
    rows = tuple(
        (", ".join(names), str(core), "yes" if stream.covers(core) else "no")
        for names, core in zip(match.parts, cores, strict=True)
    )
    return match.judge(race_generator(cores), start, Clock.ROUNDS).given(
        "The class is the union of these parts:",
        Table(("part", "core", "all of it occurs"), rows),
        "A part's progress counts the first points of its core that have been seen. The generator "
        "plays from the part with the most, the first of them in a tie.",
        f"A part that does not wholly occur reaches at most {best_rival_progress(cores, stream)}.",
    )


def _all_reach(cores: Sequence[Language], stream: Stream, lead: int) -> int | None:
    """The first round by which every core that wholly occurs is `lead` ahead of all rivals."""
    rival = best_rival_progress(cores, stream)
    return None if rival is None else max(rounds_to_reach(cores, stream, rival + lead))


def _allowing_ties(cores: Sequence[Language], stream: Stream, target: Hypothesis) -> int | None:
    level = _all_reach(cores, stream, 0)
    return None if level is None else max(level, last_noisy_round(stream, target))


def _ignoring_noise(cores: Sequence[Language], stream: Stream, target: Hypothesis) -> int | None:
    return _all_reach(cores, stream, 1)


appendix_g_is_right_once_the_race_is_decided = Claim(
    "noisy/theorem-3.10",
    "Appendix G's generator is right once all noise is past and some part whose whole core occurs "
    "has more progress than the others will ever have.",
    subject=race_decided,
    check=_race_is_right,
    case=UnionMatch,
    search=Draw(_union_matches(3, True), f"{HARD_SCOPE}, noise ≤ 3", examples=200),
    controls=[
        Control("right once the noise is past", subject=lambda _, s, h: last_noisy_round(s, h))
    ],
    rests_on=["noisy/theorem-3.1"],
)

the_printed_time_allows_a_tie = Claim(
    "noisy/theorem-3.10/time-allows-a-tie",
    "Appendix G's generator is right once all noise is past and each part whose whole core occurs "
    "has at least the progress that the others will ever have.",
    subject=_allowing_ties,
    check=_race_is_right,
    case=UnionMatch,
    search=Exhaust(_small_unions, SMALL_SCOPE),
    expected="refuted",
    finding=Finding(
        "A step of the proof: its time t* asks only for ≥, which allows a tie with a wrong part.",
        True,
        "Wait for a strict lead.",
        ("noisy/theorem-3.10",),
    ),
)

the_printed_time_does_not_wait_for_noise = Claim(
    "noisy/theorem-3.10/time-ignores-late-noise",
    "Appendix G's generator is right once each part whose whole core occurs has more progress than "
    "the others will ever have.",
    subject=_ignoring_noise,
    check=_race_is_right,
    case=UnionMatch,
    search=Exhaust(_small_unions, SMALL_SCOPE),
    expected="refuted",
    finding=Finding(
        "A step of the proof: its time t* does not wait for the last noisy example, so a core that "
        "wholly occurs can still hold noise that has not been seen.",
        True,
        "Also wait for the round s* that the proof defines, after which there is no noise.",
        ("noisy/theorem-3.10",),
        LEAN_CREDIT,
    ),
)


def _union_is_right(time: Time, match: UnionMatch) -> Judgement:
    parts = match.subclasses()
    if parts is None or match.noise or match.hypothesis().misses(match.prefix):
        return vacuous("The target must be in a part, and there must be no noise.")
    distinct, stream = max(nc(part, 0) for part in parts) + 1, match.stream()
    assert distinct is not INF
    frozen = next(t for t in count(1) if len(set(stream.first(t))) == distinct)
    closures = frozen_closures(parts, stream.first(frozen), distinct)
    start = max(frozen, time(closures, stream, match.hypothesis()) or 0)
    return match.judge(union_generator(parts, distinct), start, Clock.ROUNDS).given(
        f"The parts are {[list(names) for names in match.parts]}, each with C < {distinct}."
    )


racing_closures_is_right_without_noise = Claim(
    "noisy/theorem-b.4",
    "Without noise, a generator that fixes each part's closure after max C + 1 distinct examples "
    "and races them is right once a closure that wholly occurs leads the others for good.",
    subject=race_decided,
    check=_union_is_right,
    case=UnionMatch,
    search=Draw(_union_matches(0, False), f"{HARD_SCOPE}, no noise", examples=150),
    controls=[Control("right once the closures are fixed", subject=lambda *_: None)],
    rests_on=[CLOSED_FORM, "noisy/theorem-b.2"],
)
