"""Theorem 4 (Figure 2): under a product distribution, skip the positions that say too little."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations
from typing import TypeAlias

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle import tolerances
from limitcheck.spec.shuffle.instances import Population
from limitcheck.spec.shuffle.learning import Setting, by_ratios, needed, upper_cluster
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.queries import (
    POSITIVE,
    Contains,
    Event,
    LetterAt,
    Query,
    Route,
    Skip,
    happens,
    next_letter,
)
from limitcheck.spec.shuffle.sequences import combined_distance, total_variation


@dataclass(frozen=True)
class Leaf:
    """The strings that end here, their label, and how many skips they count as having made."""

    strings: Contains
    positive: bool
    skips: int


@dataclass(frozen=True)
class Tree:
    """Disjoint leaves. A string in none of them has missed an element, and is negative."""

    leaves: tuple[Leaf, ...]

    def accepts(self, string: str) -> bool:
        return any(leaf.positive and happens((leaf.strings,), string, True) for leaf in self.leaves)

    def error(self, population: Population, *, budget: int | None = None) -> Fraction:
        """Pr[wrong], or Pr[wrong and at most `budget` skips], which is what Theorem 4 bounds."""
        error = population.disagreement((leaf.strings,) for leaf in self.leaves if leaf.positive)
        for leaf in self.leaves:
            if budget is not None and leaf.skips > budget:
                positives = population.probability((*POSITIVE, leaf.strings))
                negatives = population.probability((leaf.strings,)) - positives
                error -= negatives if leaf.positive else positives
        return error


LabelTest: TypeAlias = Callable[[Ask, Contains, Fraction], bool | None]

_SHORT_INTERVAL = 10


def clear_label(ask: Ask, strings: Contains, error: Fraction) -> bool | None:
    """Step 1: the label of these strings, if all but ε′ of them may be given it."""
    answer = ask(Query(POSITIVE, error / 3, (strings,)))
    if answer <= 2 * error / 3:
        return False
    return True if answer >= 1 - 2 * error / 3 else None


def _no_test(ask: Ask, strings: Contains, error: Fraction) -> None:
    return None


def two_clusters(scores: Mapping[str, Fraction], width: Fraction) -> frozenset[str] | None:
    """Step 3: the upper of two groups, each at most `width` wide and more than that apart."""
    upper = upper_cluster(scores, width)
    if upper is None:
        return None
    groups = ([scores[a] for a in scores if (a in upper) == side] for side in (True, False))
    narrow = all(a - b <= width for group in groups for a, b in permutations(group, 2))
    return upper if narrow else None


def within_reach(distances: Iterable[Fraction], limit: Fraction) -> int:
    """Step 5: how many of the distances d_i can be taken before 1 − Π(1 − d_i) exceeds the limit.

    That lies between S/(1 + S) and S, their sum. Where those settle the question, a long interval
    is spared a product whose denominator can have millions of digits.
    """
    taken, total = [], Fraction(0)
    for distance in distances:
        taken.append(distance)
        total += distance
        settled = len(taken) > _SHORT_INTERVAL and not total / (1 + total) <= limit < total
        if (total if settled else combined_distance(taken)) > limit:
            return len(taken) - 1
    return len(taken)


@dataclass(frozen=True)
class TreeLearner:
    """Matches the next element where the answers show it, and otherwise branches and skips."""

    branch_test: LabelTest = clear_label
    """Run on each branch before it skips. Without it, χ⁺ can be asked where no string is +."""
    checks_elements: bool = True
    """After a skip, how much of the target a string has matched can be in doubt, and the upper
    cluster can be wrong. The check adds an element only if nearly all positive strings hold it."""
    plain_queries: bool = False
    """Whether each conditional probability is the ratio of two plain answers at τ̄."""
    case_error: Callable[[int, Fraction, int], Fraction] = tolerances.case_error
    skip_errors: Callable[[int, Fraction, int], list[Fraction]] = tolerances.skip_errors
    slack: Fraction = Fraction(1)
    """Multiplies τ, τ_1, τ_2 and τ̄, to ask how much room the theorem's tolerances leave."""

    def __call__(self, ask: Ask, setting: Setting, *, budget: int) -> Tree:
        """Learn a tree whose error on strings with at most `budget` (C) skips is to be ≤ ε."""
        if budget < 0:
            raise InputError("the budget of skips must not be negative")
        n, epsilon = setting.n, setting.epsilon
        if self.plain_queries:
            t = needed(setting.letter_floor, "letter_floor")
            plain = tolerances.product_plain_tolerance(setting.s, n, epsilon, budget, t)
            ask = by_ratios(ask, self.slack * plain)
        growth = _Growth(
            ask,
            setting,
            self,
            self.case_error(n, epsilon, budget),
            self.skip_errors(n, epsilon, budget),
            self.slack * tolerances.product_tolerance(setting.s, n, epsilon, budget),
        )
        return Tree(tuple(growth.leaves((), 0)))


@dataclass(frozen=True)
class _Growth:
    """One run of the learner. A node is the route that leads to it."""

    ask: Ask
    setting: Setting
    learner: TreeLearner
    case_error: Fraction
    skip_errors: list[Fraction]
    tau: Fraction

    def leaves(self, node: Route, skips: int) -> Iterator[Leaf]:
        while (label := clear_label(self.ask, Contains(node), self.case_error)) is None:
            if skips == len(self.skip_errors):
                break
            heavy = [h for h in range(self.setting.n + 1) if self._is_heavy(node, h)]
            element = self._next_element(node, heavy, self.skip_errors[skips])
            if element and skips and self.learner.checks_elements:
                element = self._checked(node, element)
            if element is None:
                yield from self._branches(node, heavy, skips)
                return
            node += (element,)
        yield Leaf(Contains(node), label is not False, skips)

    def _is_heavy(self, node: Route, h: int) -> bool:
        return self.ask(Query((Contains(node, h),), self.tau)) > self.case_error - self.tau

    def _next_element(
        self, node: Route, heavy: list[int], skip_error: Fraction
    ) -> frozenset[str] | None:
        tau = self.learner.slack * tolerances.cluster_tolerance(skip_error)
        letters = self.setting.alphabet
        for h in (h for h in heavy if h < self.setting.n):
            scores = {a: self.ask(Query(POSITIVE, tau, next_letter(node, h, a))) for a in letters}
            if element := two_clusters(scores, 4 * tau):
                return element
        return None

    def _checked(self, node: Route, element: frozenset[str]) -> frozenset[str] | None:
        """The element, or else all of Σ, if at most ε/(4n) of the node's positives miss it."""
        enough = 1 - self.setting.epsilon / (4 * self.setting.n) + self.tau
        for letters in (element, frozenset(self.setting.alphabet)):
            held = Query((Contains((*node, letters)),), self.tau, (Contains(node), *POSITIVE))
            if self.ask(held) >= enough:
                return letters
        return None

    def _branches(self, node: Route, heavy: list[int], skips: int) -> Iterator[Leaf]:
        for h in range(self.setting.n + 1):
            strings = Contains(node, h)
            if h not in heavy:
                # These are given up instead of skipping, so that skip is counted. Only then do the
                # light branches within the budget number about n^C, as the proof has it.
                yield Leaf(strings, False, skips + 1)
            elif (
                label := self.learner.branch_test(self.ask, strings, self.case_error)
            ) is not None:
                yield Leaf(strings, label, skips)
            else:
                end = self._end_of_skip(node, h, self.skip_errors[skips])
                yield from self.leaves((*node, Skip(h, end)), skips + 1)

    def _end_of_skip(self, node: Route, h: int, skip_error: Fraction) -> int:
        """Steps 4 and 5: the last position up to which the label seems to ignore the letters."""
        n, strings = self.setting.n, (Contains(node, h),)
        tau = self.learner.slack * tolerances.letter_tolerance(self.setting.s, n, skip_error)

        def law(position: int, given: Event) -> list[Fraction]:
            events = ((LetterAt(position, a),) for a in self.setting.alphabet)
            return [self.ask(Query(event, tau, given)) for event in events]

        distances = (
            min(total_variation(law(i, strings), law(i, strings + POSITIVE)), Fraction(1))
            for i in range(h + 1, n + 1)
        )
        return h + within_reach(distances, 3 * skip_error / 4)


tree_learner = TreeLearner()
"""Figure 2 repaired: it repeats step 1 on each branch, and checks each element after a skip."""

printed_tree_learner = replace(tree_learner, branch_test=_no_test, checks_elements=False)
"""Figure 2 as printed. It can ask an undefined query, and its error can exceed ε."""

plain_tree_learner = replace(tree_learner, plain_queries=True)
"""The repaired learner with plain queries at τ̄, each conditional probability being a ratio."""
