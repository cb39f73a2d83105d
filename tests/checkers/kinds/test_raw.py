import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.finite.raw import SymbolicSample, raw_engine
from limitcheck.checkers.smt.gateway import Problem, Unknown, Unsat
from limitcheck.spec import INF, InputError
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import Bounds, brute_force, region_class, settle
from limitcheck.spec.kinds.finite.regions import RegionCounts
from limitcheck.strategies import finite_classes, planted_classes

SMALL = (
    finite_classes(core="finite", max_regions=5, max_size=5)
    | planted_classes().map(lambda planted: planted.hypotheses)
    | finite_classes(max_regions=5)
)


def assert_both_engines_agree_with_brute_force(hypotheses, noise):
    snapshots, closed = list(raw_engine(hypotheses, [noise])), analyze(hypotheses, [noise])
    assert set(snapshots[-1].levels) == {0, 1, noise}
    for n, last in snapshots[-1].levels.items():
        value = settle(brute_force, hypotheses, n).value
        assert last.value == closed.levels[n].value == value
        for bounds in (snapshot.levels[n] for snapshot in snapshots):
            assert bounds.lower <= value <= bounds.upper
            assert bounds.lower == (bounds.witness.certify(hypotheses, n) if bounds.witness else 0)


@settings(max_examples=30)
@given(SMALL, st.integers(0, 2))
def test_both_engines_on_drawn_classes(hypotheses, noise):
    assert_both_engines_agree_with_brute_force(hypotheses, noise)


@pytest.mark.slow
def test_both_engines_on_many_different_classes(thorough):
    """Hypothesis draws small classes again and again, so these are counted as they differ."""
    draw, tried = random.Random(0), set()
    while len(tried) < (2000 if thorough else 30):
        names = "fghkm"[: draw.randint(2, 5)]
        regions = {
            frozenset(name for name in names if draw.random() < 0.6): draw.choice([INF, INF, 1, 2])
            for _ in range(draw.randint(2, 6))
        }
        infinite = [inside for inside, size in regions.items() if size is INF]
        finite_core = frozenset(names) not in infinite
        key = frozenset(regions.items())
        if finite_core and set().union(*infinite) == set(names) and key not in tried:
            tried.add(key)
            hypotheses = region_class((sorted(inside), size) for inside, size in regions.items())
            assert_both_engines_agree_with_brute_force(hypotheses, draw.randint(1, 2))


@pytest.mark.slow
def test_huge_regions_and_noise():
    hypotheses = region_class([("f", INF), ("g", INF), ("fg", 10**18)])
    analysis = analyze(hypotheses, [10**9], engine="z3")
    witness = RegionCounts(((("f", "g"), 10**18), (("f",), 10**9), (("g",), 10**9)))
    bounds = analysis.levels[10**9]
    assert (bounds.value, bounds.witness) == (10**18 + 2 * 10**9, witness)
    assert "Z3's answer" in bounds.assumes[0]
    assert not analysis.lines and not analysis.complete


def test_an_infinite_core_needs_no_regions():
    primes = [p for p in range(2, 114) if all(p % d for d in range(2, p))]
    hypotheses = parse_class({"hypotheses": {f"h{p}": f"x % {p} != 0" for p in primes}})
    assert analyze(hypotheses, [5], engine="z3").levels[5] == Bounds(0, 0)


def test_the_witness_is_the_same_among_equally_good_ones():
    hypotheses = region_class([("f", INF), ("g", INF), ("h", INF), ("k", INF)])
    witness = analyze(hypotheses, [2], engine="z3").levels[2].witness
    assert witness == RegionCounts(((("f",), 2), (("g",), 2)))


def test_no_bound_is_claimed_where_the_solver_gives_up(monkeypatch):
    solve = Problem.solve

    def never_unsat(self, *extra, **limits):
        answer = solve(self, *extra, **limits)
        return Unknown("gave up") if isinstance(answer, Unsat) else answer

    monkeypatch.setattr(Problem, "solve", never_unsat)
    bounds = analyze(region_class([("f", INF), ("g", INF), ("h", INF)]), engine="z3").levels[1]
    assert (bounds.lower, bounds.upper) == (2, 3)


def test_a_model_that_does_not_replay_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(SymbolicSample, "counts", lambda *_: RegionCounts(((("evens",), 2),)))
    with pytest.raises(InternalError, match="Z3 proposed"):
        analyze(load_class("evens-odds"), engine="z3")


def test_an_infinite_class_is_refused():
    with pytest.raises(InputError, match="finite class"):
        next(raw_engine(load_class("tails"), []))
