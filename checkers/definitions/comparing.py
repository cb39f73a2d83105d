"""Settling every ordered pair of some conditions: Z3 proves, and small classes refute."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import permutations
from typing import NamedTuple, TypeAlias

import networkx as nx

from limitcheck.checkers import class_grammar
from limitcheck.checkers.class_grammar import ClassData
from limitcheck.checkers.definitions.decided import decided
from limitcheck.checkers.definitions.proving import Proof, impossible
from limitcheck.checkers.kinds.deciding import decide_notion
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.notion_laws import COUNTABLE, FINITE
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.checkers.runner.pools import Pool
from limitcheck.spec.definitions.theorems import Condition, name_of
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import parse_class
from limitcheck.spec.generation import HypothesisClass

Arrow: TypeAlias = tuple[int, int]
"""The places of a premise and a conclusion among the conditions."""

_FIRST_CLASSES, _CLASSES_IN_A_TASK = 30, 15
_SECONDS_FOR_A_CLASS = 0.5


class Separation(NamedTuple):
    """A class that meets a premise and not its conclusion."""

    data: ClassData
    assumes: tuple[str, ...]


def candidates() -> list[ClassData]:
    """Countable classes come first, since most characterisations are about those."""
    return [
        *class_grammar.countable_unions(),
        *class_grammar.small_venn_diagrams(),
        *class_grammar.builtin_files().values(),
        *class_grammar.simple(changes=list(class_grammar.CHANGES)[1:]),
    ]


def truth_of(condition: Condition, hypotheses: HypothesisClass, seconds: float) -> Decision:
    """Whether the class meets a definition, has a notion of generatability, or is of a size."""
    if not isinstance(condition, str):
        return decided(hypotheses, condition, seconds, explain=False)
    if condition in (FINITE, COUNTABLE):
        small = hypotheses.infinity() is None if condition == FINITE else hypotheses.is_countable()
        return Decision(small, ())
    with current_deadline().within(seconds).applied():
        return decide_notion(hypotheses, condition)


@dataclass
class Survey:
    """What is known of the pairs so far. Running out of time leaves the others open."""

    conditions: Sequence[Condition]
    proved: dict[Arrow, Proof] = field(default_factory=dict)
    refuted: dict[Arrow, Separation] = field(default_factory=dict)
    tried: int = 0
    """How many candidate classes were tried."""
    stopped: str | None = None

    def chains(self) -> dict[Arrow, list[int]]:
        """Each pair that the proofs imply, with a shortest chain of them."""
        paths = nx.all_pairs_shortest_path(nx.DiGraph(list(self.proved)))
        found = {(a, b): path for a, ends in paths for b, path in ends.items() if a != b}
        for arrow in found.keys() & self.refuted.keys():
            names = " ⇒ ".join(name_of(self.conditions[place]) for place in arrow)
            raise InternalError(f"{names} is both proved and refuted")
        return found

    def open(self) -> list[Arrow]:
        settled = self.chains().keys() | self.refuted.keys()
        return [a for a in permutations(range(len(self.conditions)), 2) if a not in settled]

    def run(self, pool: Pool) -> None:
        """The first classes refute most pairs for less than a failed proof costs."""
        classes = candidates()
        self._refute(pool, classes[:_FIRST_CLASSES])
        self._prove(pool, thorough=False)
        self._refute(pool, classes[_FIRST_CLASSES:])
        self._prove(pool, thorough=True)

    def _refute(self, pool: Pool, classes: Sequence[ClassData]) -> None:
        """Each pair gets the earliest class that refutes it, however the tasks are scheduled."""
        start, size = 0, _CLASSES_IN_A_TASK
        while start < len(classes) and self.open() and not pool.deadline.passed:
            # Rounds double in length, and each looks only at the pairs that are still open.
            batch = classes[start : 2 * start + 2 * size]
            tasks = [batch[i : i + size] for i in range(0, len(batch), size)]
            work = partial(_separations, self.conditions, self.open())
            for index, found in sorted(pool.run(work, tasks), key=lambda answer: answer[0]):
                if isinstance(found, Stopped):
                    self.stopped = str(found)
                else:
                    self.refuted = found | self.refuted
                    self.tried += len(tasks[index])
            start += len(batch)

    def _prove(self, pool: Pool, *, thorough: bool) -> None:
        arrows = self.open()
        tasks = [{self.conditions[a]: True, self.conditions[b]: False} for a, b in arrows]
        for index, proof in pool.run(partial(impossible, thorough=thorough), tasks):
            if isinstance(proof, Stopped):
                self.stopped = str(proof)
            elif proof:
                self.proved[arrows[index]] = proof


def _separations(
    conditions: Sequence[Condition], arrows: Sequence[Arrow], classes: Sequence[ClassData]
) -> dict[Arrow, Separation]:
    found: dict[Arrow, Separation] = {}
    for data in classes:
        truth = cache(partial(truth_of, hypotheses=parse_class(data), seconds=_SECONDS_FOR_A_CLASS))
        for a, b in arrows:
            premise, conclusion = conditions[a], conditions[b]
            if (a, b) not in found and truth(conclusion).holds is False and truth(premise).holds:
                assumes = dict.fromkeys((*truth(premise).assumes, *truth(conclusion).assumes))
                found[a, b] = Separation(data, tuple(assumes))
    return found
