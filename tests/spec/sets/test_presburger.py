"""isl's sets against Python's arithmetic."""

import pickle
from contextlib import suppress
from functools import partial
from itertools import product

import islpy as isl
import pytest
from hypothesis import given

from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited
from limitcheck.spec import INF
from limitcheck.spec.logic.solving import vectors, with_infinite_image, without
from limitcheck.spec.sets.presburger import listed
from support.formulas import FORMULAS, points_of, truth

BOX = list(product(range(-4, 5), repeat=2))


@given(FORMULAS)
def test_membership_order_and_size_are_pythons(text):
    expected = sorted((x for x in BOX if truth(text, *x)), key=lambda x: (sum(map(abs, x)), x))
    boxed = points_of(f"({text}) and -4 <= a <= 4 and -4 <= b <= 4")
    assert boxed.first(12) == expected[:12]
    assert boxed.size() == len(expected)
    assert {x for x in BOX if x in boxed} == set(expected)


@given(FORMULAS)
def test_an_image_is_infinite_exactly_when_it_passes_every_bound(text):
    pairs = points_of(text)
    relation = isl.Map.from_range(pairs.points).move_dims(
        isl.dim_type.in_, 0, isl.dim_type.out, 0, 1
    )
    unbounded = f"forall(k, exists(b, ({text}) and (b > k or b < -k)))"
    assert with_infinite_image(relation).is_equal(points_of(unbounded, ["a"]).points)
    escapes = f"forall(k, exists(a, exists(b, ({text}) and not (-k < a < k and -k < b < k))))"
    assert pairs.is_finite() == points_of(escapes, []).is_empty()


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("0 <= a < 10**18 and a % 3 != 0 and b == 0", 666666666666666666),
        ("0 <= a < 10**9 and 0 <= b < 10**9", 10**18),
        ("0 <= a < 10**9 and 0 <= b < 10**9 and a % 2 == 0 and (a, b) != (0, 0)", 5 * 10**17 - 1),
        ("0 <= a <= b < 1000", 500500),
        ("b == 2*a and -10**40 < a < 10**40", 2 * 10**40 - 1),
        ("2*a == 2*b + 1", 0),
        ("exists(k, k > a) and 0 <= a < 3 and b == a", 3),
        ("a == b and a % 2 == 0", INF),
    ],
)
def test_sizes_are_exact(text, size):
    assert points_of(text).size() == size


@pytest.mark.parametrize(
    "text",
    ["True", "a % 7 == 3 and b == 0", "a >= 0 and b == 2*a", "a + b >= 30 and a >= 0 and b >= 0"],
)
def test_many_points_are_listed_in_order_and_tested_as_the_formula_says(text):
    points, box = points_of(text), [(a, b) for a in range(-60, 61) for b in range(-60, 61)]
    held = [(a, b) for a, b in box if abs(a) + abs(b) <= 60 and eval(text, {"a": a, "b": b})]
    expected = sorted(held, key=lambda x: (abs(x[0]) + abs(x[1]), x))[:1500]
    assert points.first(3) == expected[:3]
    assert points.first(len(expected)) == expected == points.first(len(expected))
    assert [x for x in box if abs(x[0]) + abs(x[1]) <= 60 and x in points] == held


def test_a_shell_of_very_many_points_is_not_listed_at_once():
    far = points_of(f"a >= 0 and b >= 0 and a + b >= {10**18}")
    assert far.first(40) == [(a, 10**18 - a) for a in range(40)]


def test_a_scattered_set_is_counted_tested_and_written_by_halves():
    held = {(a * a % 211, a % 5) for a in range(400)}
    plane = points_of("0 <= a < 211 and 0 <= b < 5")
    rest = plane - plane.of(held)
    assert rest.size() == 211 * 5 - len(held)
    assert {x for x in plane if x not in rest} == held
    assert points_of(rest.formula()) == rest


def test_a_coordinate_may_be_of_any_size():
    plane = points_of("True")
    assert (10**50, -1) in plane


@pytest.mark.parametrize(
    "removed",
    [
        [(a, 0) for a in range(-150, 150, 2)],
        [(0, b) for b in range(0, 450, 3)],
        [(a, a * a % 7) for a in range(150)],
        [(1, 1)] * 100,
    ],
)
def test_many_scattered_points_are_removed_exactly(removed):
    kept = points_of("a + b >= 0 and b % 2 == 0").points
    holes = listed(removed, 2)
    assert without(kept, holes).is_equal(kept.subtract(holes))


def test_many_pieces_that_no_cut_divides_are_removed_exactly():
    diagonals = points_of(" or ".join(f"a - b == {3 * k}" for k in range(70))).points
    plane = points_of("True").points
    assert without(plane, diagonals).is_equal(diagonals.complement())


def test_a_point_in_several_pieces_is_listed_once():
    overlapping = isl.Set("{ [x] : -2 <= x <= 2 or 1 <= x <= 4 or (0 <= x <= 6 and x mod 2 = 0) }")
    assert [x for (x,) in vectors(overlapping)] == [0, -1, 1, -2, 2, 3, 4, 6]


def on_a_line(text):
    return points_of(text, ("x",))


def test_equal_sets_share_their_walks_and_others_do_not():
    evens, again, odds = (on_a_line(f"x % 2 == {r} and 0 <= x < 9") for r in (0, 0, 1))
    walk = iter(evens)
    assert [next(walk), next(walk)] == [0, 2]
    assert (list(again), list(walk), list(odds)) == ([0, 2, 4, 6, 8], [4, 6, 8], [1, 3, 5, 7])
    assert list(evens) == [0, 2, 4, 6, 8]


def test_a_finite_set_with_more_points_than_are_remembered_is_walked_whole_each_time():
    points = on_a_line("0 <= x < 1100")
    assert list(points) == list(points) == list(range(1100))


def test_a_set_that_has_compiled_its_test_can_be_pickled():
    points = on_a_line("x % 7 == 3")
    members = [x for x in range(99) if x in points]
    copy = pickle.loads(pickle.dumps(points))
    assert [x for x in range(99) if x in copy] == members == list(range(3, 99, 7))


def test_a_walk_that_runs_out_of_steps_leaves_nothing_wrong_behind():
    cut = 0
    for k, steps in enumerate(int(1.3**power) for power in range(45)):
        text = f"{k} <= x < {k + 40} and (x % 3 == 1 or x % 5 == 0)"
        wanted = [x for x in range(k, k + 40) if x % 3 == 1 or x % 5 == 0]
        try:
            assert limited(steps, partial(list, on_a_line(text))) == wanted
        except OutOfSteps:
            cut += 1
        assert list(on_a_line(text)) == wanted
    assert 0 < cut < 45


def test_sets_that_ran_out_of_steps_are_not_taken_for_each_other():
    for steps in range(1, 120):
        sets = [on_a_line(f"x >= {k} and (x % 3 == 1 or x % 5 == 0 or x > 40)") for k in (0, 2)]
        for points in sets:
            with suppress(OutOfSteps):
                limited(steps, partial(points.first, 1))
        assert [points.first(2) for points in sets] == [[0, 1], [4, 5]]
