"""The facts about all classes are true of real ones, and each model of them is a real class."""

from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from limitcheck.checkers import class_grammar as grammar
from limitcheck.checkers.conjectures import find, refute
from limitcheck.checkers.conjectures.blueprints import Blueprint
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.evidence import built_analysis
from limitcheck.checkers.conjectures.given import GivenClasses
from limitcheck.checkers.conjectures.language import PREDICATES
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.symbolic import Inquiry
from limitcheck.checkers.conjectures.theory import is_impossible
from limitcheck.checkers.kinds.engines import analyze
from limitcheck.spec import INF
from limitcheck.spec.formats import parse_class
from limitcheck.spec.generation import Unsettled, is_witness
from support.conjectures import check_union, cross_check, replayed, saved_case, union_statements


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
        ("implies(in_the_limit(H) and finite(G), in_the_limit(H | G))", ["one-more-member"]),
        ("noisy_in_the_limit(H) == in_the_limit(add_finite(H))", ["noisy/optional-noise/lean"]),
        ("implies(in_the_limit(H, n + 1), in_the_limit(H & G, n))", ["lower levels"]),
        ("add_finite(H | G) == add_finite(H) | add_finite(G)", ["member by member"]),
        ("not uniform(remove_finite(H))", ["its own closure", "Theorem B.2"]),
        ("implies(angluin(H | G), angluin(H))", ["passes to subclasses"]),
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
    assert replayed(saved_case(conclusion)).outcome == "holds"


@pytest.mark.parametrize(
    "notions",
    [
        "noisy_in_the_limit(H) and not non_uniform(H)",
        "in_the_limit(H) and not noisy_in_the_limit(H)",
        "not in_the_limit(H)",
        "non_uniform_noise_independent_positives(H) and slope(H) == 3",
        "in_the_limit(H, 4) and not in_the_limit(H, 5)",
        "uniform(H) and not uniform(add_finite(H))",
    ],
)
def test_a_class_with_any_core_is_built_to_separate_notions(notions):
    conclusion = find(f"core(H) == 7 and {notions}", max_size=1)
    assert conclusion.example.built["H"]["core"] == 7
    assert replayed(saved_case(conclusion)).outcome == "holds"


def test_unrelated_variables_are_built_apart_and_related_ones_alike():
    apart = find("slope(H) == 20 and slope(G) == 1", max_size=1).example.built
    assert [plan["lines"] for plan in apart.values()] == [[[0, 20]], [[0, 1]]]
    alike = find("slope(H | G) == 20 and H <= G", max_size=1)
    assert alike.example.classes["H"] == alike.example.classes["G"]
    assert replayed(saved_case(alike)).outcome == "holds"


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
            bounds, other = planned.at(noise), found.at(noise)
            assert bounds.lower == other.lower, plan
            if bounds.lower not in (0, INF):
                sample = bounds.witness.sample(hypotheses, noise, bounds.lower)
                assert len(sample) == bounds.lower
                assert is_witness(hypotheses, sample, noise)


def facts_about(classes, terms):
    """A statement that says all that `analyze` knows of these terms."""
    evaluation, facts = Evaluation(GivenClasses(classes, parse_conjecture("True")), {}), []
    for of in terms:
        for term in ["C({})", "NC({}, 1)", "NC({}, 3)", "slope({})", "core({})", "size({})"]:
            measure, _ = parse_conjecture(f"{term.format(of)} == 0").statement.operands
            with suppress(Unsettled):
                facts.append(f"{term.format(of)} == {evaluation.value(measure).exact()}")
        for text in [*(f"{name}({of})" for name in PREDICATES), f"in_the_limit({of}, 1)"]:
            with suppress(Unsettled):
                holds = evaluation.truth(parse_conjecture(text).statement)
                facts.append(f"{'' if holds else 'not '}{text}")
    return parse_conjecture(" and ".join(facts))


@pytest.mark.slow
@pytest.mark.parametrize(
    "terms",
    [["H", "G", "H | G"], ["H | G", "add_finite(H | G)"], ["H | G", "remove_finite(H | G)"]],
)
def test_the_facts_allow_all_that_analyze_finds_of_generated_classes(terms, thorough):
    random = Random(str(terms))
    for _ in range(100 if thorough else 8):
        files = random.sample(grammar.simple() + grammar.compound(), 2)
        known = facts_about(dict(zip("HG", map(parse_class, files), strict=True)), terms)
        assert not is_impossible(Inquiry(known, known.statement, 600)), files


@pytest.mark.slow
def test_no_generated_proof_is_contradicted(thorough):
    random = Random(0)
    outcomes = Counter(cross_check(random, 3, 2) for _ in range(300 if thorough else 30))
    assert min(outcomes["proved"], outcomes["built"]) >= 3


@pytest.mark.parametrize(("text", "true"), union_statements()[3::59])
def test_a_statement_about_unions_is_settled(text, true):
    assert check_union(text) == ("proved" if true else "refuted")


def test_the_table_of_unions_is_whole():
    assert len(dict(union_statements())) == 594


@pytest.mark.slow
def test_an_implication_between_definitions_is_proved_or_refuted():
    define = {
        "pinned": "all(any(all(K == L for K in H if T <= K) for T in finite_subsets(L)) for L in H)"
    }
    assert refute("implies(pinned(H), angluin(H))", define=define).all_classes
    assert refute("implies(uniform(H), euc(H & G) or size(H & G) == 0)").all_classes
    conclusion = refute("implies(weak_angluin(H), angluin(H))")
    assert replayed(saved_case(conclusion)).outcome == "holds"


def test_an_argument_that_lean_does_not_check_is_listed_as_assumed():
    conclusion = refute("implies(in_the_limit(H, n) and finite(G), in_the_limit(H | G, n))")
    assert conclusion.all_classes and "Lean does not check" in conclusion.assumes[0]
