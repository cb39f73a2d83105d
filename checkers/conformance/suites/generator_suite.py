"""The suite `generator`: the guarantee of Theorem 3.3, or the program's own thresholds."""

from collections.abc import Iterable, Sequence
from functools import cache

from limitcheck.checkers.conformance.messages import (
    INTEGERS_BELOW,
    Message,
    Natural,
    Observe,
    ObserveReply,
    Start,
    StartReply,
)
from limitcheck.checkers.conformance.sessions import Session
from limitcheck.checkers.conformance.suites import shared_classes
from limitcheck.checkers.conformance.suites.drawn_games import BUILDERS
from limitcheck.checkers.conformance.suites.shared_classes import all_but_one, modulo, sharing, venn
from limitcheck.checkers.conformance.suites.suite import Fixed, Suite
from limitcheck.checkers.conformance.suites.suite_games import GameCase, Opponent, Panel, Thresholds
from limitcheck.spec import INF, Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import (
    Guarantee,
    Point,
    Round,
    Tally,
    closure_generator,
    referee,
    rounds,
)


def attempt(case: GameCase, session: Session) -> Judgement:
    panel = Panel(_start(case, session))
    transcript: list[Round] = []

    def program(examples: Sequence[Point]) -> Point:
        session.played = case.written_out(examples, case.noise)
        return session.ask(Observe.model_validate({"example": examples[-1]}), ObserveReply).output

    for move in rounds(program, Opponent(case, panel)):
        transcript.append(move)
        owed = panel.owed(move)
        if failed := next((tally for tally, fault in owed if fault), None):
            level = panel.thresholds.level(failed.noise)
            session.played = case.written_out([r.example for r in transcript], level)
            return _confirm(transcript, panel.thresholds, failed, [t for t, _ in owed])
    return holds() if panel.ever_owed else vacuous("its thresholds owe no output in these games")


def _start(case: GameCase, session: Session) -> Thresholds:
    def ask(told: int | None) -> Thresholds:
        request = Start.model_validate({"class": case.sets, "noise": told})
        session.promise = session.ask(request, StartReply).thresholds
        return Thresholds(case.hypotheses, told, session.promise)

    if not (session.offer and session.offer.needs_noise):
        return ask(None)
    # The paper's levels start at 1, so 0 is told only to a program that promises something there.
    thresholds = ask(max(case.noise, 1))
    return ask(0) if case.noise == 0 and thresholds.promised else thresholds


def _confirm(
    transcript: Sequence[Round], thresholds: Thresholds, failed: Tally, owed: Sequence[Tally]
) -> Judgement:
    """The referee's account of a mistake, with where the threshold comes from."""
    threshold, noise = thresholds.at(failed.noise), thresholds.level(failed.noise)
    assert threshold is not None
    ruling = referee(tuple(transcript), failed.target, Guarantee(threshold, noise))
    if ruling.outcome is not Outcome.VIOLATED:
        raise InternalError(f"the referee finds no mistake in {transcript}")
    value = shared_classes.confirmed_dimension(thresholds.hypotheses, noise)
    origin = f"NC_{noise} is {value}, so the paper's threshold at noise {noise} is {value + 1}."
    if thresholds.promised is not None:
        origin += f" The program promised {threshold}."
    common = thresholds.hypotheses.only(tally.target.name for tally in owed).core()
    right = common.first(3, outside=failed.seen)
    options = f"Right outputs include {right}." if right else "No output could have been right."
    *steps, reason = ruling.steps
    return violated(origin, *steps, options, reason)


class Script(Message):
    """A game written out. In each round the output must be unseen, and in the hypotheses listed."""

    examples: tuple[Natural, ...]
    owed: tuple[tuple[Natural, ...], ...]
    owed_if_told: tuple[tuple[Natural, ...], ...]


def expected(case: GameCase) -> Script:
    """The game that the adversary plays against the spec's generator for a known noise level."""
    hypotheses, level = case.hypotheses, max(case.noise, 1)
    untold, told = Panel(Thresholds(hypotheses)), Panel(Thresholds(hypotheses, level))

    def owed(panel: Panel, move: Round) -> list[int]:
        return [hypotheses.members.index(tally.target) for tally, _ in panel.owed(move)]

    game = rounds(closure_generator(hypotheses, level), Opponent(case, told))
    rows = [(move.example, owed(untold, move), owed(told, move)) for move in game]
    columns = zip(Script.model_fields, zip(*rows, strict=True), strict=True)
    return Script.model_validate(dict(columns))


@cache
def fixed() -> list[Fixed[GameCase]]:
    def stream(
        name: str, catches: str, sets: shared_classes.Supports, noise: int, examples: Iterable[int]
    ) -> Fixed[GameCase]:
        case = GameCase.of(sets, noise=noise, examples=list(examples), beyond=3)
        return Fixed(name, "Theorem 3.3", catches, case)

    def forcing(
        name: str, catches: str, sets: shared_classes.Supports, noise: int
    ) -> Fixed[GameCase]:
        case = GameCase.of(sets, noise=noise, opening="forcing", beyond=4)
        return Fixed(f"forcing-{name}", "Theorem 3.3 (necessity)", catches, case)

    def stalling(name: str, catches: str, examples: list[int]) -> Fixed[GameCase]:
        plan = {"opening": "stalling", "examples": examples, "suspects": [0, 1], "beyond": 2}
        case = GameCase.of([shared_classes.EVENS, modulo(3, 0)], noise=len(examples), **plan)
        return Fixed(f"stalling-{name}", "Theorem 3.3", catches, case)

    evens_odds, last = shared_classes.EVENS_ODDS, INTEGERS_BELOW - 1
    # fmt: off
    return [
        stream("first-round", "waiting when the core is infinite", [shared_classes.ODDS], 1, [1]),
        stream("no-noise", "playing a point that has been seen", evens_odds, 0, [2, 0, 6]),
        stream("noise-first", "trusting the first example", evens_odds, 1, [1, 0, 2]),
        stream("noise-last", "trusting the latest example", evens_odds, 1, [1, 3, 0]),
        stream("odd-target", "being right one example late", evens_odds, 1, [0, 1, 3]),
        stream("repeated-positive", "letting repeats use up the noise, as H(x_{1:d}; n) is printed",
               evens_odds, 1, [1, 2, 2, 4]),
        stream("repeated-noise", "using the round in place of the distinct count",
               evens_odds, 2, [1, 1, 0, 2, 3, 3, 4, 6]),
        stream("heavy-repetition", "letting the most frequent example decide",
               evens_odds, 1, [0, 1, *[3] * 60, 0, 5]),
        stream("repeated-shared", "counting repeats towards the threshold",
               sharing(2), 1, [0, 1] * 20 + [3, 5, 2]),
        stream("infinite-core", "playing from one consistent hypothesis, not from all",
               [modulo(1, 0), modulo(2, 1), modulo(4, 3)], 1, [3, 7, 2]),
        stream("only-noise", "counting repeated misses, but no level above the distinct count",
               [modulo(1, 0), modulo(2, 1)], 2, [2, 2]),
        stream("unseen-noise", "forgetting examples that looked like noise",
               evens_odds, 2, [1, 3, 0, 2, 4, 5, 7, 9]),
        stream("outside-all", "giving up on a point that no hypothesis holds",
               [modulo(3, 0), modulo(3, 1)], 2, [2, 1, 5, 4, 7]),
        stream("runner-up", "playing from the hypotheses with the fewest misses only",
               venn(a=INF, ab=INF, c=INF), 1, [0, 1, 4]),
        stream("out-of-order", "assuming that examples increase", evens_odds, 1, [9, 7, 4, 1, 5]),
        stream("lead-changes", "settling on a hypothesis for good",
               evens_odds, 4, [0, 2, 4, 6, 1, 3, 5, 7, 9]),
        stream("late-noise", "assuming that noise comes early",
               evens_odds, 3, [*range(1, 80, 2), 0, 2, 4]),
        stream("mixed-moduli", "using the largest modulus as the common period",
               shared_classes.MIXED_MODULI, 1, [0, 12, 2, 24, 36]),
        stream("late-overlap", "searching the first few thousand points only",
               shared_classes.LATE_OVERLAP, 1, [96, 100, 9796]),
        stream("large-points", "32-bit or single-precision arithmetic", evens_odds, 2,
               [2**32, 2**32 + 2, last, last - 2, 2**31 + 1]),
        stream("colliding-points", "identifying points that agree in their low 32 bits",
               evens_odds, 1, [0, 1, 2**32 + 1]),
        stream("large-intersection", "taking a large finite intersection for an infinite one",
               sharing(150), 1, [150, 151, 153, *range(150)]),
        stream("high-noise", "capping the noise level", evens_odds, 70,
               [*range(0, 140, 2), *range(1, 143, 2)]),
        stream("long-stream", "remembering recent examples only", evens_odds, 1,
               [0, *range(1, 1200, 2)]),
        forcing("evens-odds", "promising NC_n, not NC_n + 1", evens_odds, 1),
        forcing("no-noise", "promising too much without noise", sharing(2), 0),
        forcing("shared-points", "leaving the shared points out of the threshold", sharing(3), 2),
        forcing("triple", "looking at pairs of hypotheses only", all_but_one(3, shared=1), 2),
        forcing("disjoint-three", "waiting for the bound of Corollary 3.4",
                shared_classes.DISJOINT_THREE, 3),
        forcing("twins", "counting one set twice", shared_classes.TWINS, 2),
        forcing("two-lines-low", "using one line at every level", shared_classes.TWO_LINES, 2),
        forcing("two-lines-high", "using one line at every level", shared_classes.TWO_LINES, 8),
        forcing("twelve-members", "bounding the size of subfamilies", all_but_one(12), 1),
        stalling("to-the-promise", "hoping that one hypothesis is left by the threshold", []),
        stalling("then-noise", "trusting the example that reaches the threshold", [3]),
    ]
    # fmt: on


SUITE = Suite(
    name="generator",
    guarantee="for every n ≥ 1, outputs are right from NC_n + 1 distinct examples (Theorem 3.3)",
    case=GameCase,
    attempt=attempt,
    describe=shared_classes.describe,
    fixed=fixed,
    builders=BUILDERS,
    expected=expected,
)
