"""The remainders of a query's unknowns, as Boolean variables.

Z3 stalls when it must find remainders by arithmetic. So it is first asked a looser question, in
which little but the `ties` connects an unknown to the Booleans for its remainders. Every solution
meets that question, so a no is final. A yes suggests remainders, and with those the rest is easy.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.smt.gateway import Answer, Problem, Sat, Symbolic, Unsat


class Unknown(NamedTuple):
    """An integer term."""

    value: Symbolic
    leaves: Callable[[int, int], Symbolic]
    """Given a modulus and a remainder, the fact that the term leaves that remainder."""

    @classmethod
    def plain(cls, value: Symbolic) -> "Unknown":
        """A term whose remainders are left to Z3's arithmetic."""
        return cls(value, lambda q, r: value % q == r)

    def moved(self, shift: int, stride: int, count: Symbolic) -> "Unknown":
        """This term + shift + stride·count."""
        value = self.value + shift + stride * count
        return Unknown(
            value, lambda q, r: value % q == r if stride % q else self.leaves(q, (r - shift) % q)
        )

    def times(self, factor: int, problem: Problem) -> "Unknown":
        def leaves(q: int, r: int) -> Symbolic:
            return problem.any(self.leaves(q, s) for s in range(q) if factor * s % q == r)

        return Unknown(factor * self.value, cache(leaves))


class _Variable(NamedTuple):
    name: str
    value: Symbolic
    whole: Symbolic
    """Some multiple of the period."""
    bits: dict[int, list[Symbolic]]
    """For each modulus, one Boolean for each remainder."""


class RemainderBits:
    """Makes the unknowns of a problem, and solves it."""

    def __init__(self, problem: Problem, moduli: Sequence[int]) -> None:
        """The `moduli` have no common factors. Their product is the period."""
        self._problem, self._moduli, self._period = problem, moduli, prod(moduli)
        self._variables: list[_Variable] = []

    def unknown(self, name: str) -> Unknown:
        problem = self._problem
        value = problem.integer(name)
        if not self._moduli:
            return Unknown.plain(value)
        bits = {q: [problem.boolean(f"{name}%{q}={r}") for r in range(q)] for q in self._moduli}
        for row in bits.values():
            twice = problem.any(map(problem.all, combinations(row, 2)))
            problem.require(problem.any(row), problem.negation(twice))
        whole = self._period * problem.integer(f"{name}/")
        self._variables.append(_Variable(name, value, whole, bits))

        def leaves(q: int, r: int) -> Symbolic:
            row = next((row for modulus, row in bits.items() if modulus % q == 0), None)
            return value % q == r if row is None else problem.any(row[r::q])

        return Unknown(value, cache(leaves))

    def links(self) -> list[Symbolic]:
        """For each unknown, the fact that its Booleans give its remainders."""
        return list(map(self._link, self._variables))

    def _link(self, x: _Variable) -> Symbolic:
        problem = self._problem
        rest = problem.integer(f"{x.name}%")
        cases = (
            problem.implies(problem.all(row[r % q] for q, row in x.bits.items()), rest == r)
            for r in range(self._period)
        )
        return problem.all([x.value == x.whole + rest, *cases])

    def solve(self, deadline: Deadline, seconds: float, attempt: int = 0) -> Answer:
        """What `Problem.resume` would answer with all the links. Each question gets `seconds`.

        Whenever the suggested remainders fail, the unknowns at fault are linked for good.
        """

        def answer(problem: Problem, *assumed: Symbolic, attempt: int = 0) -> Answer:
            limit = deadline.within(seconds).remaining()
            return problem.resume(*assumed, seconds=limit, attempt=attempt)

        problem = self._problem
        while isinstance(found := answer(problem, attempt=attempt), Sat) and self._moduli:
            truths, values = self._suggested(found)
            if not isinstance(found := answer(problem.narrowed(truths + values)), Unsat):
                break
            # With equations in place of the substitution, Z3 is slower but says which are at fault.
            pinned = problem.narrowed(truths)
            pins = [problem.boolean(f"{x.name}!") for x in self._variables]
            pinned.require(*map(problem.implies, pins, (x == y for x, y in values)))
            if not isinstance(found := answer(pinned, *pins), Unsat):
                break
            problem.require(*(self._link(self._variables[index]) for index in found.blamed))
        return found

    def _suggested(self, model: Sat) -> tuple[list[Symbolic], list[Symbolic]]:
        """Each Boolean with its value, and each unknown with a term that has those remainders."""
        truths, values = list[Symbolic](), list[Symbolic]()
        for _, value, whole, bits in self._variables:
            left = {q: [*map(model.truth, row)].index(True) for q, row in bits.items()}
            truths += ((bit, r == left[q]) for q, row in bits.items() for r, bit in enumerate(row))
            rest = next(r for r in range(self._period) if all(r % q == left[q] for q in left))
            values.append((value, whole + rest))
        return truths, values
