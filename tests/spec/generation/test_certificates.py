"""The witnesses of finite classes: the samples they stand for, and why false ones are rejected."""

import pytest

from limitcheck.spec import INF
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import Bounds, brute_force, closed_form, region_class
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies
from limitcheck.spec.kinds.finite.regions import RegionCounts
from limitcheck.spec.kinds.witnesses import (
    InvalidWitness,
    ListedPoints,
    MinimalSubfamily,
)
from support.errors import refusal

# f = {0, 1, 2, 4, 6, …} and g = {0, 1, 3, 5, 7, …}
OVERLAP = region_class([("fg", 2), ("f", INF), ("g", INF)])
F, G, FG = ("f",), ("g",), ("f", "g")


@pytest.mark.parametrize(
    "witness",
    [
        MinimalSubfamily(FG),
        RegionCounts(((FG, 2), (G, 2), (F, 2))),
        ListedPoints((0, 1, 3, 5, 2, 4)),
    ],
)
def test_three_ways_to_write_one_sample(witness):
    assert witness.certify(OVERLAP, 2) == 6
    for size in (0, 3, 6):
        assert witness.sample(OVERLAP, 2, size) == [0, 1, 3, 5, 2, 4][:size]


@pytest.mark.parametrize(
    ("witness", "cause"),
    [
        (MinimalSubfamily(F), "the hypotheses named share infinitely many points"),
        (
            MinimalSubfamily(("f", "g", "g")),
            "the intersection stays finite when one of its parts is left out",
        ),
        (RegionCounts(((FG, 1), (("g", "f"), 1))), "a region is counted twice"),
        (RegionCounts(((FG, 3),)), "the region in ['f', 'g'] does not have 3 points"),
        (RegionCounts(((F, 2),)), "the closure of the sample is ⊥ or infinite"),
        (RegionCounts(((F, 2), (G, 2))), "the closure of the sample is ⊥ or infinite"),
        (ListedPoints((2, 4)), "these are not distinct points with a finite closure other than ⊥"),
    ],
)
def test_a_false_certificate_is_rejected_for_the_right_reason(witness, cause):
    assert refusal(witness.certify, OVERLAP, 1, error=InvalidWitness) == cause


def test_region_counts_say_nothing_of_an_infinite_class():
    cause = refusal(RegionCounts(()).certify, load_class("tails"), 0, error=InvalidWitness)
    assert cause == "region counts describe samples of finite classes only"


def test_brute_force_reports_each_better_sample_and_closes_the_bounds_only_at_the_end():
    assert list(brute_force(OVERLAP, 0)) == [
        Bounds(1, INF, ListedPoints((0,))),
        Bounds(2, INF, ListedPoints((0, 1))),
        Bounds(2, 2, ListedPoints((0, 1))),
    ]


def test_the_closed_form_names_the_first_best_subfamily():
    hypotheses = region_class([("fg", INF), ("gh", INF), ("fh", INF), ("e", INF), ("eh", 1)])
    names = ["".join(v.members) for v in minimal_subfamilies(hypotheses)]
    assert names == ["fe", "ge", "he", "fgh"]
    assert list(closed_form(hypotheses, 1)) == [Bounds(3, 3, MinimalSubfamily(("h", "e")))]
    assert list(closed_form(hypotheses, 2)) == [Bounds(6, 6, MinimalSubfamily(("f", "g", "h")))]
