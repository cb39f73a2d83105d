"""Z3's reading of each operator is the spec's, and whole searches agree with brute force."""

import math
import operator
from collections import Counter
from itertools import product
from random import Random

import pytest

from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.conjectures.numbers import Interval, LeftOut, add, apply
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.slices import FewClasses
from limitcheck.checkers.conjectures.symbolic import Translation
from limitcheck.checkers.smt.gateway import Problem, Sat, Unsat
from limitcheck.checkers.smt.symbolic_classes import names
from limitcheck.spec import INF
from limitcheck.spec.generation import Unsettled, region_class
from support.conjectures import OPERATIONS, RELATIONS, Undefined, compare_with_brute_force, isqrt

VALUES = {"-inf": -math.inf, "-2": -2, "0": 0, "3": 3, "4": 4, "inf": math.inf}
PLAIN = parse_conjecture("True")
TRUTHS = {"1 > 0": True, "1 < 0": False, "inf - inf > 0": None}


def check_both_ways(expectations):
    """Each closed statement is true, false or left out (None), for the spec and for Z3."""
    problem = Problem("operators")
    translation, facts = Translation(problem, FewClasses(problem, PLAIN, 0, {}), ()), []
    for text, expected in expectations:
        statement = parse_conjecture(text).statement
        try:
            concrete = Evaluation(GivenClasses({}, PLAIN), {}).truth(statement)
        except LeftOut:
            concrete = None
        assert concrete is expected, text
        true, false = translation.truth(statement)
        facts += [true == (expected is True), false == (expected is False)]
    assert isinstance(problem.solve(), Sat)
    assert isinstance(problem.solve(problem.negation(problem.all(facts))), Unsat)


@pytest.mark.parametrize(("shape", "meaning"), [*OPERATIONS.items(), ("isqrt({})", isqrt)])
def test_each_operation(shape, meaning):
    def expectations():
        for operands in product(VALUES, repeat=shape.count("{}")):
            try:
                yield f"{shape.format(*operands)} == {meaning(*map(VALUES.get, operands))}", True
            except Undefined:
                yield f"{shape.format(*operands)} == 0", None

    check_both_ways(expectations())


@pytest.mark.parametrize("relation", RELATIONS)
def test_each_relation(relation):
    check_both_ways(
        (f"{a} {relation} {b}", RELATIONS[relation](VALUES[a], VALUES[b]))
        for a, b in product(["-inf", "0", "3", "inf"], repeat=2)
    )


@pytest.mark.parametrize(
    ("shape", "decisive", "result"),
    [("{} and {}", False, False), ("{} or {}", True, True), ("implies({}, {})", False, True)],
)
def test_connectives_read_from_the_left(shape, decisive, result):
    check_both_ways(
        (shape.format(a, b), None if first is None else result if first is decisive else TRUTHS[b])
        for (a, first), b in product(TRUTHS.items(), TRUTHS)
    )


@pytest.mark.parametrize("relation", ["==", "!="])
def test_an_equivalence_needs_both_sides(relation):
    check_both_ways(
        (f"({a}) {relation} ({b})", None if None in (x, y) else RELATIONS[relation](x, y))
        for (a, x), (b, y) in product(TRUTHS.items(), repeat=2)
    )


@pytest.mark.parametrize("seed", range(3))
def test_each_measure_of_a_fixed_class_has_one_value_for_z3_and_it_is_right(seed):
    random = Random(seed)
    sizes = {region: random.choice([0, 0, 1, 5, INF]) for region in range(1, 15)}
    sizes |= {1: INF, 2: INF, 4: INF, 8: INF, 15: random.choice([0, 2, 7])}
    whole = region_class((names(region), size) for region, size in sizes.items())
    membership = {"H": 15, "G": 7, "F": 8}
    classes = {name: whole.only(names(mask)) for name, mask in membership.items()}
    evaluation = Evaluation(GivenClasses(classes, PLAIN), {})
    terms = ["NC({}, 4)", "NC({}, 1)", "C({})", "slope({})", "core({})", "size({})"]
    facts = []
    for term, of in product(terms, ["H", "G", "F", "G & F"]):
        measure, _ = parse_conjecture(f"{term.format(of)} == 0").statement.operands
        facts.append(f"{term.format(of)} == {evaluation.value(measure)}")
    assert {"NC(G & F, 4) == 0", "core(G & F) == ∞", "size(G & F) == 0"} <= set(facts)

    problem = Problem("measures")
    conjecture = parse_conjecture(" and ".join(facts))
    lines = FewClasses(problem, conjecture, 4, membership)
    true, _ = Translation(problem, lines, ()).truth(conjecture.statement)
    problem.require(*lines.theorems().values())
    regions = lines.realise()
    for region, size in sizes.items():
        problem.require(regions.infinite[region] == (size is INF))
        problem.require(size is INF or regions.sizes[region] == size)
    assert isinstance(problem.solve(), Sat)
    assert isinstance(problem.solve(problem.negation(true)), Unsat)


def test_bounds_decide_only_what_every_value_between_them_decides():
    unknown, two = Interval.of(1, INF), Interval.of(2)
    assert apply(operator.mul, unknown, two) == Interval.of(2, INF)
    assert (Interval.of(1).at_most(unknown), unknown.at_most(two)) == (True, None)
    assert unknown.at_most(Interval.of(0)) is False
    with pytest.raises(Unsettled):
        apply(add, unknown, apply(operator.neg, unknown))


@pytest.mark.slow
def test_generated_conjectures_agree_with_brute_force(thorough):
    random = Random(0)
    count, largest = (300, 3) if thorough else (30, 2)
    outcomes = Counter(compare_with_brute_force(random, largest) for _ in range(count))
    assert min(outcomes["refuted"], outcomes["survived"]) >= count // 6
