"""What a search finds, and that its verdict never says more than was searched."""

from functools import reduce
from itertools import product
from operator import or_

import pytest

from limitcheck.checkers.conjectures import find, infinite, refute, slices
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.search import refute_text
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import Overdue
from limitcheck.checkers.smt.classes import SymbolicClass
from limitcheck.checkers.smt.gateway import Problem, Unknown
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError

FEW = ("tails", "co-singletons", "lemma-3.5")
BUILTIN, GENERATE = infinite.builtin(), infinite.generated


@pytest.fixture(autouse=True)
def few_infinite_classes(monkeypatch):
    few = [candidate for candidate in BUILTIN if candidate.name in FEW]
    monkeypatch.setattr(infinite, "builtin", lambda: few)
    monkeypatch.setattr(infinite, "generated", lambda seed: [])


def verdicts(conclusion):
    return [conclusion.verdict, *(scope.verdict for scope in conclusion.scopes)]


def regions(example):
    return {" ".join(r["in"]): r["size"] for r in example.classes["H"]["regions"]}


class FaultyPool:
    """Runs tasks here, last first, and gives a fault in place of the answer to some."""

    deadline = Deadline()

    def __init__(self, fault):
        self.fault = fault

    def run(self, work, tasks, each=None):
        for index, task in reversed(list(enumerate(tasks))):
            yield index, self.fault(task) or work(task)


def losing_size(size):
    return FaultyPool(lambda task: getattr(task, "count", None) == size and Stopped("killed"))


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
    tasks = (
        slices.Slices(conjecture, True, count, b, None) for b in slices.batches(conjecture, count)
    )

    def holders(masks):
        return tuple(sorted(tuple(mask >> h & 1 for mask in masks) for h in range(count)))

    found = [holders(list(way.values())) for task in tasks for way in task.memberships()]
    ways = product(range(1, 2**count), repeat=len(conjecture.classes))
    assert sorted(found) == sorted({holders(w) for w in ways if reduce(or_, w) == 2**count - 1})


def test_the_least_example_may_be_in_a_later_slice():
    example = find("size(H | G) == 2 and (n == 5 or (H == G and n == 3))").example
    assert example.integers == {"n": 3}


def test_sizes_and_integers_are_unbounded():
    example = refute("n < 1000000000000 or C(H) < 1000000*n").example
    assert (example.integers, regions(example)["h1 h2"]) == ({"n": 10**12}, str(10**18))


@pytest.mark.parametrize(
    "text",
    [
        "NC(H,n) <= NC(H,n+1)",
        "2*NC(H,n+1) <= NC(H,n) + NC(H,n+2)",
        "NC(H,n) <= n*size(H) + C(H)",
        "implies(n >= 1, NC(H,n) <= n*NC(H,1))",
    ],
)
def test_true_conjectures_are_proved_and_the_closed_form_is_assumed_past_its_proof(text):
    conclusion = refute(text, max_size=8)
    assert verdicts(conclusion) == ["proved", "proved", "tested"]
    assert "at most 8 hypotheses" in conclusion.scopes[0].text
    assert "closed form" in conclusion.assumes[0]


def test_the_closed_form_is_not_assumed_where_it_is_proved():
    assert refute("NC(H & G, n) <= NC(H, n)", max_size=3).assumes == ()


def test_an_infinite_class_can_refute_and_only_an_upper_bound_is_assumed():
    tails, infinitely = refute("NC(H,1) != 1"), refute("NC(H,n) < inf")
    assert verdicts(tails) == verdicts(infinitely) == ["refuted", "proved", "refuted"]
    assert "tails" in tails.scopes[1].text
    assert (len(tails.assumes), infinitely.assumes, tails.minimal) == (1, (), False)


def test_integers_are_unbounded_on_infinite_classes_too():
    assert find("n > 500 and slope(H) == 1").example.integers == {"n": 501}


@pytest.mark.parametrize(
    "text",
    [
        "implies(NC(H,n) < 0, C(H) == 7)",
        "implies(n > 3, implies(n < 2, C(H) == 7))",
        "C(H) >= 0 and implies(size(H) == 0, C(H) == 7)",
        "implies(H < G and G < H, C(H) == 7)",
        "NC(H, -1 - n) == 7",
        "inf - inf == 7",
    ],
)
def test_premises_that_nothing_meets_prove_nothing(text):
    assert set(verdicts(refute(text, max_size=2))) == {"unknown"}


def test_premises_that_only_infinite_classes_meet_are_tested_and_not_proved():
    conclusion = refute("implies(NC(H,1) == inf, NC(H,2) == inf)", max_size=2)
    assert verdicts(conclusion) == ["tested", "unknown", "tested"]
    assert conclusion.scopes[1].text.startswith("2 built-in")


def test_the_scope_names_what_is_left_out():
    scope = refute("NC(H,n) - NC(H,n-1) >= 0", max_size=2).scopes[0].text
    assert scope.endswith("cases that need ∞ − ∞ or a negative noise level are left out")


def test_a_condition_without_an_example():
    assert verdicts(find("NC(H,1) < C(H)", max_size=3)) == ["none", "none", "none"]


def test_a_lost_size_is_unknown_and_spoils_minimality():
    true = refute_text("C(H) >= 0", max_size=4, pool=losing_size(3))
    assert verdicts(true) == ["unknown", "proved", "unknown", "tested"]
    assert "at most 2 hypotheses" in true.scopes[0].text
    false = refute_text("C(H) == 0", max_size=3, pool=losing_size(2))
    assert (verdicts(false), false.minimal) == (["refuted", "unknown", "refuted"], False)


def test_the_order_in_which_tasks_finish_changes_nothing():
    text = "NC(H|G,n) <= NC(H,n) + NC(G,n) + 2"
    assert refute_text(text, max_size=3, pool=FaultyPool(lambda task: None)) == refute(text)


@pytest.mark.parametrize(("fault", "verdict"), [(Stopped, "unknown"), (Overdue, "proved")])
def test_an_infinite_class_without_an_answer_is_not_counted_as_holding(fault, verdict):
    def on_tails(task):
        return isinstance(task, infinite.Trial) and task.candidate.name == "tails" and fault("no")

    conclusion = refute_text("NC(H,1) != 1", max_size=2, pool=FaultyPool(on_tails))
    assert verdicts(conclusion) == [verdict, "proved", "tested", "unknown"]
    assert conclusion.scopes[1].text.startswith("2 built-in")


def test_where_z3_gives_up_the_sizes_before_are_reported(monkeypatch):
    solve = Problem.solve

    def weak(problem, *extra, **limit):
        return Unknown("hard") if "h3" in problem.name else solve(problem, *extra, **limit)

    monkeypatch.setattr(Problem, "solve", weak)
    conclusion = refute("n*C(H) <= n*NC(H,n)", max_size=4)
    assert verdicts(conclusion) == ["unknown", "proved", "unknown", "tested"]
    assert conclusion.scopes[1].text == "classes of 3 to 4 hypotheses: Z3 gave up"


def test_a_model_that_the_spec_rejects_is_an_internal_error(monkeypatch):
    monkeypatch.setattr(slices.BestLines, "realise", lambda s: SymbolicClass(s.problem, s.count))
    with pytest.raises(InternalError, match="does not replay"):
        refute("C(H) != 1000")


def test_generated_classes_follow_the_seed():
    first = GENERATE(1)
    assert len(first) == infinite.GENERATED
    assert first == GENERATE(1)


@pytest.mark.parametrize("size", [0, 13, 2.5])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(InputError):
        refute("C(H) >= 0", max_size=size)
