from dataclasses import replace
from functools import cache

import networkx as nx
import pytest
from hypothesis import given, settings

from limitcheck.checkers import analyze
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.deciding import decide_notions
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.engines import snapshots
from limitcheck.checkers.kinds.families import families_notions as family_notions
from limitcheck.checkers.kinds.families import sieges
from limitcheck.checkers.kinds.families.extents import OutOfSteps
from limitcheck.checkers.kinds.implications import consequences, known_noise
from limitcheck.checkers.kinds.notion_laws import ARROWS
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import NOTIONS, Bounds
from limitcheck.strategies import finite_classes
from limitcheck.strategies.drawn_families import family_classes
from support.errors import refusal

NOTHING = Analysis({0: Bounds(), 1: Bounds()}, {})


def grid(**families):
    return {"point": "a, b", "families": families}


def family(support, optional=None, parameters="p"):
    return {"parameters": parameters, "support": support, "optional": optional}


MINE = {
    "odds or any superset of the evens": {
        "hypotheses": {"odds": "x % 2 == 1"},
        "families": {"evens": family("x % 2 == 0", "True", "")},
    },
    "a column and anything": grid(column=family("a == p", "True")),
    "columns or any superset of a row": grid(
        column=family("a == p"), row=family("b == 0", "True", "")
    ),
    "three that confuse only together": grid(
        f={**family("a < 3 and a != p", "a == 3"), "where": "0 <= p < 3"}
    ),
    "half columns with a start": grid(
        column=family("a == p and b % 2 == 0 or a == 0 and b <= p", "a == p and p > 0")
    ),
    "tails with anything else": grid(tail=family("a == 0 and b >= p", "True")),
    "a steep wedge": grid(wedge=family("a >= p and 2*a + p <= b <= 3*a - p")),
    "a billion residues": {
        "families": {"f": {**family("x % 2 == p % 2 or x == p"), "where": "0 <= p < 1000000000"}}
    },
}


def answers(decisions):
    """In the order A.1, A.2, A.3, 2.4, 2.5, 2.6, 2.7, C.1, D.1."""
    assert list(decisions) == list(NOTIONS)
    assert all(decision.because for decision in decisions.values())
    return "".join({True: "Y", False: "n", None: "?"}[d.holds] for d in decisions.values())


def agree(partial, final):
    return all(early in ("?", late) for early, late in zip(partial, final, strict=True))


@cache
def history(name):
    hypotheses = parse_class(MINE[name]) if name in MINE else load_class(name)
    analyses = [NOTHING, *snapshots(hypotheses, ())]
    return [decide_notions(hypotheses, analysis) for analysis in analyses]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("shuffle-ideals", "YYYYYYYYY"),
        ("evens-odds", "YYYnYYYnn"),
        ("tails", "YYYnYYYYY"),
        ("columns", "YYYnYYYnn"),
        ("optional-columns", "YYYnYYYnn"),
        ("lemma-3.5", "YYYnnYYnY"),
        ("gaps", "YYYnnYYnY"),
        ("co-singletons", "nYYnnYYnY"),
        ("odds or any superset of the evens", "nnYnnnYnn"),
        ("three that confuse only together", "nnYnnnYnn"),
        ("columns or any superset of a row", "nnYnnnnnn"),
        ("a column and anything", "nnnnnnnnn"),
        ("half columns with a start", "nYYnnYYnn"),
        ("tails with anything else", "nYYnnYYnY"),
    ],
)
def test_each_snapshot_agrees_with_the_known_answers(name, expected):
    *early, last = map(answers, history(name))
    assert last == expected
    assert all(agree(partial, last) for partial in early)


@pytest.mark.parametrize(
    ("name", "expected"), [("a steep wedge", "?YYn?YY?Y"), ("a billion residues", "YYYnYYYnn")]
)
def test_the_shape_of_a_class_decides_much_without_nc(name, expected):
    assert answers(decide_notions(parse_class(MINE[name]), NOTHING)) == expected


@pytest.mark.parametrize(
    ("name", "notion", "reason", "assumes"),
    [
        ("tails", "uniform-noise-independent-positives", "NC_n = n, so", True),
        ("tails", "noisy-in-the-limit", "Corollary 3.7", False),
        (
            "columns",
            "non-uniform-noise-independent-positives",
            "column(p=0) and column(p=1)",
            False,
        ),
        ("lemma-3.5", "uniform-noise-dependent", "NC_1 = ∞ (Theorem 3.3)", False),
        ("odds or any superset of the evens", "noisy-in-the-limit", "3.10", False),
        ("columns or any superset of a row", "in-the-limit", "no open siege", True),
        ("columns or any superset of a row", "noisy-in-the-limit", "the host row", False),
        ("half columns with a start", "non-uniform-noise-dependent", "Lemma 3.6", False),
    ],
)
def test_reasons_name_the_theorem_and_what_it_assumes(name, notion, reason, assumes):
    decision = history(name)[-1][notion]
    assert reason in decision.because[0]
    assert bool(decision.assumes) == assumes


@pytest.mark.parametrize("name", ["optional-columns", "a column and anything"])
def test_corollary_3_7_is_never_cited_for_an_uncountable_class(name):
    assert "Corollary 3.7" not in str(history(name))


def test_a_bound_on_nc_1_alone_decides_theorem_3_3():
    analysis = Analysis({0: Bounds(), 1: Bounds(1, 5, assumes=("a bound",))}, {})
    decision = decide_notions(load_class("tails"), analysis)["uniform-noise-dependent"]
    assert (decision.holds, decision.assumes) == (True, ("a bound",))
    assert "NC_1 ≤ 5" in decision.because[0] and "Li and Zhang" in decision.because[0]


@given(finite_classes())
def test_the_core_decides_a_finite_class_with_or_without_lines(hypotheses):
    expected = "YYYnYYYnn" if hypotheses.core().is_finite() else "YYYYYYYYY"
    analysis = analyze(hypotheses)
    for known in (analysis, Analysis(analysis.levels, {})):
        assert answers(decide_notions(hypotheses, known)) == expected
    assert answers(decide_notions(hypotheses, NOTHING)) == expected


def test_the_z3_engine_gives_the_same_answers():
    hypotheses = load_class("evens-odds")
    assert answers(decide_notions(hypotheses, analyze(hypotheses, engine="z3"))) == "YYYnYYYnn"


@settings(max_examples=settings.default.max_examples // 2)
@given(family_classes())
def test_no_two_rules_contradict_each_other(hypotheses):
    facts = [fact for _, rule in family_notions.RULES for fact in rule(hypotheses)]
    assert "uniform-noise-independent" in consequences(facts)


def test_a_rule_that_runs_out_of_steps_decides_nothing(monkeypatch):
    def cut_short(steps, work):
        raise OutOfSteps

    for module in (family_notions, sieges):
        monkeypatch.setattr(module, "limited", cut_short)
    hypotheses = parse_class(grid(column=family("a == p + 7 and b % 2 == 0", "a == p + 7")))
    assert answers(decide_notions(hypotheses, NOTHING)) == "?" * 9


def test_success_passes_down_and_failure_up():
    graph = nx.DiGraph((*arrow.premises, arrow.conclusion) for arrow in ARROWS)
    assert nx.is_directed_acyclic_graph(graph) and set(graph) == set(NOTIONS)
    for notion in NOTIONS:
        for answer, arrows in ((YES, graph), (NO, graph.reverse())):
            steps = {key: len(d.because) - 1 for key, d in consequences([(notion, answer)]).items()}
            assert steps == nx.single_source_shortest_path_length(arrows, notion)
    down = consequences([("non-uniform", Decision(True, ("Given.",)))])
    assert set(down) == {"non-uniform", "in-the-limit", "noisy-in-the-limit"}
    assert down["noisy-in-the-limit"].because == (
        "Given.",
        "The notion non-uniform implies noisy-in-the-limit: Theorem 3.9.",
    )
    assert set(consequences([("in-the-limit", Decision(False, ("Given.",)))])) == set(NOTIONS)


def test_a_contradiction_gives_no_verdict():
    hypotheses = load_class("evens-odds")
    wrong = replace(NOTHING, levels={0: Bounds(), 1: Bounds(INF, INF)})
    assert "both ways" in refusal(decide_notions, hypotheses, wrong, error=InternalError)


YES, NO = Decision(True, ("Yes.",)), Decision(False, ("No.",))


@pytest.mark.parametrize(
    ("facts", "first_failing", "last_reason"),
    [
        ([], None, "No theorem decided the levels from 0 on."),
        ([("in-the-limit", NO)], 0, "Level 0 is the notion in-the-limit, which fails."),
        ([("noisy-in-the-limit", NO)], None, "No theorem decided the levels from 0 on."),
        ([("in-the-limit", YES)], None, "No theorem decided the levels from 1 on."),
        ([("in-the-limit", YES), (1, NO), (4, NO)], 1, "No."),
        ([(1, YES), (5, NO)], None, "No theorem decided the levels from 2 to 4."),
        ([(1, YES), (4, YES), (5, NO)], 5, "No."),
        ([(INF, YES), ("noisy-in-the-limit", NO)], INF, "Yes."),
        (
            [("uniform", YES)],
            INF,
            "The class is noisy-in-the-limit, and that generator serves at every level.",
        ),
    ],
)
def test_a_first_failing_level_needs_both_sides(facts, first_failing, last_reason):
    known = known_noise(facts)
    assert (known.first_failing, known.because[-1]) == (first_failing, last_reason)


def test_a_known_level_inherits_assumptions_and_contradictions():
    assert known_noise([("uniform", replace(YES, assumes=("a bound",)))]).assumes == ("a bound",)
    assert "both ways" in refusal(known_noise, [("uniform", YES), (3, NO)], error=InternalError)
