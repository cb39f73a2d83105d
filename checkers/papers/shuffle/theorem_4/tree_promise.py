"""What Theorem 4 promises of a run of the tree learner, and how such a run is told."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Context
from fractions import Fraction

from limitcheck.checkers.claims.claim_reports import TRACE
from limitcheck.checkers.papers.shuffle.shared.cases import TreeRun
from limitcheck.checkers.papers.shuffle.shared.learner_promises import (
    LearnerPromise,
    unless_trivial,
)
from limitcheck.checkers.papers.shuffle.shared.relations import (
    Relation,
    digits_to_part,
    number,
    prose,
)
from limitcheck.checkers.papers.shuffle.shared.stories import mislabelled, transcript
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
    happens,
    show_event,
    show_route,
)
from limitcheck.spec.shuffle.sequences import combined_distance, total_variation
from limitcheck.spec.shuffle.skipping import Leaf, Tree, TreeLearner

_DIGITS = 60
_RULES = (
    "Figure 2 grows a pattern $V$ from the empty one, $λ$. A letter's score is $Pr[+]$ if it comes "
    "right after $V$. The learner adds the best letters if they lead the rest by more than the "
    "limit $4τ_1$. If none do, it skips positions while the distance $1 − Π(1 − d_i)$ stays within "
    "the limit $3ε̄/4$, where $d_i$ is the total variation between $x_i$ in all strings and in "
    "positive ones. $⟨h→k⟩$ is a skip from position $h$ to position $k$. $τ_1$ and $ε̄$ are the "
    "constants of Figure 2, and grow with each skip."
)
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


def _answers(oracle: Oracle, node: Route, *, scores: bool) -> dict[int, list[Fraction]]:
    """At a node: the letters' scores by h, or else by position the two laws that a skip weighs.

    A node that ends in a `Skip` stands for the branch from which that skip starts.
    """
    answers: dict[int, list[Fraction]] = {}
    for query, _, answer in oracle.history:
        match query.event + query.given:
            case (_, Contains(route, int(h)), LetterAt()) if scores and route == node:
                answers.setdefault(h, []).append(answer)
            case (LetterAt(position), Contains(route, int(h)), *_) if not scores:
                if route == node[:-1] and isinstance(node[-1], Skip) and node[-1].start == h:
                    answers.setdefault(position, []).append(answer)
    return answers


def _distances(oracle: Oracle, node: Route) -> dict[int, Fraction]:
    """d_i at each position that was weighed for the skip that ends this route.

    It is rounded, since the product of many exact ones would have millions of digits.
    """
    distances = {}
    for position, laws in _answers(oracle, node, scores=False).items():
        exact = total_variation(laws[: len(laws) // 2], laws[len(laws) // 2 :])
        rounded = Context(prec=_DIGITS).divide(exact.numerator, exact.denominator)
        distances[position] = min(Fraction(rounded), Fraction(1))
    return distances


def _decision(
    node: Route, what: str, value: Fraction, limit: Fraction, then: str
) -> tuple[str, ...]:
    digits = digits_to_part([value, limit])
    sides = (number(side, digits).removeprefix("≈ ") for side in (value, limit))
    return show_route(node), what, (" > " if value > limit else " ≤ ").join(sides), then


def _decisions(
    oracle: Oracle, route: Route, alphabet: str, limits: Sequence[tuple[Fraction, Fraction]]
) -> Iterator[tuple[str, ...]]:
    """Each comparison that takes the learner along a route. `limits` go by the skips made."""
    for size, move in enumerate(route):
        node = route[:size]
        width, reach = limits[sum(isinstance(earlier, Skip) for earlier in node)]
        scores = _answers(oracle, node, scores=True)
        if isinstance(move, Skip):
            if scores:
                spread = max(max(row) - min(row) for row in scores.values())
                yield _decision(node, "the spread of the scores", spread, width, "adds no element")
            distances = _distances(oracle, route[: size + 1])
            for last, then in ((move.end, "skips it"), (move.end + 1, "ends the skip before it")):
                if last in distances:
                    total = combined_distance([d for i, d in distances.items() if i <= last])
                    yield _decision(node, f"the distance up to x_{last}", total, reach, then)
        elif scores and len(move) < len(alphabet):
            h, row = [*scores.items()][-1]
            score = dict(zip(alphabet, row, strict=True))
            lead = min(score[a] for a in move) - max(score[a] for a in score.keys() - move)
            letters = show_letters(move)
            yield _decision(
                node, f"the lead of {letters} at x_{h + 1}", lead, width, f"adds {letters}"
            )


def _mistakes(tree: Tree, instance: Instance, budget: int) -> Iterator[tuple[Fraction, Route, str]]:
    """The mass that each leaf and each element gets wrong within the budget, its route, and how."""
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
                how = (
                    f"rejects the positive strings that lack its last element, {show_letters(move)}"
                )
                yield before - after, route[: i + 1], how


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

    def _limits(self, case: TreeRun) -> list[tuple[Fraction, Fraction]]:
        errors = self.learner.skip_errors(case.setting.n, case.epsilon, case.budget)
        return [(4 * self.slack * tolerances.cluster_tolerance(e), 3 * e / 4) for e in errors]

    def story(
        self, case: TreeRun, instance: Instance, oracle: Oracle, output: Tree
    ) -> tuple[Step, ...]:
        mass, route, how = max(_mistakes(output, instance, case.budget), key=lambda m: m[0])
        rows = tuple(_decisions(oracle, route, case.setting.alphabet, self._limits(case)))
        over = [leaf.strings for leaf in output.leaves if leaf.skips > case.budget]
        clear = 2 * self.learner.case_error(case.setting.n, case.epsilon, case.budget) / 3

        def label(x: str) -> bool | None:
            return None if any(happens((leaf,), x, True) for leaf in over) else output.accepts(x)

        return (
            prose(_RULES),
            *([_CHECKS] if self.learner.checks_elements else []),
            *([Table(("V", "it weighs", "against its limit", "so it"), rows)] if rows else []),
            prose(
                f"With $V$ = {show_route(route)}, the learner {how}. That mislabels strings of "
                f"probability {number(mass)}."
            ),
            *mislabelled(instance, label),
            TRACE,
            prose(
                "The learner labels the strings that hold $V$ once $Pr[+ | V ⊑ x]$ is answered "
                f"within {number(clear)} of 0 or 1."
            ),
            *transcript(oracle.history),
            *leaf_table(output, instance),
        )
