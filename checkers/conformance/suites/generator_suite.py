"""The suite `generator`: the guarantee of Theorem 3.3, or the program's own thresholds."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from random import Random

from limitcheck.checkers.attack.judge import Judge, Mistake
from limitcheck.checkers.conformance.messages import (
    INTEGERS_BELOW,
    Message,
    Natural,
    Observe,
    ObserveReply,
    Start,
    StartReply,
)
from limitcheck.checkers.conformance.sessions import NoAnswer, Session
from limitcheck.checkers.conformance.suites import suite_classes
from limitcheck.checkers.conformance.suites.suite import Fixed, Suite, magnitude
from limitcheck.checkers.conformance.suites.suite_classes import all_but_one, modulo, sharing, venn
from limitcheck.checkers.conformance.suites.suite_games import GameCase, Opponent, Thresholds
from limitcheck.spec import INF, Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import (
    Guarantee,
    Hypothesis,
    NoiseBudget,
    Point,
    Terms,
    calls,
    closure_generator,
    play,
    referee,
    rounds,
)
from limitcheck.spec.sets.periodic import NATURALS


def attempt(case: GameCase, session: Session) -> Judgement:
    """A game counts only if it ends on an owed output, and so has reached the level it aimed at."""
    thresholds, shown = _start(case, session), list[Point]()
    opponent = Opponent(case, thresholds)

    class Relay:
        def observe(self, example: Point) -> Point:
            shown.append(example)
            return session.ask(Observe.model_validate({"example": example}), ObserveReply).output

    judge = Judge(case.hypotheses, Terms(NoiseBudget(), thresholds))
    try:
        mistake = judge.first_mistake(rounds(Relay(), opponent))
    except NoAnswer:
        session.played = case.written_out(shown, case.noise)
        raise
    if mistake is None:
        return holds() if opponent.owed() else vacuous("no threshold that it promised was reached")
    level = thresholds.level(mistake.target.misses(shown))
    session.played = case.written_out(shown, level)
    return _confirm(mistake, thresholds, level, opponent.owed())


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
    mistake: Mistake, thresholds: Thresholds, noise: int, owed: Sequence[Hypothesis]
) -> Judgement:
    """The referee's account of a mistake, with where the threshold comes from."""
    threshold = thresholds.threshold(noise)
    ruling = referee(mistake.transcript, mistake.target, Guarantee(threshold, noise))
    if ruling.outcome is not Outcome.VIOLATED:
        raise InternalError(f"the referee finds no mistake in {mistake.transcript}")
    value = suite_classes.confirmed_dimension(thresholds.hypotheses, noise)
    origin = f"NC_{noise} is {value}, so the paper's threshold at noise {noise} is {value + 1}."
    if thresholds.promised is not None:
        origin += f" The program promised {threshold}."
    common = thresholds.hypotheses.only(h.name for h in owed).core()
    right = common.first(3, outside={move.example for move in mistake.transcript})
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
    game = play(closure_generator(hypotheses, level), Opponent(case, Thresholds(hypotheses, level)))

    def owed(told: int | None) -> list[list[int]]:
        terms = Terms(NoiseBudget(), Thresholds(hypotheses, told))
        by_round = zip(*(calls(game, h, terms) for h in hypotheses.members), strict=True)
        return [[i for i, call in enumerate(made) if call.owed] for made in by_round]

    examples = [move.example for move in game]
    return Script.model_validate(
        {"examples": examples, "owed": owed(None), "owed_if_told": owed(level)}
    )


@cache
def fixed() -> list[Fixed[GameCase]]:
    def stream(
        name: str, catches: str, sets: suite_classes.Supports, noise: int, examples: Iterable[int]
    ) -> Fixed[GameCase]:
        case = GameCase.of(sets, noise=noise, examples=list(examples), beyond=3)
        return Fixed(name, "Theorem 3.3", catches, case)

    def forcing(
        name: str, catches: str, sets: suite_classes.Supports, noise: int
    ) -> Fixed[GameCase]:
        case = GameCase.of(sets, noise=noise, opening="forcing", beyond=4)
        return Fixed(f"forcing-{name}", "Theorem 3.3 (necessity)", catches, case)

    def stalling(name: str, catches: str, examples: list[int]) -> Fixed[GameCase]:
        plan = {"opening": "stalling", "examples": examples, "suspects": [0, 1], "beyond": 2}
        case = GameCase.of([suite_classes.EVENS, modulo(3, 0)], noise=len(examples), **plan)
        return Fixed(f"stalling-{name}", "Theorem 3.3", catches, case)

    evens_odds, last = suite_classes.EVENS_ODDS, INTEGERS_BELOW - 1
    # fmt: off
    return [
        stream("first-round", "waiting when the core is infinite", [suite_classes.ODDS], 1, [1]),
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
               suite_classes.MIXED_MODULI, 1, [0, 12, 2, 24, 36]),
        stream("late-overlap", "searching the first few thousand points only",
               suite_classes.LATE_OVERLAP, 1, [96, 100, 9796]),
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
                suite_classes.DISJOINT_THREE, 3),
        forcing("twins", "counting one set twice", suite_classes.TWINS, 2),
        forcing("two-lines-low", "using one line at every level", suite_classes.TWO_LINES, 2),
        forcing("two-lines-high", "using one line at every level", suite_classes.TWO_LINES, 8),
        forcing("twelve-members", "bounding the size of subfamilies", all_but_one(12), 1),
        stalling("to-the-promise", "hoping that one hypothesis is left by the threshold", []),
        stalling("then-noise", "trusting the example that reaches the threshold", [3]),
    ]
    # fmt: on


def _forcing(shape: suite_classes.ClassBuilder, random: Random, *, long: bool = False) -> GameCase:
    sets, noise = shape(random)
    beyond = magnitude(random, 520, 700) if long else random.randint(1, 4)
    return GameCase.of(sets, noise=noise, opening="forcing", beyond=beyond)


def _moves(shape: suite_classes.ClassBuilder, random: Random) -> GameCase:
    sets, noise = shape(random)
    beyond = random.choice([0, 0, 0, 1, 12])
    return GameCase.of(sets, noise=noise, seed=random.randrange(1, 2**32), beyond=beyond)


def _noise_first(random: Random) -> GameCase:
    """One noisy point spends all the noise, and the positives may agree in their low 32 bits."""
    sets, noise = suite_classes.periodic(random).sets, random.randint(2, 4)
    target = random.choice(sets)
    examples = [*(NATURALS - target).first(1) * noise, *target.first(12)]
    examples = random.choice([examples, suite_classes.far_copies(random, sets, examples)])
    return GameCase.of(sets, noise=noise, examples=examples, beyond=1)


def _stalling(random: Random) -> GameCase:
    """Suspects that overlap without end stay possible up to the threshold, however high it is."""
    count, noise = random.randint(2, 4), random.choice([0, 0, 1, 1, 2, 3])
    modulus = count + random.randint(1, 3)
    shared, *own = random.sample(range(modulus), modulus)
    sets = [modulo(modulus, shared, residue) for residue in own[:count]]
    sets += [modulo(modulus, *random.sample(own, 2))] * random.randint(0, 1)
    return GameCase.of(
        sets,
        noise=noise,
        opening=random.choice(["examples", "stalling"]),
        examples=modulo(modulus, random.choice(own)).first(noise),
        suspects=range(count),
        beyond=random.randint(1, 3),
    )


def _high_noise(random: Random) -> suite_classes.Drawn:
    return suite_classes.subfamily(random, 2, 2)._replace(noise=magnitude(random, 51, 140))


_CHEAP: Sequence[Callable[[Random], GameCase]] = (
    *(partial(_moves, shape) for shape in suite_classes.SMALL),
    _stalling,
    _noise_first,
    *(partial(_forcing, shape) for shape in dict.fromkeys(suite_classes.SMALL)),
    _stalling,
    _noise_first,
)

SUITE = Suite(
    name="generator",
    guarantee="for every n ≥ 1, outputs are right from NC_n + 1 distinct examples (Theorem 3.3)",
    case=GameCase,
    attempt=attempt,
    describe=suite_classes.describe,
    fixed=fixed,
    builders=[
        *_CHEAP,
        partial(_forcing, _high_noise),
        partial(_forcing, suite_classes.late_overlap),  # Each round costs a long search here.
        *_CHEAP,
        partial(_forcing, suite_classes.wide),
        partial(_moves, partial(suite_classes.many_shared, least=65, most=260)),
        *_CHEAP,
        partial(_forcing, partial(suite_classes.subfamily, most=2), long=True),
    ],
    expected=expected,
)
