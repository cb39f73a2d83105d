"""What Theorem 4 promises of a run of the tree learner, and how such a run is told."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from limitcheck.checkers.papers.shuffle.shared.cases import TreeRun
from limitcheck.checkers.papers.shuffle.shared.relations import Relation, number
from limitcheck.checkers.papers.shuffle.shared.runs import LearnerPromise, unless_trivial
from limitcheck.checkers.papers.shuffle.shared.stories import prose, transcript
from limitcheck.spec import Step, Table
from limitcheck.spec.shuffle import Instance, Oracle, tolerances
from limitcheck.spec.shuffle.oracles import Ask
from limitcheck.spec.shuffle.patterns import show_letters
from limitcheck.spec.shuffle.queries import (
    POSITIVE,
    Contains,
    LetterAt,
    Route,
    Skip,
    show_event,
    show_route,
)
from limitcheck.spec.shuffle.sequences import total_variation
from limitcheck.spec.shuffle.skipping import TreeLearner
from limitcheck.spec.shuffle.trees import Leaf, Tree

_CHECKS = (
    "After a skip, this learner first asks how many of the positive strings hold the element, and "
    "needs all but ε/(4n) of them. Failing that it tries the whole alphabet, and then it skips."
)


def leaf_table(tree: Tree, instance: Instance) -> tuple[Step, ...]:
    rows = tuple(
        (show_event((leaf.strings,)), number(mass), "+" if leaf.positive else "−", str(leaf.skips))
        for leaf in tree.leaves
        if (mass := instance.probability((leaf.strings,)))
    )
    table = Table(("strings", "probability", "label", "skips"), rows)
    return "The learner's tree has these leaves, and calls any other string negative.", table


def _skips_made(leaf: Leaf) -> Leaf:
    return replace(leaf, skips=sum(isinstance(move, Skip) for move in leaf.strings.pattern))


def _distances(oracle: Oracle) -> tuple[Step, ...]:
    """The distance at each position that the learner weighed for a skip, from its answers."""
    asked = (
        (fact.position, query.given[0], answer)
        for query, _, answer in oracle.history
        if query.given and isinstance(fact := query.event[0], LetterAt)
    )
    rows = []
    for (position, strings), group in groupby(asked, lambda entry: entry[:2]):
        answers = [answer for _, _, answer in group]
        distance = total_variation(answers[: len(answers) // 2], answers[len(answers) // 2 :])
        rows.append((show_event((strings,)), str(position), number(distance)))
    table = Table(("branch", "i", "d_i"), tuple(rows))
    return ("Those answers give these distances:", table) if rows else ()


def _mistakes(tree: Tree, instance: Instance, budget: int) -> Iterator[tuple[Fraction, Route, str]]:
    """The mass that each leaf and each element gets wrong within the budget, where, and how."""
    for leaf in tree.leaves:
        route = leaf.strings.pattern
        if leaf.skips <= budget:
            positives = instance.probability((*POSITIVE, leaf.strings))
            mass = instance.probability((leaf.strings,)) - positives if leaf.positive else positives
            label = "positive" if leaf.positive else "negative"
            yield mass, route, f"calls the strings with {show_event((leaf.strings,))} {label}"
        for i, move in enumerate(route):
            if not isinstance(move, Skip):
                before, after = (
                    instance.probability((*POSITIVE, Contains(route[:k]))) for k in (i, i + 1)
                )
                how = f"adds {show_letters(move)}, and so rejects the positive strings that lack it"
                yield before - after, route[:i], how


@dataclass(frozen=True)
class WithinBudget(LearnerPromise[Tree]):
    """The tree errs with probability at most ε on the strings that skip at most C times."""

    learner: TreeLearner
    light_skips: bool = True
    """Whether a string that is given up at a light h counts as making that skip."""

    def learner_for(self, case: TreeRun) -> Callable[[Ask], Tree]:
        learner, setting = replace(self.learner, slack=self.slack), case.setting

        def learn(ask: Ask) -> Tree:
            tree = learner(ask, setting, budget=case.budget)
            return tree if self.light_skips else Tree(tuple(map(_skips_made, tree.leaves)))

        return learn

    def error(self, case: TreeRun, instance: Instance, output: Tree) -> Relation:
        error = output.error(instance, budget=case.budget)
        return Relation("Pr[wrong, at most C skips]", error, "≤", "ε", case.epsilon)

    def relations(
        self, case: TreeRun, instance: Instance, output: Tree, queries: int
    ) -> list[Relation]:
        over = [leaf.strings for leaf in output.leaves if leaf.skips > case.budget]
        positive, mass = (
            instance.probability(event) - sum(instance.probability((*event, leaf)) for leaf in over)
            for event in (POSITIVE, ())
        )
        return list(unless_trivial(self.error(case, instance, output), positive, mass - positive))

    def _rules(self, case: TreeRun) -> tuple[Step, ...]:
        numbers = case.setting.n, case.epsilon, case.budget
        clear = number(2 * self.learner.case_error(*numbers) / 3)
        rows = tuple(
            (str(g), number(4 * self.slack * tolerances.cluster_tolerance(e)), number(3 * e / 4))
            for g, e in enumerate(self.learner.skip_errors(*numbers))
        )
        return (
            prose(
                f"The learner of Figure 2 grows a pattern $V$, and labels the strings that hold it "
                f"once $Pr[+ | V ⊑ x]$ is answered within {clear} of 0 or 1. Otherwise it scores "
                "each letter a by $Pr[+ | I_V = h, x_{h+1} = a]$, at each $h$ that is not light. "
                "If the scores form two clusters, no wider than $4τ_1$ and further apart than "
                "that, it adds the upper one. If not, it branches on $h$, and skips position after "
                "position while $1 − Π(1 − d_i)$ is at most $3ε̄/4$. Here $d_i$ is half the sum, "
                "over the letters, of the difference between their probabilities at position $i$ "
                "in all strings and in positive ones. The two limits depend on the skips made so "
                "far:"
            ),
            Table(("skips", "4τ_1", "3ε̄/4"), rows),
            *([_CHECKS] if self.learner.checks_elements else []),
        )

    def story(
        self, case: TreeRun, instance: Instance, oracle: Oracle, output: Tree
    ) -> tuple[Step, ...]:
        mass, turn, how = max(_mistakes(output, instance, case.budget), key=lambda m: m[0])
        return (
            *self._rules(case),
            *transcript(oracle.history, turn=turn),
            *_distances(oracle),
            prose(
                f"The costliest wrong turn is at $V$ = {show_route(turn)}: the learner {how}. That "
                f"mislabels strings of probability {number(mass)}."
            ),
            *leaf_table(output, instance),
        )
