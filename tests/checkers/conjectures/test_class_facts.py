"""The facts about all classes are true of real ones, and each model of them is a real class."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from limitcheck.checkers import class_grammar as grammar
from limitcheck.checkers.conjectures import find, refute, trials
from limitcheck.checkers.conjectures.blueprints import Blueprint
from limitcheck.checkers.conjectures.built import built_analysis
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.given import GivenClasses, bounds_at
from limitcheck.checkers.conjectures.language import PREDICATES
from limitcheck.checkers.conjectures.overlaps import are_disjoint, is_subclass
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.theory import Question, rule_on
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.questions.conjecture_search import SavedConjecture
from limitcheck.spec import INF
from limitcheck.spec.formats import parse_class
from limitcheck.spec.generation import NOTIONS, is_witness
from support.conjectures import cross_check


@pytest.mark.parametrize(
    "text",
    [
        "implies(n <= m, NC(H,n) <= NC(H,m))",
        "2*NC(H,n+1) <= NC(H,n) + NC(H,n+2)",
        "NC(H,n+m) <= NC(H,n) + NC(H,m)",
        "implies(n >= 1, NC(H,n) <= n*NC(H,1))",
        "implies(n >= 2, NC(H,n-1) >= isqrt(NC(H,n)))",
        "NC(H,n) <= n*size(H) + C(H)",
        "implies(NC(H,1) == inf, NC(H,2) == inf)",
        "implies(H <= G, NC(H,n) <= NC(G,n))",
        "NC(H & G, n) <= NC(H | F, n)",
    ],
)
def test_a_true_conjecture_is_proved_for_every_class(text):
    conclusion = refute(text)
    assert (conclusion.verdict, conclusion.all_classes) == ("proved", True)
    assert "theorem on lines" in conclusion.assumes[0]


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("implies(uniform(H), noisy_in_the_limit(H))", ["one threshold", "Theorem 3.9"]),
        ("implies(countable(H), non_uniform(H))", ["Corollary 3.7", "without noise"]),
        ("implies(in_the_limit(H | G), in_the_limit(H))", ["every subclass"]),
        ("implies(uniform(H) and uniform(G), in_the_limit(H | G))", ["Theorem B.4"]),
        ("size(H | G) + size(H & G) == size(H) + size(G)", []),
    ],
)
def test_a_proof_cites_the_theorems_that_it_needs_and_no_other(text, cited):
    conclusion = refute(text)
    assert (conclusion.all_classes, conclusion.assumes) == (True, ())
    assert all(words in theorem for words, theorem in zip(cited, conclusion.theorems, strict=True))


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("NC(H,1) < inf and NC(H,n) > 20*n + C(H)", {"core": 0, "lines": [[0, 21]], "size": 21}),
        ("C(H) == 5 and NC(H,1) == 6", {"core": 5, "lines": [[5, 1]], "size": "countable"}),
        ("slope(H) == 1000000000", {"core": 0, "lines": [[0, 10**9]], "size": 10**9}),
        (
            "C(H) == 20 and NC(H,1) == 21 and NC(H,2) == 23 and NC(H,3) == 26 and slope(H) == 3",
            {"core": 17, "lines": [[20, 1], [17, 3]], "size": "countable"},
        ),
        ("size(H) == 9 and core(H) < inf", {"core": 0, "lines": [[0, 2]], "size": 9}),
        ("size(H) == 9 and core(H) == inf", {"core": "inf", "size": 9}),
        ("core(H) == 2 and C(H) == inf", {"core": 2, "lines": [["inf", 1]], "size": "countable"}),
        (
            "uniform(H) and not uniform_noise_dependent(H) and not countable(H)",
            {"core": 0, "lines": [[0, "inf"]], "size": "uncountable"},
        ),
    ],
)
def test_a_class_is_built_however_large_and_its_file_replays(text, plan):
    conclusion = find(text, max_size=2)
    assert (conclusion.example.built, conclusion.minimal) == ({"H": plan}, False)
    assert SavedConjecture.of(conclusion).judge().outcome == "holds"


@pytest.mark.parametrize(
    "notions",
    [
        "noisy_in_the_limit(H) and not non_uniform(H)",
        "in_the_limit(H) and not noisy_in_the_limit(H)",
        "not in_the_limit(H)",
        "non_uniform_noise_independent_positives(H) and slope(H) == 3",
    ],
)
def test_a_class_with_any_core_is_built_to_separate_notions(notions):
    conclusion = find(f"core(H) == 7 and {notions}", max_size=1)
    assert conclusion.example.built["H"]["core"] == 7
    assert SavedConjecture.of(conclusion).judge().outcome == "holds"


def test_unrelated_variables_are_built_apart_and_related_ones_alike():
    apart = find("slope(H) == 20 and slope(G) == 1", max_size=1).example.built
    assert [plan["lines"] for plan in apart.values()] == [[[0, 20]], [[0, 1]]]
    alike = find("slope(H | G) == 20 and H <= G", max_size=1)
    assert alike.example.classes["H"] == alike.example.classes["G"]
    assert SavedConjecture.of(alike).judge().outcome == "holds"


def plans():
    shapes = [[(2, 1)], [(2, 2)], [(4, 1), (2, 2)], [(3, 2), (1, 3)], [(2, INF)], [(INF, 1)]]
    for lines, core, size, tail in product(
        shapes, (0, 1), (6, "countable", "uncountable"), (False, True)
    ):
        if size != 6 or not (tail or any(r in (1, INF) for _, r in lines)):
            yield Blueprint(core=core, lines=lines, size=size, shared_tail=tail)


@pytest.mark.slow
def test_a_built_class_has_what_its_blueprint_says_and_no_other_line(thorough):
    for plan in list(plans())[:: 1 if thorough else 7]:
        hypotheses = parse_class(plan.class_file())
        planned, found = built_analysis(plan, hypotheses), analyze(hypotheses)
        assert (hypotheses.core().size(), hypotheses.cardinality()) == (plan.core, plan.size)
        for noise in range(5):
            bounds, other = bounds_at(planned, noise), bounds_at(found, noise)
            assert bounds.lower == other.lower, plan
            if bounds.lower not in (0, INF):
                sample = bounds.witness.sample(hypotheses, noise, bounds.lower)
                assert len(sample) == bounds.lower
                assert is_witness(hypotheses, sample, noise)


def facts_about(classes):
    """A statement that says all that is known of these classes."""
    given = GivenClasses(classes, lambda label, whole: analyze(whole))
    evaluation, facts = Evaluation(given, {}), []
    for of in ["H", "G", "H | G"]:
        for term in ["C({})", "NC({}, 1)", "NC({}, 3)", "slope({})", "core({})", "size({})"]:
            measure, _ = parse_conjecture(f"{term.format(of)} == 0").statement.operands
            facts.append(f"{term.format(of)} == {evaluation.value(measure)}")
        for name in PREDICATES:
            asked = parse_conjecture(f"{name}({of})").statement
            if (holds := given.has(asked.name, asked.of).holds) is not None:
                facts.append(f"{'' if holds else 'not '}{asked.text}")
    return parse_conjecture(" and ".join(facts))


@pytest.mark.slow
def test_the_facts_allow_every_generated_pair(thorough):
    for candidate in trials.generated(2, 0)[: -trials.DRAWN : 1 if thorough else 13]:
        known = facts_about(dict(zip("HG", map(parse_class, candidate.pieces), strict=True)))
        ruling = rule_on(Question(known, known.statement, 600))
        assert (ruling.impossible, ruling.small_may) == (False, True), candidate


@pytest.mark.slow
def test_no_generated_proof_is_contradicted(thorough):
    random = Random(0)
    outcomes = Counter(cross_check(random, 3, 2) for _ in range(300 if thorough else 30))
    assert min(outcomes["proved"], outcomes["built"]) >= 3


@pytest.mark.slow
@pytest.mark.parametrize("notion", [name.replace("-", "_") for name in NOTIONS])
def test_no_notion_is_closed_under_union(notion):
    conclusion = refute(f"implies({notion}(H) and {notion}(G), {notion}(H | G))", max_size=2)
    assert list(conclusion.example.values.values()) == ["true", "true", "false"]
    assert SavedConjecture.of(conclusion).judge().outcome == "holds"


def test_every_class_of_the_grammar_is_valid():
    assert len(list(map(parse_class, grammar.simple() + grammar.compound()))) == 66


def family(support, optional=None, where="p >= 0"):
    entry = {"parameters": "p", "where": where, "support": support, "optional": optional}
    return parse_class({"families": {"f": entry}})


@pytest.mark.parametrize(
    ("small", "large", "within", "disjoint"),
    [
        (family("x >= 2*p"), family("x >= p"), True, False),
        (family("x >= p"), family("x >= 2*p"), False, False),
        (family("x >= 2*p + 1"), family("x >= 2*p"), False, True),
        (family("x != p"), family("x >= p", "True"), True, False),
        (family("x % 2 == 0", "x == 1"), family("x % 2 == 0 or x == p"), None, False),
        (parse_class({"hypotheses": {"f": "x > 3"}}), family("x >= p"), True, False),
    ],
)
def test_inclusion_between_families(small, large, within, disjoint):
    assert (is_subclass(small, large), are_disjoint(small, large)) == (within, disjoint)
