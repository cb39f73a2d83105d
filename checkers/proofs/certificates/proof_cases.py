"""The cases of a proof by contradiction: what is known in one, and the steps that close it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from limitcheck.checkers.proofs.certificates.parts import CannotCertify
from limitcheck.checkers.proofs.certificates.printing import bullet
from limitcheck.checkers.proofs.certificates.probes import Member, Point
from limitcheck.checkers.smt.gateway import Symbolic
from limitcheck.spec.generation import FiniteClass
from limitcheck.spec.logic.terms import Formula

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
class Case:
    """What is known at one place in the proof."""

    facts: Mapping[str, Fact]
    members: tuple[Member, ...] = ()
    shared: tuple[Point, ...] = ()
    """The points that `share` has given, the latest first. Without noise, all members hold them."""
    splits: int = 0
    """How many probes have been set aside since the last member was met."""

    def given(self, facts: Mapping[str, Fact]) -> "Case":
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
