"""The judge of an attack. It asks of each output whether it is wrong for any target at all.

Set arithmetic only proposes a target. The referee of `spec` decides whether it was wronged.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from limitcheck.spec import INF, InputError
from limitcheck.spec.generation import (
    Clock,
    Guarantee,
    Hypothesis,
    HypothesisClass,
    Language,
    NewPoints,
    NoiseBudget,
    Point,
    Round,
    Scorer,
    Terms,
    Unsettled,
)
from limitcheck.spec.generation.game import Transcript
from limitcheck.strategies.moves_board import SHORT_STRING, size

AnyTerms: TypeAlias = Guarantee | Terms

_SMALL_SAMPLE = 8
_PROPOSALS = 6
"""Where the judge cannot cover every target, it looks for a new one so many times in a game."""


@dataclass(frozen=True)
class Mistake:
    """A game whose last output is owed to the target under the terms, and is wrong."""

    target: Hypothesis
    terms: AnyTerms
    transcript: Transcript


class Judge:
    """One game, judged round by round. The terms may be a function of the target.

    Each *suspect* has a referee of its own: every member of a listed class, and otherwise those
    given, among which must be a target that the stream keeps to. While a suspect is owed an output,
    the rest of the class is searched for a member that lacks it. `complete` stays true if that
    search covers every target, as it does for a noise level with one threshold for all targets.
    """

    def __init__(
        self,
        hypotheses: HypothesisClass,
        terms: AnyTerms | Callable[[Hypothesis], AnyTerms],
        suspects: Iterable[Hypothesis] = (),
    ) -> None:
        self._hypotheses, self._listed = hypotheses, hypotheses.listed()
        self._terms = terms if callable(terms) else lambda _: terms
        self.transcript: list[Round] = []
        self.owed = 0
        """How many outputs have been owed to some suspect."""
        self.complete = self._listed is not None or (not callable(terms) and _is_uniform(terms))
        members = suspects if self._listed is None else self._listed.members
        self._scorers = [(Scorer(h, t := self._terms(h)), t) for h in members]
        self._proposals = _PROPOSALS
        self._basis: dict[Point, None] = {}
        self._safe: Language | None = None
        self._cleared: set[Point] = set()

    def first_mistake(self, rounds: Iterable[Round]) -> Mistake | None:
        """Take rounds until one is a mistake. The game may be finished, or still going on."""
        return next(filter(None, map(self.take, rounds)), None)

    def take(self, move: Round) -> Mistake | None:
        """Take the next round, and return the mistake if there is one. The game may go on."""
        self.transcript.append(move)
        called = [(scorer, terms, scorer.call(move)) for scorer, terms in self._scorers]
        self._scorers = [(scorer, terms) for scorer, terms, _ in called if scorer.allowed]
        owed = [entry for entry in called if entry[2].owed]
        self.owed += bool(owed)
        for scorer, terms, call in owed:
            if call.fault:
                return Mistake(scorer.tally.target, terms, tuple(self.transcript))
        if not owed or self._listed is not None or move.output is None:
            return None
        scorer, terms, _ = owed[0]
        budget = terms.streams.noise if isinstance(terms.streams, NoiseBudget) else INF
        return self._search(move.output, scorer.tally.noise if budget is INF else budget)

    def _search(self, output: Point, noise: int) -> Mistake | None:
        """The closure only grows during a game, so a point that was safe once stays safe."""
        if output in self._cleared or (self._safe is not None and output in self._safe):
            return None
        if not self.complete and self._proposals <= 0:
            return None
        try:
            target = self._lacking(output, noise)
        except (InputError, Unsettled):  # The class cannot tell, or the sample is past its limits.
            self.complete, self._proposals, target = False, 0, None
        if target is None:
            self._cleared.add(output)
            return None
        self._proposals -= 1
        scorer = Scorer(target, terms := self._terms(target))
        wrong = [c.number for c in map(scorer.call, self.transcript) if c.owed and c.fault]
        self._scorers = [*self._scorers[: _PROPOSALS * 20], (scorer, terms)]
        return Mistake(target, terms, tuple(self.transcript[: wrong[-1]])) if wrong else None

    def _lacking(self, output: Point, noise: int) -> Hypothesis | None:
        """A member without the output that misses at most `noise` examples, repeats counted.

        Only the *basis*, a part of the sample, goes into the set arithmetic. It gains the examples
        that rule out each member proposed in vain, so a long game costs little more than a short.
        """
        counts = Counter(move.example for move in self.transcript)
        usable = [x for x in counts if not isinstance(x, str) or len(x) <= SHORT_STRING]
        if not self._basis:
            few = 1 if isinstance(output, str) else _SMALL_SAMPLE
            self._basis = dict.fromkeys(sorted(usable, key=size)[: few + noise])
        while True:
            basis = {x: counts[x] for x in self._basis}
            space = self._hypotheses.consistent([x for x in basis if basis[x] > noise], 0)
            space = space.consistent(basis, noise)
            if (found := _within(space, basis, noise, output)) is None:
                self._safe = space.core()
                return None
            missed = [x for x in counts if x not in found.support]
            if sum(counts[x] for x in missed) <= noise:
                return found
            more = sorted(set(missed).intersection(usable).difference(basis), key=_by_size)
            if not more:
                raise Unsettled("only long strings tell this member from the target")
            self._basis |= dict.fromkeys([*more[: noise + 1], *more[-noise - 1 :]])


def _by_size(point: Point) -> tuple[int, Point]:
    return size(point), point


def _within(
    space: HypothesisClass, counts: dict[Point, int], noise: int, output: Point
) -> Hypothesis | None:
    """A member of a version space that lacks the output, and keeps to the noise with repeats too.

    A version space counts a repeated example once. So if its proposal misses one and is over the
    noise, there are two cases: a member holds that example, or pays for every occurrence.
    """
    found = space.lacking(output)
    missed = [x for x in counts if found and x not in found.support]
    if sum(counts[x] for x in missed) <= noise:
        return found
    repeated = max(missed, key=counts.__getitem__)
    rest, left = {x: n for x, n in counts.items() if x != repeated}, noise - counts[repeated]
    return _within(space.consistent([repeated], 0), rest, noise, output) or (
        _within(space.consistent(rest, left), rest, left, output) if left >= 0 else None
    )


def _is_uniform(terms: AnyTerms) -> bool:
    """Whether all targets within a noise level are owed new points in the same rounds."""
    streams, objective = terms.streams, terms.objective
    return (
        type(streams) is NoiseBudget
        and streams.noise is not INF
        and type(objective) is NewPoints
        and objective.clock != Clock.POSITIVES
    )
