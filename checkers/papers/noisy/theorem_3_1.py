"""Theorem 3.1: one threshold for all noise exists exactly when the core is infinite."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from limitcheck.checkers import Claim, Control, Obligation
from limitcheck.checkers.attack.offered_generators import promise_of
from limitcheck.checkers.papers.noisy.common.duels import (
    THRESHOLDS,
    Duel,
    Fought,
    adversary_claim,
    committed_early,
    duels,
    witness_duels,
)
from limitcheck.checkers.papers.noisy.common.infinite_classes import (
    EVENS_WITH_A_TAIL,
    SUPERSETS_OF_EVENS,
    streams_on,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import drawn_matches, generator_claim
from limitcheck.checkers.papers.noisy.definition_3_2 import on_every_class
from limitcheck.spec import INF, Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredClass, StoredPoint
from limitcheck.spec.generation import Guarantee, core_adversary, core_generator, play, referee
from limitcheck.spec.sets.languages import show_points
from limitcheck.strategies.drawn_finite_classes import random_class

if TYPE_CHECKING:
    from limitcheck.checkers.smt.gateway import Sat

_FROM_THE_CORE = replace(promise_of("core"), generator=core_generator)
_FROM_THE_FIRST = replace(_FROM_THE_CORE, generator=lambda h: core_generator(h.first(1)))

playing_from_an_infinite_core_never_errs = generator_claim(
    "noisy/theorem-3.1",
    "If all hypotheses share infinitely many points, playing those is right from the first round, "
    "whatever the noise.",
    subject=_FROM_THE_CORE,
    search=drawn_matches(0, 6, classes=lambda random: random_class(random, "infinite")),
    controls=[Control("plays from the first hypothesis", subject=_FROM_THE_FIRST)],
)

an_infinite_class_is_no_harder = generator_claim(
    "noisy/theorem-3.1/infinite-classes",
    "If all hypotheses of an infinite class share infinitely many points, playing those is right "
    "from the first round, whatever the noise.",
    subject=_FROM_THE_CORE,
    search=streams_on([EVENS_WITH_A_TAIL, SUPERSETS_OF_EVENS], [0, 2, 5], streams=9),
    controls=[Control("plays from the first member", subject=_FROM_THE_FIRST)],
)


def _exhaust_core(duel: Duel) -> Fought:
    """A duel with a prefix asks for a mistake after so many examples."""
    distinct = len(duel.prefix) or duel.thresholds[0]
    if not duel.hypotheses.core().is_finite():
        return None
    return core_adversary(duel.hypotheses, duel.generator(), distinct), Guarantee(distinct)


a_finite_core_defeats_every_threshold = adversary_claim(
    "noisy/theorem-3.1/adversary",
    "If the hypotheses share only finitely many points, a mistake can be forced after any number "
    "of distinct examples.",
    subject=_exhaust_core,
    search=duels(THRESHOLDS),
    controls=[committed_early(_exhaust_core)],
)


a_finite_core_of_an_infinite_class_does_too = adversary_claim(
    "noisy/theorem-3.1/infinite-classes/adversary",
    "If the hypotheses of an infinite class share only finitely many points, a mistake can be "
    "forced after any number of distinct examples.",
    subject=_exhaust_core,
    search=witness_duels(
        ["tails", "tails-with-core", "optional-columns"], [1, 4], "for the size of"
    ),
    controls=[committed_early(_exhaust_core)],
)


@dataclass(frozen=True)
class Opening:
    """When the adversary expects to win: all but `withheld` points of a finite core are shown."""

    withheld: int = 0
    infinite_core_too: bool = False


class Answered(Case):
    hypotheses: StoredClass
    examples: list[StoredPoint]
    output: StoredPoint


def some_target_punishes(opening: Opening, case: Answered) -> Judgement:
    """Any member can be the target: finitely many examples hold finitely much noise."""
    hypotheses, shown = case.hypotheses.listed(), list(dict.fromkeys(case.examples))
    if hypotheses is None or not shown:
        return vacuous("This is no game on a finite class.")
    core = hypotheses.core()
    size, seen = core.size(), sum(example in core for example in shown)
    if not (opening.infinite_core_too if size is INF else size - seen <= opening.withheld):
        return vacuous("The examples do not exhaust the core.")
    transcript, guarantee = play(lambda examples: case.output, shown), Guarantee(len(shown))
    if any(referee(transcript, h, guarantee).outcome is Outcome.VIOLATED for h in hypotheses):
        return holds()
    return violated(
        f"The core is {core}, and the examples are {show_points(shown)}.",
        f"The output {case.output!r} is new and lies in every hypothesis, so no target makes it "
        "a mistake.",
    )


def _obligations(opening: Opening, count: int) -> Iterator[Obligation[Answered]]:
    """Examples are the first points of their regions. The output is any point of any region."""
    from limitcheck.checkers.smt.gateway import Problem
    from limitcheck.checkers.smt.symbolic_classes import SymbolicClass, SymbolicSample, singles

    problem = Problem(f"Theorem 3.1, {count} hypotheses")
    hypotheses = SymbolicClass(problem, count)
    shown, core = SymbolicSample.free(hypotheses), hypotheses.everyone
    exhausted = hypotheses.sizes[core] - shown.counts[core] <= opening.withheld
    problem.require(shown.size >= 1)
    opened = problem.choose(hypotheses.infinite[core], opening.infinite_core_too, exhausted)

    region, place = problem.natural("output_region"), problem.natural("output_place")
    at = {r: region == r for r in hypotheses.regions}
    # The output is the last of the first `place + 1` points of its region.
    reach = SymbolicSample(hypotheses, {r: problem.choose(at[r], place + 1, 0) for r in at})
    problem.require(region <= core, *reach.available())
    repeated = problem.any(problem.all([at[r], place < shown.counts[r]]) for r in at)
    outside = (problem.any(at[r] for r in at if not r & target) for target in singles(core))
    mistake = problem.any([repeated, *outside])

    def read(model: "Sat") -> Answered:
        found = hypotheses.read(model)
        output = reach.read(model, found)[-1]
        return Answered(hypotheses=found, examples=shown.read(model, found), output=output)

    problem.require(opened)
    yield Obligation(problem, mistake, read, [*hypotheses.bulk(), shown.size, place])


ANY_GENERATOR = Claim(
    "noisy/theorem-3.1/any-generator",
    "If the hypotheses share finitely many points, then once the examples include them all, every "
    "possible output is a mistake for some target.",
    subject=Opening(),
    check=some_target_punishes,
    case=Answered,
    # One hypothesis is its own infinite core, so the sizes start at two.
    search=on_every_class(
        _obligations, smallest=2, rest="any examples and any output; no larger or infinite class"
    ),
    controls=[
        Control("one point of the core is withheld", subject=Opening(withheld=1)),
        Control("the core may be infinite", subject=Opening(infinite_core_too=True)),
    ],
)
