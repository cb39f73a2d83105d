"""A certificate says no more than is true, whatever its fields hold."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import is_witness
from limitcheck.spec.kinds.families.family_witnesses import Blocks, Escape, Progression
from limitcheck.spec.kinds.witnesses import InvalidWitness

CROSS = Blocks((), (((1, 0), (2, 0)), ((0, 1), (0, 2))))
VALUES = {
    "columns": lambda n: 2 * n,
    "rows-and-columns": lambda n: 2 * n + 1,
    "optional-columns": lambda n: 2 * n + 2,
    "lemma-3.5": lambda n: INF if n else 0,
    "gaps": lambda n: INF if n else 0,
}
CLASSES = {name: load_class(name) for name in VALUES}

VECTORS = st.tuples(st.integers(-1, 3), st.integers(-1, 3))
NATURAL = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=2).map(tuple)
WITNESSES = st.one_of(
    st.builds(Blocks, NATURAL, st.lists(NATURAL, max_size=3).map(tuple)),
    st.builds(Progression, VECTORS, st.integers(0, 1)),
    st.builds(Progression, VECTORS, st.integers(0, 1), VECTORS, st.integers(0, 3)),
    st.builds(Escape, VECTORS, VECTORS, st.integers(0, 3)),
)


@settings(max_examples=3 * settings().max_examples)
@given(st.sampled_from(list(VALUES)), WITNESSES, st.integers(0, 2))
def test_what_is_certified_is_true_and_has_a_sample(name, witness, noise):
    try:
        bound = witness.certify(CLASSES[name], noise)
    except InvalidWitness:
        return
    assert bound <= VALUES[name](noise)
    sample = witness.sample(CLASSES[name], noise, min(bound, 7))
    assert len(sample) == min(bound, 7)
    assert is_witness(CLASSES[name], sample, noise)


@pytest.mark.parametrize(
    ("name", "witness", "noise", "bound"),
    [
        ("rows-and-columns", CROSS, 10**20, 2 * 10**20 + 1),
        ("tails-with-core", Blocks((), ((),)), 4, 7),
        ("co-singletons", Progression((1,), 0), 0, INF),
        ("co-singletons", Progression((-3,), 0), 2, INF),
        ("lemma-3.5", Progression((1, 0), 1), 1, INF),
        ("lemma-3.5", Progression((2, 0), 1, (-1, 5), 2), 1, INF),
        ("gaps", Escape((0, 0), (1, 0), 2), 1, INF),
        ("gaps", Escape((0, 5), (1, 1), 3), 4, INF),
    ],
)
def test_a_true_certificate_gives_witnesses_of_any_size_up_to_its_bound(
    name, witness, noise, bound
):
    hypotheses = load_class(name)
    assert witness.certify(hypotheses, noise) == bound
    for size in (0, 1, min(bound, 20)):
        sample = witness.sample(hypotheses, noise, size)
        assert len(sample) == size
        assert is_witness(hypotheses, sample, noise)


@pytest.mark.parametrize(
    ("name", "witness", "noise", "cause"),
    [
        ("columns", CROSS, 1, "no member holds"),
        ("columns", Blocks((), ()), 1, "infinitely many"),
        ("columns", Blocks((), ((), ())), 1, "stays finite"),
        ("columns", Blocks(((-1, 0),), ((),)), 1, "no member holds"),
        ("columns", Blocks(((1,),), ((),)), 1, "number of coordinates"),
        ("rows-and-columns", CROSS, -1, "below the noise level 0"),
        ("evens-odds", Blocks((), ((),)), 1, "class with families"),
        ("columns", Progression((1, 0), 1), 1, "no long progression"),
        ("tails", Progression((1,), 0), 0, "no long progression"),
        ("gaps", Progression((1, 0), 1), 1, "no long progression"),
        ("lemma-3.5", Progression((1, 0), 0), 0, "no long progression"),
        ("lemma-3.5", Progression((1, 0), 1), 0, "below the noise level 1"),
        ("lemma-3.5", Progression((1, 0), -1), 0, "0 or 1"),
        ("lemma-3.5", Progression((0, 0), 1), 1, "direction is zero"),
        ("lemma-3.5", Progression((), 1), 1, "number of coordinates"),
        ("lemma-3.5", Progression((1, 0), 1, (0,), 2), 1, "number of coordinates"),
        ("lemma-3.5", Progression((1, 0), 1, (0, 0), -1), 1, "period"),
        ("optional-columns", Progression((1, 0), 1), 1, "no long progression"),
        ("optional-columns", Escape((0, 0), (1, 0), 2), 1, "no finite core"),
        ("gaps", Escape((0, 0), (1, 0), 2), 0, "below the noise level 1"),
        ("gaps", Escape((0, 0), (1, 0), 1), 1, "no finite core"),
        ("gaps", Escape((0, 0), (1, 0), 0), 1, "at least 1"),
        ("gaps", Escape((0, 10**30), (1, -1), 2), 1, "leaves the domain"),
        ("tails", Escape((0,), (1,), 2), 1, "no finite core"),
    ],
)
def test_a_false_certificate_is_refused(name, witness, noise, cause):
    with pytest.raises(InvalidWitness, match=cause):
        witness.certify(load_class(name), noise)


def test_long_progressions_are_no_scheme_unless_they_come_in_every_length():
    support = "x != p and x < 10**18 or x >= 10**18 + p"
    hypotheses = parse_class({"families": {"f": {"parameters": "p", "support": support}}})
    with pytest.raises(InvalidWitness):
        Progression((1,), 1).certify(hypotheses, 1)


def test_a_residue_limits_where_a_progression_starts():
    entry = {"parameters": "p", "support": "x % 2 == 0 and x > p", "optional": "x % 4 == 1"}
    hypotheses = parse_class({"families": {"f": entry}})
    for scheme in (Progression((4,), 0), Progression((4,), 0, (1,), 4), Escape((1,), (4,), 2)):
        assert scheme.certify(hypotheses, 1) is INF
        assert is_witness(hypotheses, scheme.sample(hypotheses, 1, 9), 1)
    for residue in (0, 2, 3):
        with pytest.raises(InvalidWitness, match="no long progression"):
            Progression((4,), 0, (residue,), 4).certify(hypotheses, 0)


def test_relations_on_which_isl_is_fragile():
    def family(support):
        return {"f": {"parameters": "p, q", "support": support}}

    support = "x >= q + 1 and x % 3 == q % 3 or (x <= 2*q and x >= q + 1) or (x == q and x == p)"
    hypotheses = parse_class({"hypotheses": {"all": "x >= 0"}, "families": family(support)})
    assert Progression((1,), 0).sample(hypotheses, 0, 12) == list(range(12, 24))

    support = "x != 2*q and x % 3 != p % 3 or (x >= 1 and x == p)"
    hypotheses = parse_class({"domain": "True", "families": family(support)})
    with pytest.raises(InvalidWitness, match="no long progression"):
        Progression((1,), 1).certify(hypotheses, 1)


def test_each_kind_explains_itself():
    assert "hold {(0, 1), (0, 2)}, and those that hold {(1, 0), (2, 0)}, are 2" in str(CROSS)
    assert "v = 1 have a finite closure at noise 0" in str(Progression((1,), 0))
    assert "at most one of 5, 6, 8, 12, 20, …" in str(Escape((5,), (1,), 2))
