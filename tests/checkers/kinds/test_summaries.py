"""What `analyze` reports while it runs: every summary is true, and the last is full."""

from dataclasses import replace

import pytest

from limitcheck.checkers.kinds import summaries as module
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.summaries import class_summaries, nothing_known
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.generation import NOTIONS, Bounds, Infinite
from limitcheck.spec.kinds.witnesses import ListedPoints
from support.errors import refusal

REGIONS = [(["f", "g"], 2), (["f"], "inf"), (["g"], "inf")]
DATA = {"regions": [{"in": inside, "size": size} for inside, size in REGIONS]}


@pytest.fixture
def overlap():
    """f = {0, 1, 2, 4, …} and g = {0, 1, 3, 5, …}, with NC_n = 2n + 2."""
    return parse_class(DATA)


def claiming(monkeypatch, bounds):
    """Put in an engine that gives these bounds at noise 1."""
    analysis = Analysis({0: Bounds(), 1: bounds}, {})
    monkeypatch.setattr(module, "snapshots", lambda *_: [analysis])


def test_before_any_work_nothing_is_decided():
    summary = nothing_known([3])
    assert summary.analysis == Analysis({3: Bounds(0, INF)}, {})
    assert list(summary.notions) == list(NOTIONS)
    assert {(d.holds, d.because) for d in summary.notions.values()} == {
        (None, ("The search was stopped before this was looked at.",))
    }


def test_the_class_comes_first_and_samples_always_match_their_bounds(overlap):
    first, *later = class_summaries(overlap, [0, 2], "closed-form")
    description = describe_class(parse_class(DATA))
    assert first == replace(nothing_known([0, 2]), data=DATA, description=description, listed=True)
    for summary in later:
        assert list(summary.notions) == list(NOTIONS)
        assert all(len(x) == summary.analysis.levels[n].lower for n, x in summary.samples.items())
    last = later[-1]
    assert (last.samples, last.cardinality) == ({0: (0, 1), 2: (0, 1, 3, 5, 2, 4)}, 2)
    assert last.notions["uniform-noise-dependent"].holds is True


def test_a_sample_is_listed_up_to_ten_thousand_points(overlap):
    *_, last = class_summaries(overlap, [4999, 5000], "closed-form")
    assert {n: len(points) for n, points in last.samples.items()} == {4999: 10_000}


def test_an_infinite_dimension_has_no_sample_and_zero_has_the_empty_one():
    *_, last = class_summaries(load_class("lemma-3.5"), [0, 1], "closed-form")
    assert (last.samples, last.cardinality, last.listed) == ({0: ()}, Infinite.COUNTABLE, False)


def test_the_queries_of_the_z3_engine_can_be_kept(overlap, tmp_path):
    *_, last = class_summaries(overlap, [1], "z3", tmp_path)
    assert last.analysis.levels[1].value == 4
    assert list(tmp_path.rglob("analyze*"))


@pytest.mark.parametrize(
    ("size", "points"),
    [(2, (2, 4)), (3, (2, 3)), (200, tuple(range(200)))],
    ids=["false", "short", "long"],
)
def test_a_witness_that_does_not_replay_gives_no_verdict(overlap, monkeypatch, size, points):
    claiming(monkeypatch, Bounds(size, INF, ListedPoints(points)))
    message = refusal(list, class_summaries(overlap, [1], "closed-form"), error=InternalError)
    assert message.endswith("does not replay at noise 1")


def test_a_class_that_is_too_large_to_count_keeps_its_analysis(monkeypatch):
    monkeypatch.setattr("limitcheck.spec.kinds.families.family_classes.COUNTED_SUPPORTS", 2)
    tails = {"parameters": "p", "where": "1 <= p <= 3", "support": "x >= p", "optional": "x == 0"}
    *_, last = class_summaries(parse_class({"families": {"tail": tails}}))
    assert (last.formula, last.cardinality) == ("NC_n = 0", None)
