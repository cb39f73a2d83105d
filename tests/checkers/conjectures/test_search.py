"""What a search finds, and that its verdict never says more than was searched."""

from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import or_

import pytest

from limitcheck.checkers.conjectures import candidates, find, refute, slices
from limitcheck.checkers.conjectures.candidates import BUILT_IN, GENERATED, Candidate, ours
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.surveys import Surveyor
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.smt.gateway import Problem, Unknown
from limitcheck.checkers.smt.symbolic_classes import SymbolicClass
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import load_class

TRUE_BY_SIZE = "implies(size(H) == 3 and slope(H) == 3, C(H) == core(H))"
"""It is true, but the facts about all classes do not give it."""


def only_try(monkeypatch, *names):
    files = candidates.builtin_files()
    few = [Candidate([files[name]], BUILT_IN, name) for name in names]
    monkeypatch.setattr(candidates, "ours", lambda conjecture, seed: few)


@pytest.fixture(autouse=True)
def few_infinite_classes(monkeypatch):
    only_try(monkeypatch, "tails", "co-singletons", "lemma-3.5")


def verdicts(conclusion):
    return [conclusion.verdict, *(scope.verdict for scope in conclusion.scopes)]


def regions(example):
    return {" ".join(r["in"]): r["size"] for r in example.classes["H"]["regions"]}


@dataclass(frozen=True)
class FaultyPool(Pool):
    """Runs tasks here, last first, and gives a fault in place of the answer to some."""

    fault: object = None

    def run(self, work, tasks):
        for index, task in reversed(list(enumerate(tasks))):
            yield index, self.fault(task) or work(task)


def losing_size(size):
    return FaultyPool(fault=lambda task: getattr(task, "count", None) == size and Stopped("killed"))


def test_the_slope_can_exceed_two_and_first_does_with_three_hypotheses():
    conclusion = refute("NC(H,n) <= 2*n + C(H)")
    assert (conclusion.verdict, conclusion.minimal, conclusion.assumes) == ("refuted", True, ())
    assert regions(conclusion.example) == {"h1 h2": "inf", "h1 h3": "inf", "h2 h3": "inf"}
    assert conclusion.example.integers == {"n": 1}
    assert conclusion.example.values == {"NC(H, n)": "3", "C(H)": "0", "2 * n + C(H)": "2"}


def test_the_dimension_is_not_subadditive():
    example = refute("NC(H|G,n) <= NC(H,n) + NC(G,n)").example
    assert (regions(example), example.integers) == (
        {"h1": "inf", "h2": "inf", "h1 h2": 1},
        {"n": 0},
    )
    assert [data["members"] for data in example.classes.values()] == [["h1"], ["h2"]]


def test_classes_overlap_in_any_way():
    example = find("size(H & G) == size(G & F) == 1 and size(H & F) == 0").example
    assert [data["members"] for data in example.classes.values()] == [["h1"], ["h1", "h2"], ["h2"]]


@pytest.mark.parametrize(("text", "count"), [("H == H", 5), ("H == G", 8), ("H == G == F", 3)])
def test_the_batches_hold_every_way_to_share_hypotheses_once(text, count):
    conjecture = parse_conjecture(text)
    batches = slices.batches(conjecture, count)

    def holders(masks):
        return tuple(sorted(tuple(mask >> h & 1 for mask in masks) for h in range(count)))

    found = [holders(list(way.values())) for batch in batches for way in batch]
    ways = product(range(1, 2**count), repeat=len(conjecture.classes))
    assert sorted(found) == sorted({holders(w) for w in ways if reduce(or_, w) == 2**count - 1})


def test_ways_that_the_statement_cannot_tell_apart_are_searched_once():
    assert sum(map(len, slices.batches(parse_conjecture("C(H | G | F) == 0"), 4))) == 1
    assert sum(map(len, slices.batches(parse_conjecture("C(H | G) == C(H)"), 4))) == 4


def test_the_least_example_may_be_in_a_later_slice():
    example = find("size(H | G) == 2 and (n == 5 or (H == G and n == 3))").example
    assert example.integers == {"n": 3}


def test_sizes_and_integers_are_unbounded():
    example = refute("n < 1000000000000 or C(H) < 1000000*n").example
    assert (example.integers, regions(example)["h1 h2"]) == ({"n": 10**12}, str(10**18))


def test_a_pass_by_size_says_what_was_not_searched():
    conclusion = refute(TRUE_BY_SIZE, max_size=4)
    assert verdicts(conclusion) == ["proved", "proved", "unknown"]
    assert "at most 4 hypotheses" in conclusion.scopes[0].text
    assert (conclusion.all_classes, conclusion.assumes) == (False, ())
    assert conclusion.not_searched.startswith("classes of more than 4 hypotheses, and infinite")
    assert "not_searched='classes of more than 4" in repr(conclusion)


@pytest.mark.slow
def test_the_closed_form_is_assumed_past_its_proof():
    assert "closed form" in refute(TRUE_BY_SIZE, max_size=7).assumes[0]


def test_a_search_that_could_not_have_failed_is_no_pass(monkeypatch):
    only_try(monkeypatch, "co-singletons")
    conclusion = refute("implies(C(H) < inf and C(G) < inf, C(H|G) < inf)", max_size=2)
    assert set(verdicts(conclusion)) == {"unknown"}
    assert "they are no test" in conclusion.scopes[0].text


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("implies(uniform(H) and countable(G), in_the_limit(H | G))", "union-of-two-generatable"),
        ("finite(H & G) or H <= G or G <= H", "planes"),
        ("implies(uniform(H) and uniform(G), noisy_in_the_limit(H | G))", "tails-or-negatives"),
    ],
)
def test_a_class_is_split_into_its_families(monkeypatch, text, source):
    only_try(monkeypatch, source)
    assert refute(text, max_size=1).scopes[0].text == f"parts of {source}"
    only_try(monkeypatch)
    assert refute(text, max_size=1, classes=source).scopes[0].text.startswith(f"parts of {source}")


def test_every_way_to_share_out_three_families_is_tried():
    cases = Candidate([candidates.builtin_files()["planes"]], BUILT_IN, "").cases("HG")
    ways = {
        tuple(frozenset(f.name for f in h.families) for h in case.values()) for _, case in cases
    }
    assert len(ways) == 7 * 7


@pytest.mark.parametrize(
    "false",
    [
        "slope(H | G) != 20 or slope(G) != 10",
        "slope(H | G) != 20 or slope(G) != 1",
        "C(H | G) != 3 or C(G) != 2",
        "implies(finite(H | G), size(H | G) <= max(size(H), size(G)) + 6)",
        "finite(H) or finite(G) or size(H & G) != 1",
        "implies(in_the_limit(H, 7) and in_the_limit(G, 7), in_the_limit(H | G, 7))",
    ],
)
def test_classes_with_small_numbers_give_no_pass_to_a_statement_about_numbers(false):
    assert refute(false, max_size=1).verdict == "unknown"


def test_a_pass_on_candidates_says_how_far_it_looked(monkeypatch):
    only_try(monkeypatch, "tails", "optional-columns", "tails-or-negatives")
    conclusion = refute("implies(euc(H), noisy_in_the_limit(H))")
    assert verdicts(conclusion) == ["tested", "tested"]
    assert conclusion.scopes[0].text.startswith("4 cases from built-in classes (1 more")
    assert (conclusion.all_classes, len(conclusion.assumes)) == (False, 1)


@pytest.mark.parametrize(
    ("false", "why"),
    [
        ("implies(antichain(H), countable(H))", "uncountable, and no such H that was tried"),
        ("implies(not countable(H), not antichain(H))", "make antichain(H) true"),
        ("implies(antichain(H), in_the_limit(H))", "make antichain(H) true"),
        ("implies(antichain(H) or singleton_cores(H), in_the_limit(H))", "antichain(H) true"),
        ("(antichain(H) and countable(H)) == antichain(H)", "make antichain(H) true"),
        ("implies(finite(H), no_seven(H))", "finite, and no such H"),
        (f"({TRUE_BY_SIZE}) and (size(H | G) < 9 or size(G) != 4)", "small numbers"),
    ],
)
def test_each_way_to_fail_must_have_been_within_reach(monkeypatch, false, why):
    only_try(monkeypatch, "evens-odds", "columns", "optional-columns", "two-noisy-points")
    define = {"no_seven": "all(size(K & L) != 7 for K in H for L in H)"}
    conclusion = refute(false, define=define, max_size=3)
    assert conclusion.verdict == "unknown" and why in conclusion.scopes[-1].text


def test_a_statement_with_very_many_ways_to_fail_gets_no_pass():
    text = " or ".join([f"({TRUE_BY_SIZE} and C(H) != -{k})" for k in range(1, 7)])
    assert "too many ways" in refute(text, max_size=3).scopes[-1].text


def test_an_equivalence_with_an_undefined_side_is_no_counterexample():
    conjecture = parse_conjecture("(angluin(H) == (inf - inf == 0)) or True")
    classes = GivenClasses({"H": load_class("multiples")}, conjecture)
    assert not Evaluation(classes, {}).meets(conjecture.statement)


def test_infinite_classes_do_not_show_that_a_finite_example_is_missing():
    text = "size(H) == 4 and core(H) == 0 and C(H) == 3 and slope(H) == 3 and NC(H,1) == 5"
    assert find(text, max_size=1).verdict == "unknown"
    text = "size(H) == inf and non_uniform(H) and not non_uniform_noise_dependent(H)"
    assert find(text, max_size=1).verdict == "unknown"


def test_a_class_that_the_theorems_allow_and_no_search_finds_leaves_it_open():
    text = "uniform(H) and not non_uniform_noise_dependent(H) and core(H) == 3"
    assert find(text, max_size=1).verdict == "unknown"


def test_a_given_class_is_preferred_to_a_built_one_and_not_to_a_minimal_one():
    conclusion = refute("NC(H,n) < inf", max_size=2, classes=["tails", "gaps"])
    assert conclusion.scopes[-1].text == "gaps, which you gave"
    assert refute("C(H) == 0", classes=["tails-with-core"]).minimal


def test_a_lone_class_is_not_taken_for_a_list():
    assert refute("NC(H,n) < inf", max_size=1, classes="gaps").scopes[-1].text.startswith("gaps")
    conclusion = refute("NC(H,n) < inf", max_size=1, classes=load_class("gaps"))
    assert conclusion.scopes[-1].text == "class 1, which you gave"


@pytest.mark.parametrize("classes", [3, [None]])
def test_what_is_no_class_is_refused(classes):
    with pytest.raises(InputError, match="expected a class"):
        refute("C(H) == 0", classes=classes)


def test_a_lower_bound_on_a_given_class_assumes_nothing():
    assert refute("NC(H,1) < inf", max_size=1, classes=["gaps"]).assumes == ()
    assert len(refute("NC(H,1) != 2", max_size=1, classes=["columns"]).assumes) == 1


def test_given_classes_meet_each_other_and_generated_ones():
    text = "uniform(H) and uniform(G) and not uniform(H | G)"
    example = find(text, max_size=1, classes=["shuffle-ideals", "columns"]).example
    assert "column" in example.classes["H"]["families"]
    assert example.classes["G"]["point"] == "a, b"
    text = "NC(H,1) == 1 and NC(G,1) == 4 and NC(H | G,1) == 4"
    conclusion = find(text, max_size=1, classes=["tails-with-core", "columns", "tails"])
    assert conclusion.scopes[-1].text == "tails-with-core and tails, which you gave"


def test_the_integers_are_unbounded_on_a_given_class_too():
    example = find("n > 500 and NC(H,n) == n + 3", max_size=1, classes=["tails-with-core"]).example
    assert (example.integers, bool(example.witnesses)) == ({"n": 501}, True)


def test_an_undecided_property_is_neither_yes_nor_no(monkeypatch):
    only_try(monkeypatch, "multiples")
    for text in ("angluin(H)", "not angluin(H)", "n > 0 and not angluin(H)"):
        surveyed = Surveyor(conjecture := parse_conjecture(text), range(0)).listed(
            conjecture.statement
        )
        assert (surveyed.example, surveyed.endings) == (None, {("undecided", BUILT_IN): 1})
    either = parse_conjecture("angluin(H) or True")
    assert Surveyor(either, range(0)).listed(either.statement).example


def test_an_undecided_class_of_the_users_is_no_pass():
    assert refute("implies(euc(H), angluin(H))", classes="multiples").verdict == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        "implies(NC(H,n) < 0, C(H) == 7)",
        "implies(n > 3, implies(n < 2, C(H) == 7))",
        "C(H) >= 0 and implies(size(H) == 0, C(H) == 7)",
        "implies(H < G and G < H, C(H) == 7)",
        "NC(H, -1 - n) == 7",
        "inf - inf == 7",
        "finite(H) or NC(H, size(H)) == 17",
        "implies(not finite(H), NC(H, size(H)) == 17)",
        "not (not finite(H) and NC(H, size(H)) != 17)",
        "n == 0 or NC(H, -n) == 17",
        "C(H) < inf or C(H) - NC(H, 1) == 17",
        "finite(H) or not in_the_limit(H, size(H))",
        "n == 0 or isqrt(-n) == 17",
    ],
)
def test_premises_that_nothing_meets_prove_nothing(text):
    assert set(verdicts(refute(text, max_size=2))) == {"unknown"}


@pytest.mark.parametrize(
    ("text", "all_classes", "case"),
    [
        (
            "NC(H,n+1) - NC(H,n) < inf or n == 0",
            False,
            "NC(H, n) = ∞ is left out, since it needs ∞ − ∞",
        ),
        ("NC(H,n-1) <= NC(H,n)", True, "n = 0 is left out, since it needs the noise level -1"),
        ("finite(H) or NC(H,n-1) <= NC(H,n)", False, "the noise level -1"),
        ("NC(H, size(H)) < inf", False, "size(H) = ∞ is left out"),
        ("isqrt(n - 5) <= n", True, "the root of a negative number"),
        ("implies(in_the_limit(H, n), in_the_limit(H, n - 1))", False, "the noise level -1"),
    ],
)
def test_a_proof_names_a_case_that_it_leaves_out(text, all_classes, case):
    conclusion = refute(text, max_size=2)
    assert (conclusion.verdict, conclusion.all_classes) == ("proved", all_classes)
    assert case in conclusion.left_out and "where it is defined" in conclusion.scopes[0].text


def test_a_guard_leaves_nothing_out():
    conclusion = refute("n == 0 or NC(H, n-1) <= NC(H, n)")
    assert (conclusion.all_classes, conclusion.left_out) == (True, None)


def test_an_example_that_could_only_be_undefined_is_not_ruled_out():
    assert find("not finite(H) and NC(H, size(H)) == 17", max_size=2).verdict == "unknown"


def test_the_scope_says_that_sizes_are_no_cardinals():
    scope = refute("implies(not finite(H), size(G) <= size(H))").scopes[0].text
    assert scope.endswith("finite or not; all infinite sizes count as equal")


def test_a_lost_size_is_unknown_and_spoils_minimality():
    true = refute(TRUE_BY_SIZE, max_size=5, pool=losing_size(4))
    assert verdicts(true) == ["unknown", "proved", "unknown", "unknown"]
    assert "at most 3 hypotheses" in true.scopes[0].text
    false = refute("C(H) == 0", max_size=3, pool=losing_size(2))
    assert (verdicts(false), false.minimal) == (["refuted", "refuted", "unknown"], False)


def test_a_call_ends_at_the_current_deadline():
    with Deadline(0).applied():
        conclusion = refute("C(H) >= 0")
    assert set(verdicts(conclusion)) == {"unknown"}
    assert "time ran out" in conclusion.scopes[0].text


def test_the_order_in_which_tasks_finish_changes_nothing():
    text = "NC(H|G,n) <= NC(H,n) + NC(G,n) + 2"
    assert refute(text, max_size=3, pool=FaultyPool(fault=lambda task: None)) == refute(text)


def test_an_infinite_class_without_an_answer_is_not_counted_as_holding():
    def on_tails(task):
        return getattr(task, "source", "") == "tails" and Stopped("no")

    text = "size(H) != 3 or slope(H) != 3 or C(H) == core(H)"
    conclusion = refute(text, max_size=3, pool=FaultyPool(fault=on_tails))
    assert verdicts(conclusion) == ["unknown", "proved", "unknown", "unknown"]
    assert conclusion.scopes[1].text.startswith("2 cases from built-in")


@pytest.mark.parametrize(
    ("hard", "expected"),
    [
        (["all classes"], ["proved", "proved", "tested"]),
        (["all classes", "h3"], ["unknown", "proved", "unknown", "tested"]),
    ],
)
def test_where_z3_gives_up_only_the_sizes_before_are_claimed(monkeypatch, hard, expected):
    solve = Problem.solve

    def weak(problem, *extra, **limit):
        gives_up = any(word in problem.name for word in hard)
        return Unknown("hard") if gives_up else solve(problem, *extra, **limit)

    monkeypatch.setattr(Problem, "solve", weak)
    conclusion = refute("n*C(H) <= n*NC(H,n)", max_size=4)
    assert (verdicts(conclusion), conclusion.all_classes) == (expected, False)
    if "h3" in hard:
        assert conclusion.scopes[1].text == "classes of 3 to 4 hypotheses: Z3 gave up"


def test_a_model_that_the_spec_rejects_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(slices.FewClasses, "realise", lambda s: SymbolicClass(s.problem, s.count))
    with pytest.raises(InternalError, match="does not replay"):
        refute("C(H) != 1000")


def test_generated_classes_follow_the_seed():
    conjecture = parse_conjecture("finite(H)")
    first, again, other = (list(ours(conjecture, seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert {candidate.origin for candidate in first} == {BUILT_IN, GENERATED}


@pytest.mark.parametrize("size", [0, 13, 2.5])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(InputError):
        refute("C(H) >= 0", max_size=size)
