"""Theorem 3.10: Appendix G's generator races the cores of finitely many parts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from limitcheck.checkers import Budget, Claim, Control, Exhaust, Finding
from limitcheck.checkers.attack.offered_generators import cores_of, promise_of
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    RESIDUES_WITH_TAILS,
    SUPERSETS_OF_A_PARITY,
    streams_on,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    LEAN_CREDIT,
    MIDDLE,
    Time,
    UnionMatch,
    generator_claim,
    small_matches,
    union_matches,
)
from limitcheck.spec import Judgement, Outcome, Table, vacuous
from limitcheck.spec.generation import Clock, Hypothesis, Language, Stream, race_generator
from limitcheck.spec.generation.limit_generators import (
    best_rival_progress,
    last_noisy_round,
    race_decided,
    rounds_to_reach,
)

_SETTING = (
    "Let a class be a finite union of parts, each with an infinite core of shared points. Appendix "
    "G's generator plays from the core with the longest initial run of seen points. It is right"
)


def _small_unions(least_noise: int) -> Exhaust[UnionMatch]:
    """Small matches in which each hypothesis is a part."""
    matches = small_matches(2, least_noise)

    def cases(budget: Budget) -> Iterator[UnionMatch]:
        for match in matches.cases(budget):
            yield UnionMatch.of(match, parts=tuple((h.name,) for h in match.hypotheses))

    return Exhaust(cases, matches.scope)


def _race_is_right(time: Time, match: UnionMatch) -> Judgement:
    parts = match.subclasses()
    if parts is None or any(part.core().is_finite() for part in parts):
        return vacuous("The target must be in a part, and every part's core infinite.")
    cores, stream = [part.core() for part in parts], match.stream()
    start = time(cores, stream, match.hypothesis())
    if start is None:
        return vacuous("No round is claimed for this stream.")
    judgement = match.judge(race_generator(cores), start, Clock.ROUNDS)
    if judgement.outcome is not Outcome.VIOLATED:
        return judgement
    rows = tuple(
        (", ".join(names), str(core), "yes" if stream.covers(core) else "no")
        for names, core in zip(match.parts, cores, strict=True)
    )
    return judgement.given(
        "The class is the union of these parts:",
        Table(("part", "core", "all of it occurs"), rows),
        "A core's run counts its first points that have been seen, up to the first gap. The "
        "generator plays from the core with the longest run, the first of them in a tie.",
        f"A core that does not wholly occur reaches at most {best_rival_progress(cores, stream)}.",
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
    f"{_SETTING} once all noise is past, and some core that wholly occurs has a longer run than "
    "any core that does not will ever have.",
    subject=race_decided,
    check=_race_is_right,
    case=UnionMatch,
    search=union_matches(3, 150, infinite_cores=True),
    controls=[
        Control("right once the noise is past", subject=lambda _, s, h: last_noisy_round(s, h))
    ],
    rests_on=["noisy/theorem-3.1"],
)

the_printed_time_allows_a_tie = Claim(
    "noisy/theorem-3.10/time-allows-a-tie",
    f"{_SETTING} once all noise is past, and each core that wholly occurs has at least as long a "
    "run as any core that does not will ever have.",
    subject=_allowing_ties,
    check=_race_is_right,
    case=UnionMatch,
    search=_small_unions(0),
    expected="refuted",
    finding=Finding(
        "The time t* in Appendix G allows a tie with a wrong part, because it asks only for ≥. The "
        "proof does not say how ties are broken, and here the first part wins them.",
        True,
        "Wait for a strict lead.",
        ("noisy/theorem-3.10",),
        kind="proof-step",
    ),
)

the_printed_time_does_not_wait_for_noise = Claim(
    "noisy/theorem-3.10/time-ignores-late-noise",
    f"{_SETTING} once each core that wholly occurs has a longer run than any core that does not "
    "will ever have, even if noise is still to come.",
    subject=_ignoring_noise,
    check=_race_is_right,
    case=UnionMatch,
    search=_small_unions(1),
    expected="refuted",
    finding=Finding(
        "The time t* in Appendix G does not wait for the last noisy example. A core that "
        "wholly occurs can still hold noise that has not been seen.",
        True,
        "Also wait for the round s* that the proof defines, after which there is no noise.",
        ("noisy/theorem-3.10",),
        LEAN_CREDIT,
        kind="proof-step",
    ),
)

_RACE = replace(promise_of("appendix-g"), generator=lambda h: race_generator(cores_of(h)))
_NOT_WAITING_FOR_A_LEAD = replace(
    _RACE, threshold=lambda m: last_noisy_round(m.stream(), m.hypothesis())
)

appendix_g_is_right_on_unions_of_families = generator_claim(
    "noisy/theorem-3.10/infinite-classes",
    "On a finite union of infinite families, each with an infinite core of shared points, Appendix "
    "G's generator is right once all noise is past and a core that wholly occurs leads for good.",
    subject=_RACE,
    search=streams_on(
        [RESIDUES_WITH_TAILS, SUPERSETS_OF_A_PARITY], [0, 1, 3], streams=9, reach=MIDDLE
    ),
    controls=[Control("right once the noise is past", subject=_NOT_WAITING_FOR_A_LEAD)],
    rests_on=["noisy/theorem-3.1/infinite-classes"],
)
