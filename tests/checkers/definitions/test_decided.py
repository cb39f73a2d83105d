"""The known answers, their proofs, and what stays unknown."""

import pytest

from limitcheck.checkers.definitions.decided import PROOF_LINES, decided
from limitcheck.spec.definitions.library import builtin_definitions
from limitcheck.spec.definitions.theorems import notions_by_definitions
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.generation import NOTIONS
from support.definitions import LIBRARY, family_class

HOLES = family_class("True", "x != p", domain="True", where="True")
TAILS = family_class("True", "x >= p", domain="True", where="True")


def answer(hypotheses, text, seconds=10):
    chosen = load_class(hypotheses) if isinstance(hypotheses, str) else hypotheses
    return decided(chosen, LIBRARY.find(text), seconds)


@pytest.mark.parametrize(
    ("hypotheses", "name", "holds"),
    [
        (HOLES, "angluin", False),
        (HOLES, "weak_angluin", True),
        (TAILS, "weak_angluin", False),
        (TAILS, "angluin_2", True),
        ("evens-odds", "angluin", True),
        ("shuffle-ideals", "angluin", True),
        ("at-most-once", "singleton_cores", False),
        ("cofinite", "euc", False),
        ("cofinite", "angluin", False),
        ("cofinite", "weak_angluin", True),
        ("tails", "singleton_cores", True),
        ("co-singletons", "singleton_cores", False),
        ("optional-columns", "euc", True),
        ("unions-of-columns", "weak_angluin", False),
        ("multiples", "antichain", False),
        (
            "rows-and-columns",
            "all(any(infinite(closure(T)) for T in finite_subsets(L) if size(T) <= 1) for L in H)",
            False,
        ),
        (
            "rows-and-columns",
            "all(any(infinite(closure(T)) for T in finite_subsets(L) if size(T) <= 2) for L in H)",
            True,
        ),
        ("tails", "all(any(L - {x} in H for x in L) for L in H)", True),
        ("tails", "all(L - {x} in H for L in H for x in L)", False),
        ("tails-with-core", "size(core(H)) == 3", True),
    ],
)
def test_a_known_answer(hypotheses, name, holds):
    assert answer(hypotheses, name).holds is holds


@pytest.mark.parametrize("holes", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_all_but_k_points_need_exactly_k_plus_one_guesses(holes):
    names = "pqr"[:holes]
    hypotheses = family_class(
        " and ".join(f"x != {p}" for p in names), where=f"-1 <= {' <= '.join(names)}"
    )
    levels = [answer(hypotheses, name).holds for name in ("angluin", "angluin_2", "angluin_3")]
    assert levels == [guesses > holes for guesses in (1, 2, 3)]


def test_a_no_names_the_member_and_a_rival_for_each_finite_set():
    assert answer(HOLES, "angluin").because[1:] == (
        "Take L = f0.",
        "Let T be any finite subset of L. So T ⊆ [−r, r], where r >= 0.",
        "Take K = f1(r + 1). Then K ⊊ L and T ⊆ K.",
    )


def test_a_yes_gives_the_tell_tale_as_a_formula():
    assert answer("tails", "angluin").because == (
        "Among the members: tail(p): x >= p, for p >= 0.",
        "Let L be any member. So L = tail(p), where p >= 0.",
        "Take T = {p}.",
        "Let K be any member such that K ⊊ L. So K = tail(p_2), where p_2 >= p + 1. Then T ⊈ K.",
    )


def test_a_variable_named_like_a_coordinate_or_parameter_is_kept_apart():
    found = answer(
        "tails", "all(infinite(closure(x)) and p in closure(p) for L in H for x in L for p in L)"
    )
    assert found.holds
    assert "tail(p_2)" in found.because[1]
    assert "closure(x) = {w ∈ X : w >= x}" in found.because[-1]


def test_a_set_that_is_not_monotone_is_not_read_as_a_box():
    """It is true, of T = {0, 2, 4, 6, 8} for one, and false of every box."""
    after = "for y in closure(x) if size(closure(x) - closure(y)) == 1"
    spread = f"all(any(y not in T {after}) for x in T)"
    text = f"any(size(T) == 5 and {spread} for T in finite_subsets(X))"
    found = answer("tails", text)
    assert found.holds is None
    assert "a larger finite set T helps one part" in found.because[0]


def test_a_subclass_settles_only_what_passes_to_the_class():
    """The first few multiples are a finite class, which has tell-tales and an infinite core."""
    for text in ("angluin", "infinite(core(H))", "all(any(K < L for K in H) for L in H)"):
        assert answer("multiples", text).holds is None
    assert answer("multiples", "any(K < L for K in H for L in H)").holds


def test_two_moduli_on_one_parameter_are_decided_residue_by_residue():
    hypotheses = family_class("x != 2 * p and x % 3 == p % 3 or x % 2 == p % 2")
    assert decided(hypotheses, LIBRARY.find("euc"), 1, explain=False).holds


def test_running_out_of_steps_is_unknown():
    assert answer("planes", "euc", seconds=1e-5).holds is None


def test_a_finite_class_is_exact_however_it_is_given():
    text = "any(size(T) == 5 and not any(T <= L for L in H) for T in finite_subsets(X))"
    assert answer(family_class("x > p", where="0 <= p <= 3"), text).holds
    assert answer(family_class("x >= 3", optional="x < 3"), text).holds is False


@pytest.mark.slow
def test_formulas_with_a_million_venn_regions_are_decided_as_formulas():
    primes = [p for p in range(2, 72) if all(p % d for d in range(2, p))]
    hypotheses = parse_class({"hypotheses": {f"m{p}": f"x % {p} == 0" for p in primes}})
    assert answer(hypotheses, "antichain").holds


def test_a_long_proof_is_cut_short_and_says_so():
    found = answer(
        parse_class({"hypotheses": {f"t{k}": f"x >= {k}" for k in range(70)}}), "angluin_3"
    )
    assert found.holds
    assert len(found.because) == PROOF_LINES + 1
    assert "too long to write out" in found.because[-1]


@pytest.mark.slow
@pytest.mark.parametrize("name", builtin_classes())
def test_each_built_in_definition_on_a_built_in_class_is_proved_or_says_why_not(name):
    hypotheses = load_class(name)
    for definition in builtin_definitions().values():
        found = decided(hypotheses, definition, 2)
        assert ("because" in found.because[0]) == (found.holds is None)
        assert "ran out" not in found.because[0]


def test_theorems_in_the_language_decide_notions():
    found = notions_by_definitions(load_class("optional-columns"), NOTIONS)
    assert {notion: holds for notion, holds, _ in found} == {
        "uniform-noise-independent": False,
        "non-uniform-noise-independent-positives": False,
        "in-the-limit": True,
    }
