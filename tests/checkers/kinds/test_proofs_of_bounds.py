"""The proofs that `analyze` gives for lower bounds. Each expected text was checked by hand."""

import pytest

from limitcheck.checkers.kinds.explanations import explain
from limitcheck.checkers.kinds.families import families_explanations as explanations
from limitcheck.checkers.kinds.families.extents import limited
from limitcheck.questions.class_analysis import findings
from limitcheck.spec import INF, Math
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import region_class
from limitcheck.spec.kinds.families.family_witnesses import Blocks, Escape, Progression
from limitcheck.spec.kinds.witnesses import MinimalSubfamily

WHOLE = Blocks((), ((),))


def family(support, parameters="p", point="a, b", hypotheses=None, **more):
    entry = {"parameters": parameters, "support": support, **more}
    return parse_class({"point": point, "families": {"L": entry}, "hypotheses": hypotheses or {}})


def proof(witness, hypotheses):
    witness.certify(hypotheses, 1)
    return explain(witness, hypotheses)


def test_a_finite_class_names_the_shared_points_and_what_each_member_lacks():
    steps = proof(MinimalSubfamily(("f", "g")), region_class([("fg", 1), ("f", INF), ("g", INF)]))
    assert steps[0] == "the members f and g share exactly the point {0}."
    assert steps[1] == "f alone lacks the noisy points {x : x >= 1 and x % 2 == 0}."
    assert steps[3] == (
        "Take the shared point and n noisy points for each. Each of these members misses at most "
        "n points of that sample, so its closure at noise n lies within the shared point."
    )
    assert Math("{0}") in steps[0].parts


def test_a_steep_line_stays_short():
    names = [f"h{i}" for i in range(40)]
    hypotheses = region_class([([x for x in names if x != name], INF) for name in names])
    steps = proof(MinimalSubfamily(tuple(names)), hypotheses)
    assert len(steps) == 6 and steps[4].startswith("Each of the other 37 likewise")


def test_a_subfamily_is_cut_down_to_one_member_if_that_will_do():
    witness = Blocks((), (((0, 0),), ((5, 0),)))
    hypotheses = family("a == p or (a == 5 and p > 5)")
    assert proof(witness, hypotheses)[0] == "the members L(p=5) and L(p=0) share no point."


def test_several_members_are_named_by_their_parameters_with_what_they_share():
    hypotheses = family("(b == 0 and a >= p) or b == 1", hypotheses={"h": "b == 0 or b == 2"})
    assert proof(Blocks((), (((0, 2),), ((0, 1),))), hypotheses)[:2] == (
        "the following 2 subfamilies share no point.",
        "V_1 is L(p) for every p, whose members share {(a, b) : a >= 0 and b == 1}. Its noisy "
        "points, which every member of the others holds, are "
        "{(a, b) : a >= 0 and 0 <= b <= 2 and b != 1}.",
    )


def test_a_member_is_named_with_the_optional_points_that_it_needs():
    witness = Blocks(((0, 0),), (((1, 0),), ((2, 0),)))
    assert proof(witness, load_class("optional-columns"))[0] == (
        "the members column(p=2) with {(0, 0)} and column(p=1) with {(0, 0)} share exactly the "
        "point {(0, 0)}."
    )


def test_a_start_that_moves_is_a_formula_in_m():
    blocks = family("(a == d + 1 and b < d) or a == t", "d, t", where="d >= 1 and 0 <= t <= 1")
    assert proof(Progression((0, 1), 0), blocks) == (
        "for any m ≥ 1, take the m points (m + 1, 0), (m + 1, 1), …, (m + 1, m - 1).",
        "These members hold that sample: L(d, t) for d == m and 0 <= t <= 1.",
        "Outside the sample they share no point. So samples of every size have a finite closure "
        "at noise 0, and at every higher level.",
    )


def test_a_start_may_move_fast_and_the_members_may_share_more_than_the_sample():
    where = "d >= 1 and 0 <= t <= 1"
    blocks = family("(a == 7*d + 1 and b <= d) or a == t", "d, t", where=where)
    first, _, last = proof(Progression((0, 1), 0), blocks)
    assert "(7m + 1, 0), (7m + 1, 1), …, (7m + 1, m - 1)" in first
    assert "at most the finite set {(a, b) : a == 7*b + 1 and a == 7*m + 1}" in last


def test_the_size_takes_a_letter_that_the_class_does_not_use():
    spine = family("(a == 0 and b < m) or a == m + 1", "m")
    assert proof(Progression((0, 1), 0), spine)[:2] == (
        "for any k ≥ 1, take the k points (0, 0), (0, 1), …, (0, k - 1).",
        "These members hold that sample: L(m) for m >= k.",
    )


def test_an_escape_gives_its_indices():
    assert proof(Escape((0, 0), (1, 0), 2), load_class("gaps"))[:2] == (
        "for any m, take the first m points (t, 0) with t = 0, 1, 3, 7, …, where 2t + 1 follows t.",
        "These members miss at most one point of that sample: gap(p) for every p.",
    )


def test_finite_changes_and_blocks_are_put_in_the_users_terms():
    changed = " ".join(proof(Progression((1,), 0), load_class("cofinite")))
    assert "takes any finite change with which it holds" in changed and "radius" not in changed
    blocks = " ".join(proof(Progression((1, 0), 1), load_class("unions-of-columns")))
    assert "the member of columns that takes the blocks without the point (a0, b0)" in blocks


def test_a_proof_that_takes_too_much_work_gives_way_to_the_witness(monkeypatch):
    monkeypatch.setattr(explanations, "limited", lambda steps, work: limited(5, work))
    assert explain(WHOLE, load_class("tails")) == ("The members share only finitely many points.",)


@pytest.mark.parametrize("name", ["evens-odds", "tails-with-core"])
def test_every_verdict_comes_before_the_proofs(name):
    news = list(findings(load_class(name), [0, 1]))
    first_proof = next(index for index, each in enumerate(news) if "_proofs" in each)
    assert any("notions" in each for each in news[:first_proof])
    assert not any("notions" in each or "_analysis" in each for each in news[first_proof:])
