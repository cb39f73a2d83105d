"""A class that is made from others gets what the laws give it, and the spec confirms its bounds."""

import json

import pytest

import limitcheck as lc
from limitcheck.checkers.kinds.relatives import from_relatives
from limitcheck.spec.formats import parse_class


def answers(result):
    """In the order A.1, A.2, A.3, 2.4, 2.5, 2.6, 2.7, C.1, D.1."""
    return "".join({True: "Y", False: "n", None: "?"}[e.holds] for e in result.notions.values())


def rows():
    return lc.family("b == p", parameters="p", point="a, b")


def test_a_union_of_uniform_classes_is_generatable_in_the_limit():
    entry = lc.analyze(lc.load("unions-of-columns") | rows()).notions["in-the-limit"]
    assert entry.holds and "Theorem B.4" in entry.because[0] and entry.assumes


def test_one_more_member_keeps_generation_in_the_limit():
    one_row = lc.finite_class(row="b == 0", point="a, b")
    entry = lc.analyze(lc.load("unions-of-columns") | one_row).notions["noisy-in-the-limit"]
    assert entry.holds and "noisy/one-more-member/noisy-in-the-limit/lean" in entry.because[-1]


def test_the_laws_claim_nothing_for_a_union_that_fails():
    hypotheses = lc.load("union-of-two-generatable")
    assert not list(from_relatives(hypotheses, []))


def test_theorem_b_4_applies_to_the_families_of_one_class():
    families = {
        "column": {"parameters": "p", "support": "a == p"},
        "row": {"support": "b == 0", "optional": "True"},
    }
    facts = dict(from_relatives(parse_class({"point": "a, b", "families": families}), []))
    assert list(facts) == ["in-the-limit"] and facts["in-the-limit"].holds


@pytest.mark.parametrize(
    ("other", "lower", "expected"),
    [
        ("tails-with-core", [3, 4], "?YYn?YY??"),
        ("co-singletons", [lc.INF, lc.INF], "nYYnnYYn?"),
    ],
)
def test_a_union_with_a_special_class_gets_the_bounds_of_its_parts(
    other, lower, expected, tmp_path
):
    result = lc.analyze(lc.load("multiples") | lc.load(other), [0, 1])
    assert [level.lower for level in result.levels] == lower and answers(result) == expected
    assert {level.upper for level in result.levels} == {lc.INF}
    result.save(saved := tmp_path / "saved.json")
    assert lc.replay(saved).confirmed


@pytest.mark.parametrize(
    ("one", "other", "at_zero", "formula"),
    [
        ("multiples", "evens-odds", (0, 1), "NC_n ≥ 2n; whether that is all is unknown"),
        ("evens-odds", "progressions", (1, 1), "NC_n = max(n + 1, 2n)"),
        ("multiples", "progressions", (1, 1), "NC_n = max(n + 1, 2n)"),
    ],
)
def test_a_class_that_includes_a_union_bounds_it_from_above(one, other, at_zero, formula, tmp_path):
    result = lc.analyze(lc.load(one) | lc.load(other), [0, 1, 5])
    assert [(e.lower, e.upper) for e in result.levels] == [at_zero, (2, 2), (10, 10)]
    assert (result.formula, answers(result)) == (formula, "YYYnYYYnn")
    (assumed,) = result.assumes
    assert "includes this class" in assumed and result.notions["uniform"].assumes == (assumed,)
    result.save(saved := tmp_path / "saved.json")
    assert lc.replay(saved).confirmed


def test_a_version_space_of_a_special_class_with_an_infinite_core():
    assert lc.analyze(lc.load("multiples").consistent([6], 0)).formula == "NC_n = 0"


def test_a_witness_for_one_side_does_not_serve_for_another(tmp_path):
    lc.analyze(lc.load("multiples") | lc.load("co-singletons"), [0]).save(
        saved := tmp_path / "s.json"
    )
    data = json.loads(saved.read_text())
    for side in (0, 2, "1"):
        data["levels"][0]["witness"]["side"] = side
        saved.write_text(json.dumps(data))
        assert lc.replay(saved).confirmed is False


@pytest.mark.parametrize(
    ("name", "operation", "value", "expected"),
    [
        ("progressions", "add_finite", lc.INF, "nYYnnYYnn"),
        ("multiples", "remove_finite", lc.INF, "nYYnnYYn?"),
        ("evens-odds", "add_finite", lc.INF, "nYYnnYYnn"),
        ("tails", "add_finite", lc.INF, "nYYnnYYnY"),
        ("shuffle-ideals", "add_finite", 0, "YYYYYYYYY"),
        ("unions-of-columns", "add_finite", lc.INF, "n?YnnnYnn"),
        ("tails-or-negatives", "add_finite", lc.INF, "nnnnnnnnn"),
    ],
)
def test_finite_changes(name, operation, value, expected, tmp_path):
    result = lc.analyze(getattr(lc.load(name), operation)(), [0, 3])
    assert (result.nc(0), result.nc(3), answers(result)) == (value, value, expected)
    result.save(saved := tmp_path / "saved.json")
    assert lc.replay(saved).confirmed


def test_noise_passes_to_finite_additions_with_no_further_assumption():
    before = lc.analyze("unions-of-columns").notions["noisy-in-the-limit"]
    after = lc.analyze(lc.load("unions-of-columns").add_finite()).notions["noisy-in-the-limit"]
    assert after.holds and after.assumes == before.assumes


def test_a_union_that_no_special_class_includes_keeps_its_lower_bounds():
    union = lc.family("x % 2 == 0 or x <= p", parameters="p") | lc.load("multiples")
    result = lc.analyze(union.add_finite().consistent([1, 2, 6], 1), [1])
    assert result.stopped is None and result.bounds(1).upper is lc.INF


def test_intersections():
    assert lc.analyze(lc.load("rows-and-columns") & rows()).formula == "NC_n = 2n"
    empty = lc.analyze(lc.load("tails") & lc.load("evens-odds"))
    assert (empty.formula, empty.cardinality) == ("NC_n = 0", 0) and empty.pictures
