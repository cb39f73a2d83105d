"""Each operator means in Z3 what it means in Python, on negative numbers too."""

from itertools import product

import pytest

from limitcheck.checkers.smt.gateway import Problem, Unsat
from limitcheck.checkers.smt.z3_formulas import encode
from limitcheck.spec.logic.reading import parse_formula
from support.formulas import truth

PLAIN = [
    *(f"a {relation} b" for relation in ("==", "!=", "<", "<=", ">", ">=")),
    *(f"{term} == b" for term in ("a + 1", "1 - a", "-2 * a", "a // 3", "a % 3", "-a // 2 % 2")),
    *("a < 0 and b < 0", "a < 0 or b < 0", "not a < b", "a in {1, b}", "True", "False", "1 < 2"),
]
QUANTIFIED = {"exists(k, a == 2*k + b)": "(a - b) % 2 == 0", "forall(k, k < a or k > b)": "a > b"}


@pytest.mark.parametrize("text", [*PLAIN, *QUANTIFIED])
def test_symbolic_and_concrete_agree(text):
    problem = Problem(text)
    a, b = problem.integer("a"), problem.integer("k")  # the name of a bound variable is no trap
    symbolic = encode(problem, parse_formula(text, ["a", "b"]), {"a": a, "b": b})
    disagreements = (
        problem.all([a == x, b == y, symbolic != truth(QUANTIFIED.get(text, text), x, y)])
        for x, y in product(range(-4, 4), range(-2, 3))
    )
    assert problem.solve(problem.any(disagreements)) == Unsat()
