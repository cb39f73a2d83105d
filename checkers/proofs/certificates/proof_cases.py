"""The cases of a proof by contradiction: what is known in one, and the steps that close it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import islpy as isl

from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited
from limitcheck.checkers.proofs.certificates.parts import CannotCertify
from limitcheck.checkers.proofs.certificates.printing import bullet
from limitcheck.checkers.proofs.certificates.probes import Member, Point
from limitcheck.checkers.smt.gateway import Symbolic
from limitcheck.spec.generation import FiniteClass
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.rewriting import every, nodes, variables_of
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.logic.terms import Comparison, Formula

MOST_CASES = 1_000


@dataclass(frozen=True)
class Fact:
    """A hypothesis in Lean, as a formula and as Z3 has it."""

    formula: Formula
    encoded: Symbolic
    unfolds: tuple[str, ...] = ()
    """The Lean definitions in which it is stated, beyond that of the domain."""
    reasons: tuple[str, ...] = ()
    """If it says that a member holds a sample point: the hypotheses from which that follows."""


@dataclass(frozen=True)
class ProofCase:
    """What is known at one place in the proof."""

    facts: Mapping[str, Fact]
    members: tuple[Member, ...] = ()
    shared: tuple[Point, ...] = ()
    """The points that `share` has given, the latest first. Without noise, all members hold them."""
    splits: int = 0
    """How many probes have been set aside since the last member was met."""

    def given(self, facts: Mapping[str, Fact]) -> "ProofCase":
        return replace(self, facts={**self.facts, **facts})


@dataclass(frozen=True)
class Steps:
    """The proof of one case, and the names of the facts, members and variables that it uses."""

    lines: Sequence[str]
    uses: frozenset[str]
    cases: int = 1

    def after(self, lines: Sequence[str], uses: Iterable[str] = ()) -> "Steps":
        return Steps([*lines, *self.lines], self.uses.union(uses), self.cases)

    def deriving(self, facts: Mapping[str, Fact]) -> "Steps":
        """The same steps, after deriving those of the facts that they use and that have reasons."""
        used = {name: f.reasons for name, f in facts.items() if f.reasons and name in self.uses}
        lines = [f"have {name} := holds_of_no_misses {' '.join(why)}" for name, why in used.items()]
        return self.after(lines, (name for why in used.values() for name in why))


def counted(cases: int) -> int:
    """This number of cases, which must not be too many for Lean."""
    if cases > MOST_CASES:
        raise CannotCertify(f"its proof has more than {MOST_CASES:,} cases")
    return cases


def foreseen_cases(hypotheses: FiniteClass) -> int:
    """How many cases the upper bound of a listed class will have, found without proving any.

    As in `Probes`, a probe lies in as many supports as it can, taken in turn. It gives a case for
    each member, which needs a further probe if the member lacks it and those met so far still share
    infinitely many points.
    """
    supports = [member.support for member in hypotheses.members]
    cases, unprobed = 1, [hypotheses.universe]
    while unprobed:
        cases = counted(cases + len(supports) - 1)
        probe = held = unprobed.pop()
        for support in supports:
            if not (narrower := probe & support).is_finite():
                probe = narrower
            elif not (shared := held & support).is_finite():
                unprobed.append(shared)
    return cases


def by_cases(branches: Sequence[Steps]) -> Steps:
    """The steps that close each of several goals in turn."""
    if len(branches) == 1:
        return branches[0]
    cases = counted(sum(branch.cases for branch in branches))
    lines = [line for branch in branches for line in bullet(branch.lines)]
    return Steps(lines, frozenset[str]().union(*(branch.uses for branch in branches)), cases)


_ISL_STEPS = 2_000_000


def summaries(
    facts: Mapping[str, Fact], points: Sequence[Point]
) -> Iterator[tuple[list[str], Formula]]:
    """Disjoint groups of the facts, each with a shorter formula that can take its place.

    The formula says all that the group does about the variables that other facts mention.
    """
    mentions = {name: variables_of(fact.formula) for name, fact in facts.items()}
    coordinates = variables_of(*(x for point in points for x in point))
    groups: list[tuple[set[str], list[str]]] = []
    for name in facts:
        if name.startswith(("near_", "order_", "shared_")):
            own, names = mentions[name] & coordinates, [name]
            for linked in [group for group in groups if group[0] & own]:
                groups.remove(linked)
                own, names = own | linked[0], [*linked[1], *names]
            groups.append((own, names))
    for own, names in groups:
        local = own.difference(*(mentions[name] for name in facts if name not in names))
        whole = every(*(facts[name].formula for name in names))
        with suppress(OutOfSteps):
            if _length(summary := _without(sorted(local), whole)) < _length(whole):
                yield names, summary


def _without(variables: Sequence[str], formula: Formula) -> Formula:
    kept = sorted(variables_of(formula).difference(variables))

    def projected() -> Formula:
        points = solutions(formula, [*variables, *kept])
        points = points.project_out(isl.dim_type.set, 0, len(variables))
        return formula_of(points.compute_divs().remove_redundancies().coalesce(), kept)

    return limited(_ISL_STEPS, projected)


def _length(formula: Formula) -> int:
    return sum(isinstance(node, Comparison) for node in nodes(formula))
