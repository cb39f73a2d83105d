"""From lines and snapshots to bounds on NC_n: no bound may say more than is known."""

import pytest

from limitcheck.checkers.assumptions import gathering
from limitcheck.checkers.kinds import dimension_search, engines
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.families.extents import radius
from limitcheck.checkers.kinds.families.families_dimension import family_engine
from limitcheck.checkers.kinds.families.rays import Compass, Ray
from limitcheck.checkers.kinds.families.staircase import Staircase
from limitcheck.checkers.kinds.finite.finite_dimension import finite_engine
from limitcheck.checkers.kinds.finite.raw import raw_engine
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import Bounds, region_class
from limitcheck.spec.kinds.witnesses import Line
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.sets.presburger import PresburgerSet
from support.errors import refusal

TRUST = ("a bound",)
LINES = {Line(1, 3): "flat", Line(2, 0): "steep"}


def plane(text):
    return solutions(parse_formula(text, "ab"), "ab")


def test_the_highest_line_is_the_lower_bound_and_the_upper_one_only_if_no_line_is_missing():
    assert Analysis({}, LINES).at(2) == Bounds(5, INF, "flat")
    assert Analysis({}, LINES, True, TRUST).at(4) == Bounds(8, 8, "steep", TRUST)
    assert Analysis({}, {Line(2, 0): "steep"}).at(0) == Bounds(0, INF, None)
    assert Analysis({}, {}, True).at(4) == Bounds(0, 0)


@pytest.mark.parametrize(
    ("at_one", "complete", "at_five", "searches"),
    [
        (Bounds(4, 4), True, Bounds(10, 10, "steep", TRUST), 1),
        (Bounds(INF, INF, "scheme"), False, Bounds(INF, INF, "scheme"), 1),
        (Bounds(4, INF), False, Bounds(10, INF, "steep", TRUST), 2),
    ],
)
def test_a_class_is_searched_again_only_for_a_level_that_is_open(
    at_one, complete, at_five, searches
):
    asked = []

    class Mine:
        pass

    @dimension_search.register(Mine)
    def engine(given, levels):
        asked.append(levels)
        yield Analysis({0: Bounds(3, 3), 1: at_one}, LINES, complete, TRUST)

    assert engines.nc(hypotheses := Mine(), 0) == 3
    with gathering(()) as assumed:
        assert list(engines.fast_dimension(hypotheses, 5)) == [at_five]
    assert len(asked) == searches
    assert tuple(assumed) == (() if at_five.upper is INF else TRUST)


def test_a_bad_level_or_engine_is_refused():
    hypotheses = load_class("evens-odds")
    assert refusal(engines.nc, hypotheses, -1) == "a noise level is a natural number, not -1"
    assert refusal(engines.analyze, hypotheses, engine="cvc5").startswith("unknown engine 'cvc5'")


@pytest.mark.parametrize("engine", [finite_engine, raw_engine])
def test_levels_0_and_1_are_always_bounded_and_every_snapshot_is_true(engine):
    snapshots = list(engine(region_class([("fg", 3), ("f", INF), ("g", INF)]), [4]))
    assert {n: bounds.value for n, bounds in snapshots[-1].levels.items()} == {0: 3, 1: 5, 4: 11}
    assert snapshots[0].levels[0].upper is not INF
    for snapshot in snapshots:
        assert all(b.lower <= 2 * n + 3 <= b.upper for n, b in snapshot.levels.items())


def test_with_no_time_a_family_has_the_line_of_its_core_and_no_upper_bound():
    with Deadline(0).applied():
        first, last = family_engine(load_class("tails-with-core"), [4])
    assert first == Analysis(dict.fromkeys([0, 1, 4], Bounds(0, INF)), {})
    assert (list(last.lines), last.complete, last.assumes) == ([Line(1, 3)], False, ())
    assert [(b.lower, b.upper, b.assumes) for b in last.levels.values()] == [
        (3, INF, ()),
        (4, INF, ()),
        (7, INF, ()),
    ]


@pytest.mark.parametrize(
    ("found", "ruled_out", "corners", "at_0", "at_10"),
    [
        ([], [], [(1, 4), (2, 3)], INF, INF),
        ([], [(2, 3)], [(1, 4)], INF, INF),
        ([], [(1, 4)], [(2, 3)], 3, INF),
        ([], [(1, 4), (2, 3)], [], 3, 13),
        ([(2, 5)], [], [(1, 6), (3, 3)], INF, INF),
        ([(1, 8), (3, 4)], [(1, 9), (4, 3)], [(2, 7), (3, 5)], 8, 38),
        ([(1, 8), (3, 4)], [(1, 9), (2, 5), (4, 3)], [], 8, 34),
        ([(1, 8), (3, 4)], [(1, 9), (2, 7), (3, 5), (4, 3)], [], 8, 34),
    ],
)
def test_the_staircase_is_bounded_by_the_lines_that_are_ruled_out(
    found, ruled_out, corners, at_0, at_10
):
    staircase = Staircase(load_class("tails-with-core"))  # it starts with the line n + 3
    staircase.lines |= dict.fromkeys(Line(*line) for line in found)
    staircase.ruled_out += [Line(*line) for line in ruled_out]
    assert staircase.open_corners() == [Line(*corner) for corner in corners]
    assert (staircase.upper(0), staircase.upper(10)) == (at_0, at_10)


def test_the_compass_lists_the_axes_and_then_the_edges_of_the_supports():
    wedge = {"parameters": "p", "support": "6*a + 4*p >= 4*b and a % 5 == 0"}
    compass = Compass(parse_class({"point": "a, b", "families": {"wedge": wedge}}))
    assert compass.directions[:6] == [(1, 0), (0, 1), (0, -1), (-1, 0), (-2, -3), (2, 3)]
    assert compass.directions[6:10] == [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    assert compass.stride == 5


def test_a_ray_starts_from_the_anchor_that_needs_the_least_shift():
    compass, column = Compass(load_class("columns")), PresburgerSet(plane("a == 7 and b > 9"))
    assert next(compass.rays_within(column, {})) == Ray("", (7, 0), (0, 1))
    assert next(compass.rays_within(column, {"x": (9, 4)})) == Ray("x", (-2, 0), (0, 1))
    assert not list(compass.rays_within(PresburgerSet(plane("a == 7*b")), {}))


def test_a_parameter_anchors_only_rays_along_an_axis():
    family = {"parameters": "p", "support": "a == 2*p + 1 or b == -p"}
    compass = Compass(parse_class({"point": "a, b", "domain": "True", "families": {"f": family}}))
    assert compass.factors == [-1, 2]
    column, diagonal = (PresburgerSet(plane(x)) for x in ("a == 41 and b > 0", "a == b > 0"))
    assert next(compass.rays_within(column, {}, {"p": (40, 40)})) == Ray("p", (1, 0), (0, 2))
    assert next(compass.rays_within(diagonal, {}, {"p": (0, 0)})).anchor == ""


def test_the_radius_is_the_largest_norm():
    assert radius(plane("-3 <= a <= 1 and b == 2")) == 5
    assert radius(plane("False")) == 0
