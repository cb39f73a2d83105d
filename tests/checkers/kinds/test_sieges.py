"""Generation in the limit, decided by traps and sieges."""

from copy import deepcopy

import pytest
from hypothesis import given, settings

from limitcheck.checkers.kinds import Analysis
from limitcheck.checkers.kinds.deciding import all_notions, growing_facts
from limitcheck.checkers.kinds.families.approaches import limits_of
from limitcheck.checkers.kinds.families.families_notions import RULES
from limitcheck.checkers.kinds.families.sieges import find_trap, siege_facts
from limitcheck.checkers.kinds.implications import known_noise
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.spec import INF
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.logic.solving import singleton, vectors
from limitcheck.spec.sets.presburger import PresburgerSet
from limitcheck.strategies import family_classes, uncountable_classes


def family(support, optional=None, parameters=""):
    return {"parameters": parameters, "support": support, "optional": optional}


def grid(**families):
    return parse_class({"point": "a, b", "families": families})


def integers(**families):
    return parse_class({"domain": "True", "families": families})


def answers(hypotheses):
    """A.3, the first failing level, and 2.7, from the shape of the class alone."""
    *_, facts = growing_facts(hypotheses, Analysis.unknown(()))
    notions, first_failing = all_notions(facts), known_noise(facts).first_failing
    return notions["in-the-limit"].holds, first_failing, notions["noisy-in-the-limit"].holds


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("spine-and-ribs", (False, 0, False)),
        ("two-noisy-points", (True, 2, False)),
        ("tails-or-negatives", (True, INF, False)),
        ("union-of-two-generatable", (False, 0, False)),
        ("negatives-or-positives", (True, INF, True)),
        ("ascending-columns", (True, INF, False)),
        ("evens-odds", (True, INF, True)),
    ],
)
def test_the_separating_classes(name, expected):
    assert answers(load_class(name)) == expected


@pytest.mark.parametrize("last", [0, 2, 3, 99])
def test_the_first_failing_level_is_the_cost_of_the_cheapest_trap(last):
    hypotheses = integers(
        tail=family(f"0 <= x <= {last} or x >= j", "True", "j"),
        negatives=family("x < 0", f"x > {last}"),
    )
    assert answers(hypotheses) == (True, last + 1, False)


def test_the_cheapest_host_need_not_be_the_first():
    hypotheses = integers(
        tail=family("0 <= x <= 8 or x >= j", "True", "j"),
        negatives=family("x < 0", "x > 8 or x <= p and x <= 5", "p"),
    )
    assert (find_trap(hypotheses).trap.values, answers(hypotheses)[1]) == ((5,), 3)


def test_decoys_may_have_to_keep_to_a_residue_and_a_slope():
    ribs = family("a == j + 1 and b >= k", "a < j and k == 2*j and j % 3 == 1", "j, k")
    trap = find_trap(grid(spine=family("a == 0", "True"), rib=ribs))
    assert (trap.trap.start, trap.trap.step, trap.noise) == ((1, 2), (3, 6), 0)


def test_finite_removals_give_decoys_and_a_union_keeps_its_trap():
    cofinite = {"parameters": "j", "support": "-j <= x <= -1 or x > 0", "remove_finite": "x > 0"}
    first, second = integers(negatives=family("x < 0", "True")), integers(cofinite=cofinite)
    assert answers(first) == answers(second) == (True, INF, True)
    assert answers(first | second) == (False, 0, False)


def test_unions_of_blocks_get_no_trap_from_the_intervals_around_them():
    """With any of its points optional, the class of all columns has a trap."""
    assert find_trap(grid(column=family("a == p", "True", "p"))).noise == 0
    assert find_trap(load_class("unions-of-columns")) is None
    assert answers(load_class("unions-of-columns"))[0] is not False


WIDE = family("a <= 1", "True")


def test_an_open_siege_is_harmless_if_the_decoys_can_be_played_inside_the_bait():
    hypotheses = grid(wide=WIDE, rib=family("a == 1 and b >= k or a == k + 2", "True", "k"))
    decision = dict(siege_facts(hypotheses))["noisy-in-the-limit"]
    assert find_trap(hypotheses) is None
    assert decision.holds and "aims at only a part" in decision.because[0]


def test_a_failure_that_needs_one_trap_inside_another_stays_unknown():
    hypotheses = grid(
        wide=WIDE,
        rib=family("a == 1 and b >= j or a == k + 2", "True", "k, j"),
        inner=family("a == 0 or a == k + 2", "a <= k + 2", "k"),
    )
    assert answers(hypotheses) == (None, None, None)


def test_a_search_that_is_cut_short_decides_nothing_and_is_repeated_later():
    hypotheses = integers(tail=family("x >= j + 17", None, "j"), rest=family("x < 0", "True"))
    with Deadline(0).applied():
        assert answers(hypotheses)[1:] == (None, None)
    assert answers(hypotheses) == (True, INF, False)


def test_the_decision_holds_the_trap():
    hypotheses = load_class("spine-and-ribs")
    *_, facts = growing_facts(hypotheses, Analysis.unknown(()))
    decision = all_notions(facts)["noisy-in-the-limit"]
    assert decision.trap.certify(hypotheses).noise == 0


@settings(max_examples=15)
@given(family_classes(max_families=1))
def test_a_limit_is_what_far_members_look_like_near_the_origin(hypotheses):
    decoys = hypotheses.families[-1]
    near = hypotheses.universe.of(hypotheses.universe.first(20))
    for limit in limits_of(decoys):
        start, direction = next(vectors(decoys.allowed)), next(vectors(limit.cone))
        far = tuple(a + 1001 * limit.period * v for a, v in zip(start, direction, strict=True))
        for eventual, actual in zip(
            (limit.required, limit.possible), decoys.extremes(far), strict=True
        ):
            assert (PresburgerSet(singleton(start).apply(eventual)) & near).equals(actual & near)


@settings(max_examples=20)
@given(uncountable_classes(max_families=2, max_modulus=2))
def test_no_siege_contradicts_another_rule(hypotheses):
    assert not hypotheses.is_countable()
    known_noise([fact for _, rule in RULES for fact in rule(hypotheses)])


@pytest.mark.slow
@settings(max_examples=25)
@given(uncountable_classes(max_coordinates=1, max_families=2))
def test_level_one_is_the_noiseless_game_with_one_more_optional_point(hypotheses):
    data = deepcopy(class_data(hypotheses))
    for entry in data["families"].values():
        names = [name for name in entry.get("parameters", "").split(", ") if name]
        entry["where"] = entry.get("where") or " and ".join([*(f"{p} >= 0" for p in names), "True"])
        entry["parameters"] = ", ".join([*names, "extra"])
        entry["optional"] = f"x == extra or ({entry.get('optional') or False})"
    first_failing, with_extra = answers(hypotheses)[1], answers(parse_class(data))[0]
    if first_failing is not None and with_extra is not None:
        assert with_extra == (first_failing > 1)


@pytest.mark.parametrize("seconds", [1e18, 1e308])
def test_the_search_can_be_given_any_amount_of_time(seconds):
    with Deadline(seconds).applied():
        assert find_trap(load_class("tails-or-negatives")).noise is INF
