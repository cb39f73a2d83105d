"""Cutting a long step of arithmetic into short ones.

Lean tries every combination of the cases of its facts. So what some facts say about a few shared
points is first summed up without those points: three points on two crosses make them share a line.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import islpy as isl

from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited
from limitcheck.checkers.proofs.certificates.probes import Point
from limitcheck.checkers.proofs.certificates.proof_cases import Fact
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.rewriting import every, nodes, variables_of
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.logic.terms import Comparison, Formula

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
