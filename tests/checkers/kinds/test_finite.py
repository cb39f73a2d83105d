import random
import subprocess
import sys
from contextvars import ContextVar
from itertools import combinations, pairwise

import pytest
from hypothesis import given

from limitcheck.checkers.kinds.analysis import PROVED_UP_TO
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.checkers.kinds.finite import finite_dimension as finite
from limitcheck.checkers.kinds.finite import sweeps, transversals, venn_outlines
from limitcheck.checkers.kinds.finite.finite_dimension import finite_engine
from limitcheck.checkers.kinds.finite.transversals import Transversals
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import FiniteClass, region_class
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies
from limitcheck.spec.kinds.finite.periodic_classes import periodic_class
from limitcheck.spec.kinds.witnesses import Line
from limitcheck.spec.sets.periodic import PeriodicSet
from limitcheck.strategies import planted_classes

RECORD = Transversals.record
PRIMES = [p for p in range(2, 114) if all(p % d for d in range(2, p))]


def formulas(*texts, **more):
    return parse_class({"hypotheses": {f"h{i}": text for i, text in enumerate(texts)}, **more})


def lines_of(hypotheses):
    analysis = analyze(hypotheses)
    assert analysis.complete
    return [str(line) for line in analysis.lines]


def assert_agrees_with_the_spec(hypotheses):
    """The last snapshot is the spec's closed form, and every earlier one is true and no better."""
    expected = envelope([v.line(hypotheses) for v in minimal_subfamilies(hypotheses)])
    snapshots = list(finite_engine(hypotheses, [7]))
    assert list(snapshots[-1].lines) == expected
    assert [s.complete for s in snapshots] == [False] * (len(snapshots) - 1) + [True]
    for snapshot in snapshots:
        assert all(witness.line(hypotheses) == line for line, witness in snapshot.lines.items())
    for n in (0, 1, 7):
        value = max((line.at(n) for line in expected), default=0)
        bounds = [snapshot.levels[n] for snapshot in snapshots]
        assert all(a.lower <= b.lower <= value <= b.upper <= a.upper for a, b in pairwise(bounds))
        assert bounds[-1].value == value


def crowded_regions(draw, count):
    """More overlap than the strategies give, so that branches are pruned."""
    names, density = [f"h{i}" for i in range(count)], draw.choice([0.5, 0.7, 0.85])
    return [([name], INF) for name in names] + [
        ([name for name in names if draw.random() < density], size)
        for size in [INF] * draw.randint(1, 10) + draw.choices(range(9), k=draw.randint(0, 14))
    ]


@pytest.mark.parametrize("deep", [1, transversals.DEEP])
def test_pruning_loses_no_line(deep, thorough, monkeypatch):
    monkeypatch.setattr(transversals, "DEEP", deep)
    monkeypatch.setattr(transversals, "MEMO_BITS", 10_000)
    monkeypatch.setattr(transversals, "PAUSE", 5)
    draw = random.Random(deep)
    for _ in range(2500 if thorough else 150):
        monkeypatch.setattr(transversals, "FEW_POINTS", draw.choice([0, 1000]))
        monkeypatch.setattr(transversals, "NARROW", draw.choice([0, 2, 16]))
        assert_agrees_with_the_spec(region_class(crowded_regions(draw, draw.randint(2, 9))))


@pytest.mark.parametrize(("jobs", "classes"), [(1, 100), (2, 10)])
def test_a_sweep_loses_no_line(jobs, classes, thorough, monkeypatch):
    monkeypatch.setattr(transversals, "SHARED_AFTER", 1)
    monkeypatch.setattr(transversals, "allowed_jobs", ContextVar("jobs", default=jobs))
    monkeypatch.setattr(sweeps, "BATCH", 3)
    draw = random.Random(jobs)
    for _ in range(classes * (20 if thorough else 1)):
        monkeypatch.setattr(transversals, "ALONE", draw.randint(0, 2))
        monkeypatch.setattr(transversals, "DEEP", draw.choice([1, 8]))
        monkeypatch.setattr(transversals, "FEW_POINTS", draw.choice([0, 1000]))
        assert_agrees_with_the_spec(region_class(crowded_regions(draw, draw.randint(2, 9))))


def test_a_sweep_over_several_words_agrees_with_the_plain_search(monkeypatch):
    draw, names = random.Random(0), [f"h{i}" for i in range(70)]
    regions = [([n for n in names if draw.random() < 0.2], size) for size in [INF, 5, 300] * 70]
    hypotheses = region_class(regions + [([name], INF) for name in names])
    monkeypatch.setattr(transversals, "ALONE", 0)
    swept = list(finite_engine(hypotheses, []))[-1].lines
    monkeypatch.setattr(transversals, "SWEPT_WIDTH", 0)
    assert len(swept) > 1
    assert list(swept) == list(list(finite_engine(hypotheses, []))[-1].lines)


@pytest.mark.parametrize("cells", [-6, venn_outlines.CELLS])
def test_set_arithmetic_alone_finds_the_same_lines(cells, thorough, monkeypatch):
    monkeypatch.setattr(venn_outlines, "CELLS", cells)
    draw = random.Random(cells)

    def some(limit, density):
        return frozenset(x for x in range(limit) if draw.random() < density)

    for _ in range(1500 if thorough else 100):
        density = draw.choice([0, 0.3, 0.7, 0.7])
        supports = [PeriodicSet(9, some(9, 0.7), 8, some(8, density) | {i}) for i in range(8)]
        assert_agrees_with_the_spec(periodic_class(supports[: draw.randint(1, 8)]))


@given(planted_classes(max_size=8))
def test_a_planted_line_is_never_above_the_answer(planted):
    analysis = analyze(planted.hypotheses)
    assert all(analysis.at(n).value >= planted.line.at(n) for n in (0, 1, 2, 10**9))


@pytest.mark.parametrize(
    ("texts", "more", "expected"),
    [
        (["x % 2 == 0", "x % 2 == 1"], {}, ["2n"]),
        (["x % 2 == 0", "x % 4 in {0, 2}", "x % 2 == 1"], {}, ["2n"]),
        ([f"x < 4 or x % 4 != {i}" for i in range(4)], {}, ["4n + 4"]),
        (["x <= 2", "x >= 0", "x % 2 == 0"], {"domain": "True"}, ["2n + 3"]),
        (["a == 0", "b == 0", "a == b"], {"point": "a, b"}, ["2n + 1"]),
        ([f"x % 2 == {i} or x < {10**18}" for i in (0, 1)], {}, [f"2n + {10**18}"]),
        (["x > 5"], {}, []),
        ([f"x % 12 == {i} or {i} <= x < {2 * i}" for i in range(12)], {}, ["2n + 9"]),
    ],
)
def test_classes_of_formulas(texts, more, expected):
    assert lines_of(formulas(*texts, **more)) == expected


def test_thirty_primes_need_no_regions():
    texts = [f"x % {p} != 0" for p in PRIMES]
    assert lines_of(formulas(*texts)) == []
    # Five numbers below 10 are odd, and 32 below 40 are no multiples of 5.
    assert lines_of(formulas(*texts, "x % 2 == 0 or x < 10")) == ["2n + 5"]
    assert lines_of(formulas(*texts, "x % 2 == 0 or x < 10", "x % 15 == 0 or x < 40")) == [
        "2n + 32"
    ]


def twins(pairs, finite_regions):
    names = [f"{twin}{pair}" for pair in range(pairs) for twin in "ab"]
    infinite = [([n for n in names if n[1:] != str(pair)], INF) for pair in range(pairs)]
    return region_class(infinite + [(inside, 1) for inside in finite_regions(names)])


@pytest.mark.parametrize(
    ("finite_regions", "expected"),
    [
        (lambda names: [[name] for name in names], "40n"),
        (lambda names: [set(names) - {name} for name in names], "40n + 40"),
        (lambda names: [set(names) - {name} for name in names[:2]], "40n + 1"),
        (lambda names: [set(names) - {name} for name in names[-2:]], "40n + 1"),
    ],
)
def test_forty_pairs_of_twins(finite_regions, expected):
    assert lines_of(twins(40, finite_regions)) == [expected]


def test_the_first_upper_bound_charges_each_pair_of_twins_a_point(monkeypatch):
    monkeypatch.setattr(transversals, "PAUSE", 0)
    hypotheses = twins(5, lambda names: [set(names) - {name} for name in names])
    first = next(finite_engine(hypotheses, []))
    assert not first.complete
    assert [first.levels[n].upper for n in (0, 1)] == [5, 10]


def test_large_easy_classes():
    names = [f"h{i}" for i in range(1000)]
    assert lines_of(region_class([(names, 3), *(([name], INF) for name in names)])) == ["2n + 3"]
    assert lines_of(region_class((v, INF) for v in combinations(names[:200], 199))) == ["200n"]


def test_huge_regions_and_noise():
    hypotheses = region_class([("f", INF), ("g", INF), ("fg", 10**18)])
    assert analyze(hypotheses, [10**9]).levels[10**9].value == 10**18 + 2 * 10**9


def test_the_empty_class_has_no_witness():
    assert lines_of(FiniteClass(load_class("evens-odds").universe, [])) == []


def test_the_closed_form_is_assumed_only_beyond_its_proof():
    def disjoint(count):
        return analyze(region_class(([f"h{i}"], INF) for i in range(count)))

    assert disjoint(PROVED_UP_TO).assumes == disjoint(PROVED_UP_TO).levels[1].assumes == ()
    assert disjoint(PROVED_UP_TO + 1).assumes == (finite.CLOSED_FORM,)
    assert disjoint(PROVED_UP_TO + 1).levels[1].assumes == (finite.CLOSED_FORM,)
    assert analyze(region_class([("abcdefghij", INF)])).assumes == ()


@pytest.mark.parametrize("missed", [Line(2, 5), Line(3, 0)])
def test_the_spec_catches_a_search_that_misses_a_line(missed, monkeypatch):
    hypotheses = region_class([("ab", INF), ("bc", INF), ("ac", INF), ("d", INF), ("ad", 5)])
    assert lines_of(hypotheses) == ["2n + 5", "3n"]
    monkeypatch.setattr(
        Transversals, "record", lambda self, v, line: line == missed or RECORD(self, v, line)
    )
    with pytest.raises(InternalError, match="missed the line"):
        list(finite.finite_engine(hypotheses, ()))


@pytest.mark.parametrize(("family", "line"), [(0b111, Line(3, 0)), (0b011, Line(2, 1))])
def test_the_spec_catches_a_line_that_is_not_there(family, line, monkeypatch):
    monkeypatch.setattr(Transversals, "record", lambda self, *_: RECORD(self, family, line))
    with pytest.raises(InternalError, match="was proposed"):
        analyze(region_class([("f", INF), ("g", INF), ("h", INF)]))


def test_a_long_search_reports_on_the_way(monkeypatch):
    monkeypatch.setattr(transversals, "PAUSE", 100)
    draw, names = random.Random(0), [f"h{i}" for i in range(30)]
    regions = [([n for n in names if draw.random() < 0.6], size) for size in [INF, 5] * 50]
    *early, last = (snapshot.levels[1] for snapshot in finite_engine(region_class(regions), []))
    assert len(early) > 1
    assert 0 < early[0].lower < early[-1].lower <= last.value < early[0].upper < INF


def test_no_solver_is_imported():
    code = (
        "import sys; sys.modules['z3'] = sys.modules['networkx'] = None\n"
        "import limitcheck as lc\n"
        "print(*lc.analyze('evens-odds').analysis.lines)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2n\n"


@pytest.mark.parametrize(
    ("name", "expected"), [("at-most-once", ["2n + 65"]), ("shuffle-ideals", [])]
)
def test_classes_of_automata(name, expected):
    assert lines_of(load_class(name)) == expected
