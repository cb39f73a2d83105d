"""Implications between polynomial inequalities, which Z3 decides for all real values."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from limitcheck.checkers.claims.searches import Obligation
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec.formats import Case

C = TypeVar("C", bound=Case)


def implications(
    name: str,
    variables: Sequence[str],
    statement: Callable[[dict[str, Symbolic]], tuple[Iterable[Symbolic], Iterable[Symbolic]]],
    case: Callable[[dict[str, Fraction]], C],
) -> Iterator[Obligation[C]]:
    """One obligation for each conclusion. `statement` gives the premises and the conclusions."""
    problem = Problem(name)
    terms = {variable: problem.real(variable) for variable in variables}
    premises, conclusions = statement(terms)
    problem.require(*premises)

    def read(model: Sat) -> C:
        return case({variable: model.fraction(term) for variable, term in terms.items()})

    for conclusion in conclusions:
        yield Obligation(problem, conclusion, read)
