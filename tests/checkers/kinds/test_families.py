"""The engine for families against known values, the finite closed form and the raw definition."""

import os
import runpy
from itertools import pairwise, product

import islpy as isl
import pytest
from hypothesis import given, settings

from limitcheck.checkers.contexts import holding
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.families import families_dimension as engine
from limitcheck.checkers.kinds.families import schemes
from limitcheck.checkers.kinds.families.ascents import Ascent
from limitcheck.checkers.kinds.families.class_formulas import ClassFormulas
from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited
from limitcheck.checkers.kinds.families.families_dimension import family_engine
from limitcheck.checkers.kinds.families.line_queries import LineQuery, Shape
from limitcheck.checkers.kinds.families.rays import Compass
from limitcheck.checkers.kinds.families.staircase import Staircase
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.pools import allowed_jobs
from limitcheck.checkers.smt.gateway import Problem, Sat, Unknown, Unsat
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import Bounds, is_witness
from limitcheck.spec.kinds.witnesses import Line
from limitcheck.spec.logic.conditions import formula_of
from limitcheck.spec.logic.solving import solutions
from limitcheck.strategies.drawn_families import family_classes
from support.commands import ROOT
from support.formulas import FORMULAS, points_of

compare = runpy.run_path(str(ROOT / "benchmarks" / "families.py"))["compare"]
LEVELS = (0, 1, 2, 10**9)


def class_of(*supports, point="a, b", where=None, **more):
    entries = ({"parameters": "p", "where": where, "support": text} for text in supports)
    return parse_class(
        {"point": point, "families": dict(zip("fgh", entries, strict=False)), **more}
    )


def check(hypotheses, value):
    """Every snapshot is true and no worse than the last, and the final one is exact."""
    with Deadline().applied():
        snapshots = list(family_engine(hypotheses, LEVELS))
    assert snapshots[0].levels == dict.fromkeys(LEVELS, Bounds())
    for (before, after), n in product(pairwise(snapshots), LEVELS):
        earlier, later = before.levels[n], after.levels[n]
        assert earlier.lower <= later.lower <= value(n) <= later.upper <= earlier.upper
        assert not after.complete or after.at(n).value == value(n)
    last = snapshots[-1]
    assert last.complete == (value(1) is not INF)
    for noise, bounds in last.levels.items():
        assert bounds.value == value(noise)
        assert not bounds.value or bounds.witness.certify(hypotheses, noise) == bounds.value
    return last


BUILT_IN = {
    "tails": lambda n: n,
    "tails-with-core": lambda n: n + 3,
    "columns": lambda n: 2 * n,
    "rows-and-columns": lambda n: 2 * n + 1,
    "planes": lambda n: 3 * n + 1,
    "two-slopes": lambda n: max(n + 4, 3 * n),
    "optional-columns": lambda n: 2 * n + 2,
    "lemma-3.5": lambda n: INF if n else 0,
    "gaps": lambda n: INF if n else 0,
    "co-singletons": lambda n: INF,
}


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_families(name):
    for bounds in check(load_class(name), BUILT_IN[name]).levels.values():
        assert bool(bounds.assumes) == (bounds.value is not INF)


@pytest.mark.parametrize(("name", "line"), [("evens-odds", "2n"), ("residues", "3n + 3")])
def test_built_in_finite_classes(name, line):
    assert list(map(str, analyze(load_class(name)).lines)) == [line]


@pytest.mark.parametrize(
    ("hypotheses", "value"),
    [
        (class_of("x >= p", "x <= p", point="x", where="True", domain="True"), lambda n: INF),
        (class_of("a == p", "b == p", where="True", domain="True"), lambda n: 2 * n + 1),
        (class_of("x <= -p or x == 5", point="x", domain="True"), lambda n: n + 1),
        (class_of("b != 7*a + p", where="True", domain="True"), lambda n: INF if n else 0),
        (class_of("b == 7*a + p", "a == p"), lambda n: 2 * n + 1),
        (class_of("a == p or (a < 10**9 and b < 10**9)"), lambda n: 2 * n + 10**18),
        (class_of("p <= a < p + 2", "p <= b < p + 2"), lambda n: 2 * n + 4),
        (
            class_of("b == 0 and (a < 10**18 or a >= p)", "b == p + 1 or (b == 0 and a < 1000)"),
            lambda n: max(n + 10**18, 2 * n + 1000),
        ),
        (class_of("a == p", hypotheses={"low": "b < 3"}), lambda n: 2 * n + 3),
    ],
)
def test_other_domains_slopes_and_large_numbers(hypotheses, value):
    check(hypotheses, value)


@pytest.mark.slow
def test_a_large_modulus_and_a_large_ratio():
    check(class_of("x % 10**9 == p", point="x", where="0 <= p < 10**9"), lambda n: 2 * n)
    check(class_of("not (p <= a <= 1000*p + 77)", "a >= p"), lambda n: INF if n else 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("support", "optional"),
    [
        ("x >= 2*q and x % 2 != q % 2 or (x == p + 1 and x <= 2*q)", "x <= q"),
        ("x >= q and x % 3 != 1 or x % 3 != q % 3 or x == 3", "x % 3 == p % 3"),
    ],
)
def test_optional_points_among_remainders(support, optional):
    entry = {"parameters": "p, q", "support": support, "optional": optional}
    check(parse_class({"families": {"f": entry}}), lambda n: INF)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hypotheses", "value"),
    [
        (class_of("b != 2*p and a != 2*p", "a == p"), lambda n: 2 * n),
        (
            class_of(
                "a <= 1 or b % 2 == p % 2 or b % 2 == 0",
                "b % 3 != p % 3 and a >= p or (a == p + 1 and a != b + 1)",
                hypotheses={"h": "b % 2 == 1 or a == b == 0"},
            ),
            lambda n: 4 * n,
        ),
        (
            class_of(
                "b == p",
                "a % 2 != p % 2 or a % 3 == p % 3",
                domain="True",
                hypotheses={"h": "b % 3 != 0 or (a % 3 != 0 and a != b + 1)"},
            ),
            lambda n: 5 * n,
        ),
    ],
)
def test_steep_lines_among_remainders_are_ruled_out(hypotheses, value):
    assert "CONTRADICTED" not in compare(hypotheses, check(hypotheses, value), tries=2)


@pytest.mark.slow
def test_a_column_that_only_a_parameter_places_is_blocked_as_a_ray():
    entry = {"parameters": "p", "support": "a == p + 1", "optional": "b == 2*p and a >= 2*b"}
    singles = {"g": "a == 3", "h": "b == 0 or b % 6 == 2 or a == 0"}
    data = {"point": "a, b", "families": {"f": entry}, "hypotheses": singles}
    check(parse_class(data), lambda n: 2 * n + 1)


def test_a_row_of_a_witness_leads_to_a_progression():
    hypotheses = class_of(
        "b % 2 != p % 2 and a >= 3 or (b == 2*p and a != b + 1) or (a <= p and a % 2 != 0)"
    )
    hints = [[(3, 0), (5, 0), (7, 0), (9, 0)]]
    scheme = next(schemes.scheme_search(hypotheses, Compass(hypotheses), 0, Deadline(), hints))
    assert is_witness(hypotheses, scheme.sample(hypotheses, 0, 6), 0)


@pytest.mark.slow
def test_an_equation_of_remainders_places_no_ray():
    families = {
        "f": {
            "parameters": "p",
            "support": "b <= 2*p and a % 2 == p % 2 or a <= 3",
            "optional": "a % 2 == 0",
        },
        "g": {"parameters": "p", "support": "b % 3 != 2 and a % 3 == p % 3"},
    }
    data = {"point": "a, b", "families": families, "hypotheses": {"h": "a == 0 and b % 2 == 0"}}
    check(parse_class(data), lambda n: 2 * n)


def test_an_infinite_core_and_a_short_list_need_no_solver(monkeypatch):
    monkeypatch.delattr(Problem, "solve")
    monkeypatch.delattr(Problem, "resume")
    assert check(class_of("a == 0 or b == p"), lambda n: 0).assumes == ()
    assert check(class_of("a % 5 != p % 5"), lambda n: 5 * n).assumes == ()


def test_a_subclass_keeps_the_optional_points_that_it_must():
    subclass = load_class("optional-columns").consistent([(0, 0), (1, 1), (2, 1)], 1)
    check(subclass, lambda n: 2 * n + 2)


@pytest.mark.parametrize(
    "supports",
    [
        ["x % 3 != p or x < 2*p"],
        ["x % 3 == p or x < 4 - p", "x % 2 == 0 or x == p"],
        ["x % 3 != p and x > 1", "x % 3 == p or x < 7"],
    ],
)
def test_the_staircase_agrees_with_the_closed_form_on_finite_classes(supports, monkeypatch):
    hypotheses = class_of(*supports, point="x", where="0 <= p < 3")
    listed = analyze(hypotheses.first(6))
    monkeypatch.setattr(engine, "LISTED_MEMBERS", 0)
    check(hypotheses, lambda n: listed.at(n).value)


def after_turns(hypotheses, turns):
    """The last snapshot of searches that stop after so many turns, however fast the machine is."""
    left = iter(range(turns))
    with pytest.MonkeyPatch.context() as patch, Deadline().applied():
        patch.setattr(Deadline, "passed", property(lambda _: next(left, None) is None))
        *_, last = family_engine(hypotheses, [])
    return last


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(family_classes(max_families=1))
def test_no_bound_contradicts_the_raw_definition(hypotheses):
    last = after_turns(hypotheses, 40)
    assert "CONTRADICTED" not in compare(hypotheses, last, tries=1)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 4)
@given(family_classes(optional=False))
def test_no_query_rules_out_a_line_of_a_finite_subclass(hypotheses):
    """The finite engine finds these lines with no solver, and each is a line of the class."""
    if hypotheses.core().is_finite():
        formulas = ClassFormulas(hypotheses, Compass(hypotheses).stride)
        for line in analyze(hypotheses.first(5)).lines:
            shared = min(3, line.intercept - hypotheses.core().size())
            for moduli in {formulas.moduli, () if formulas.stride <= 4 else formulas.moduli}:
                query = LineQuery(formulas, Shape(line.slope, shared, (), 2, 4, moduli))
                assert isinstance(query.bits.solve(Deadline(), 60, line.slope), Sat)


def test_the_comparison_with_the_raw_definition_can_fail():
    *_, columns = family_engine(load_class("columns"), [])
    assert "CONTRADICTED" in compare(load_class("rows-and-columns"), columns, tries=1)


def test_a_solver_that_gives_up_leaves_the_bounds_open(monkeypatch):
    for question in ("solve", "resume"):
        monkeypatch.setattr(Problem, question, lambda *_, **__: Unknown("timeout"))
    last = after_turns(load_class("columns"), 20)
    assert not last.complete
    assert [(b.lower, b.upper) for b in last.levels.values()] == [(0, INF), (1, INF)]


def test_a_second_process_settles_what_the_first_cannot(monkeypatch):
    first, ask = os.getpid(), Ascent.ask
    monkeypatch.setattr(Ascent, "ask", lambda *args: None if os.getpid() == first else ask(*args))
    with holding(allowed_jobs, 2):
        check(load_class("rows-and-columns"), BUILT_IN["rows-and-columns"])


def test_a_solver_that_contradicts_the_spec_is_an_internal_error(monkeypatch):
    staircase = Staircase(load_class("rows-and-columns"))
    with monkeypatch.context() as patch:
        patch.setattr(Problem, "resume", lambda *_, **__: Unsat())
        staircase.advance([Line(1, 1)], Deadline())
    with pytest.raises(InternalError, match="Z3 ruled out"):
        for _ in range(100):
            staircase.advance([Line(2, 1)], Deadline())


@given(FORMULAS)
def test_the_formula_read_off_a_set_defines_it(text):
    points = points_of(f"exists(b, {text})", ["a"]).points, points_of(text).points.coalesce()
    for original, names in zip(points, ("a", "ab"), strict=True):
        assert solutions(formula_of(original, names), list(names)).is_equal(original)


def test_set_arithmetic_is_cut_short_and_then_runs_freely():
    points = points_of("a % 3 == 1 or b % 5 == 2 or a > 3*b").points
    with pytest.raises(OutOfSteps):
        limited(20, points.complement)
    with pytest.raises(isl.Error):
        limited(10**6, lambda: points.union(points_of("True", ["x"]).points))
    assert points.complement().complement().is_equal(points)


def test_a_guess_on_which_isl_fails_an_assertion_is_given_up():
    support = "a % 2 != 1 and b >= p + 1 or a % 3 == p % 3 and a == 1 or a == p + 1"
    family = {"parameters": "p", "support": support}
    hypotheses = parse_class({"point": "a, b", "families": {"f": family}})
    for level in (0, 1):
        search = schemes.scheme_search(hypotheses, Compass(hypotheses), level, Deadline())
        assert [next(search) for _ in range(4)] == [None] * 4
    assert list(analyze(hypotheses).lines) == [Line(2, 0)]
