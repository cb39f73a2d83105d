"""Version space, closure, dimension, witnesses and streams, on examples worked by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.spec import INF, InputError
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import (
    Bounds,
    Stream,
    Unsettled,
    brute_force,
    closed_form,
    closure,
    is_witness,
    region_class,
    settle,
    version_space,
)
from limitcheck.spec.generation.closure import closure_as_printed
from limitcheck.spec.kinds.finite.regions import RegionCounts, venn_regions
from limitcheck.spec.kinds.witnesses import (
    InvalidWitness,
    Line,
    ListedPoints,
    MinimalSubfamily,
)
from limitcheck.strategies import finite_classes

PARITY = load_class("evens-odds")
OVERLAP = region_class([("f", INF), ("g", INF), ("fg", 3)])


def test_infinity_is_above_every_integer_and_absorbs_sums():
    assert INF > 10**400 and INF > 0 and INF >= INF and not INF < INF
    assert sum([1, INF, 2]) is INF and max(3, INF) is INF


def test_finite_regions_take_the_first_numbers_and_infinite_ones_take_turns():
    assert OVERLAP.member("f").support.first(6) == [0, 1, 2, 3, 5, 7]
    assert OVERLAP.member("g").support.first(6) == [0, 1, 2, 4, 6, 8]
    assert -1 not in OVERLAP.universe


def test_a_finite_support_is_refused():
    with pytest.raises(InputError, match="'g' has the finite support"):
        region_class([("f", INF), ("g", 2)])


def test_size_counts_distinct_sets():
    assert region_class([("fg", INF), ("f", 0), ("h", INF)]).cardinality() == 2


@pytest.mark.parametrize(
    ("sample", "noise", "names"),
    [
        ([0, 2], 0, ["evens"]),
        ([0, 1], 0, []),
        ([0, 1], 1, ["evens", "odds"]),
        ([1, 1, 2, 4], 1, ["evens"]),
    ],
)
def test_the_version_space_reads_the_sample_as_a_set(sample, noise, names):
    assert [h.name for h in version_space(PARITY, sample, noise)] == names


def test_closures_are_bottom_finite_or_infinite():
    assert closure(OVERLAP, [3, 4], 0) is None
    assert list(closure(OVERLAP, [3, 4], 1)) == [0, 1, 2]
    assert closure(OVERLAP, [3, 5], 1).size() is INF


def test_as_printed_a_repeat_uses_up_noise():
    assert closure_as_printed(PARITY, [1, 2, 2, 4], 1) is None
    assert closure_as_printed(PARITY, [1, 2, 2, 4], 2).first(2) == [0, 2]
    assert closure_as_printed(PARITY, [2, 2], 1).first(2) == [0, 2]
    assert closure_as_printed(PARITY, [2, 2, 2], 1) is None


def test_a_witness_is_distinct_points_of_the_space():
    assert is_witness(PARITY, [0, 1], 1)
    assert not any(is_witness(PARITY, sample, 1) for sample in ([0, 0], [-1], [0, 2], [0, 1, 2, 3]))


@pytest.mark.parametrize("engine", [brute_force, closed_form])
@pytest.mark.parametrize(
    ("hypotheses", "values"),
    [(PARITY, [0, 2, 4]), (OVERLAP, [3, 5, 7]), (load_class("residues"), [3, 6, 9])],
)
def test_known_dimensions(engine, hypotheses, values):
    assert [settle(engine, hypotheses, n).value for n in range(3)] == values


@given(finite_classes(max_regions=5, max_region_size=2), st.integers(0, 2))
def test_the_closed_form_is_the_definition_and_its_witness_replays(hypotheses, noise):
    bounds = settle(closed_form, hypotheses, noise)
    assert bounds.value == settle(brute_force, hypotheses, noise).value
    if bounds.witness:
        sample = bounds.witness.sample(hypotheses, noise, bounds.value)
        assert ListedPoints(tuple(sample)).certify(hypotheses, noise) == bounds.value


@given(finite_classes(), st.integers(0, 2), st.data())
def test_region_counts_are_certified_exactly_when_their_points_are_a_witness(h, noise, data):
    regions = venn_regions(h)
    counts = [data.draw(st.integers(0, min(2, region.points.size()))) for region in regions]
    witness = RegionCounts(
        tuple((tuple(r.inside), c) for r, c in zip(regions, counts, strict=True))
    )
    if is_witness(h, witness.sample(h, noise, sum(counts)), noise):
        assert witness.certify(h, noise) == sum(counts)
    else:
        with pytest.raises(InvalidWitness):
            witness.certify(h, noise)


@pytest.mark.parametrize(
    "witness",
    [
        MinimalSubfamily(("f",)),
        MinimalSubfamily(()),
        MinimalSubfamily(("f", "g", "g")),
        RegionCounts(((("f", "g"), 4),)),
        RegionCounts(((("f", "g"), 3), (("g", "f"), 3))),
        RegionCounts(((("f",), -1),)),
        ListedPoints((0, 0)),
    ],
)
def test_false_certificates_are_rejected(witness):
    with pytest.raises(InvalidWitness):
        witness.certify(OVERLAP, 1)


def test_a_huge_witness_is_certified_without_listing_it():
    huge = region_class([("f", INF), ("g", INF), ("fg", 10**18)])
    assert MinimalSubfamily(("f", "g")).line(huge) == Line(2, 10**18)


def test_open_bounds_are_not_a_value():
    with pytest.raises(Unsettled, match=r"\[2, 5\]"):
        settle(lambda h, n: iter([Bounds(2, 5)]), PARITY, 1)


def test_streams_count_noise_by_occurrence_over_their_whole_length():
    f, g = OVERLAP.members
    stream = Stream((4, 1, 4), f.support)
    assert stream.first(7) == [4, 1, 4, 0, 2, 3, 5]
    assert (stream.noise(f), stream.noise(g)) == (2, INF)
    assert stream.is_noisy_enumeration(f) and not stream.is_enumeration(f)
    assert Stream((), f.support).is_enumeration(f)


def test_a_stream_that_skips_a_point_is_no_enumeration():
    f, g = OVERLAP.members
    assert not Stream((0, 1), f.support - g.support).is_noisy_enumeration(f)
    assert Stream((0, 1, 2), f.support - g.support).is_enumeration(f)


def test_noise_in_the_tail_is_counted_once():
    f, g = region_class([("fg", INF), ("g", 2)]).members
    assert Stream((0, 0), g.support).noise(f) == 3
