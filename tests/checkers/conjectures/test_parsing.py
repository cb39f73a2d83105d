"""A conjecture is read as a mathematician types it, or refused with a caret and advice."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.checkers.conjectures.language import is_linear, premises, risky_paths
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.typesetting import formula
from limitcheck.spec import InputError


def statement(text):
    return parse_conjecture(text).statement


@pytest.mark.parametrize(
    ("text", "marked", "advice"),
    [
        ("NCC(H,n) <= 2", "NCC", "did you mean 'NC'?"),
        ("nc(H,n) <= 2", "nc", "did you mean 'NC'?"),
        ("c(H) <= 2", "c", "did you mean 'C'?"),
        ("n ≥ 1 ∧ sise(H) <= 2", "sise", "did you mean 'size'?"),
        ("implys(n > 0, C(H) > 0)", "implys", "did you mean 'implies'?"),
        ("len(H) > 0", "len", "did you mean 'size'?"),
        ("NC(h,n) <= 2", "h", "did you mean 'H'?"),
        ("NC(K,n) <= 2", "K", "choose from H, G, F"),
        ("NC(H,N) <= 2", "N", "did you mean 'n'?"),
        ("NC(H,n) < infty", "infty", "did you mean 'inf'?"),
        ("NC(H) <= 2", "NC(H)", "write NC(H, n)"),
        ("NC(n,H) <= 2", "n", "expected a class"),
        ("NC(H,n) <= size", "size", "write size(H)"),
        ("NC(H,n) <= n*|H|", "|", "write size(H) for |H|"),
        ("NC_{n+1}(H) > 0", "{", "write NC(H, n + 1)"),
        ("NC(H,n) = 2", "=", "write == to compare"),
        ("NC(H,n) <= n**2", "n**2", "as a product"),
        ("implies(n >= 3, 2ⁿ <= 2*n)", "ⁿ", "powers cannot be written"),
        ("NC(H,n) <= n²", "²", "powers cannot be written"),
        ("NC(H,n) <= n2", "n2", "write n*n for a power"),
        ("implies(q == size(H), NC(H,n) <= nq + d)", "nq", "write n*q"),
        ("NC_n(H) <= 2kn", "2kn", "write k*n"),
        ("n + q <= knq", "knq", "write k*n*q"),
        ("abc == cba", "abc", "write a*b*c"),
        ("NC(H,n) <= nsize(H)", "nsize", "did you mean n*size?"),
        ("NC(H,n) <= logn", "logn", "a function of n"),
        ("n_1 <= n₁", "n_1", "read as one variable"),
        ("ℓ <= l", "l", "differ only in their font"),
        ("C(H) < ω", "ω", "write inf"),
        ("size(H) <= ℵ₀", "ℵ₀", "countable(H)"),
        ("C(H) <= π", "π", "no integer"),
        ("C(H) <= 0x10", "0x10", "decimal digits"),
        ("C(H) <= min(n, 1,000)", "000", "without commas"),
        ("NCₙ₊₁(H) > 0", "₊", "write NC(H, n + 1)"),
        ("C(H ∪ G ∩ F) > 0", "H ∪ G ∩ F", "write brackets"),
        ("in_limit(H)", "in_limit", "did you mean 'in_the_limit'?"),
        ("non-uniform(H)", "uniform(H)", "with underscores"),
        ("uncountable(H)", "uncountable", "write not countable(H)"),
        ("uniform(H) <= uniform(G)", "uniform(H)", "a statement, not a number"),
        ("uniform(H) == 1", "1", "a number, not a statement"),
        ("in_the_limit(H, 1, 2)", "in_the_limit(H, 1, 2)", "in_the_limit(H, n)"),
        ("anguin(H)", "anguin", "did you mean 'angluin'?"),
        ("angluin(H, 2)", "angluin(H, 2)", "write angluin(H)"),
        ("add_finite(H)", "add_finite(H)", "a class, not a number"),
        ("C(add_finit(H)) > 0", "add_finit(H)", "add_finite(H)"),
        ("uniform(H, 1)", "uniform(H, 1)", "write uniform(H)"),
        ("H ⊂ G", "⊂", "a proper one"),
        ("n ⊆ m", "m", "compare classes"),
        ("C(H) < inf == C(G) < inf", "C(H) < inf == C(G) < inf", "an equivalence"),
        ("NC(H,n)/2 <= n", "NC(H,n)/2", "multiply both sides"),
        ("NC(H,n) <= 1.5*n", "1.5", "only integers"),
        ("NC(H,n) <= n(n+1)", "n", "write * to multiply"),
        ("NC(H,n)", "NC(H,n)", "not a statement"),
        ("NC(H,n) <= H", "H", "a class, not a number"),
        ("(n > 0) & (n < 3)", "(n > 0) & (n < 3)", "write 'and' or 'or'"),
        ("n > 0 => C(H) > 0", "=>", "implies(a, b)"),
        ("__import__('os') > 0", "__import__", "unknown function"),
    ],
)
def test_a_mistake_is_marked_and_explained(text, marked, advice):
    with pytest.raises(InputError) as caught:
        parse_conjecture(text)
    _, typed, carets, *_ = str(caught.value).splitlines()
    assert advice in str(caught.value)
    assert typed[carets.index("^") : len(carets)] == marked


def test_variables_are_found_and_ordered():
    conjecture = parse_conjecture("NC_n(G ∪ H) ≤ 2k + NC_1(G) < ∞")
    assert (conjecture.classes, conjecture.integers) == (("H", "G"), ("k", "n"))


@pytest.mark.parametrize(
    ("text", "integers"),
    [
        ("NCₙ(ℋ) <= NC₁(ℋ)", ("n",)),
        ("NC(H, noise) <= n + level", ("level", "n", "noise")),
        ("implies(n <= n2, NC(H, n) <= NC(H, n2))", ("n", "n2")),
        ("lo <= hi", ("hi", "lo")),
        ("n" + " + n" * 400 + " >= 0", ("n",)),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_name_with_one_reading_is_a_variable(text, integers):
    assert parse_conjecture(text).integers == integers


def test_a_saved_case_declares_its_variables():
    assert parse_conjecture("nq > 0", ["nq"]).integers == ("nq",)


def test_a_long_conjecture_is_refused():
    with pytest.raises(InputError, match="over the limit"):
        parse_conjecture("n > 0 or " * 300 + "True")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("NC(H, n + 1) <= 2*n", 0),
        ("NC(H, n - 1) <= 2", 1),
        ("NC(H, 1) - C(H) <= 2 or NC(H, core(H)) <= 2", 2),
        ("isqrt(n - 1) <= 2 and in_the_limit(H, inf)", 2),
    ],
)
def test_each_part_that_may_be_undefined_is_known(text, count):
    assert len(list(risky_paths(statement(text)))) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("n >= 0", 0),
        ("implies(n > 0, implies(n > 1, n > 0))", 1),
        ("not n > 0 or n > 1", 1),
        ("implies(n > 0, n > 0) and implies(n > 1, n > 1)", 2),
    ],
)
def test_each_asserted_implication_has_a_premise(text, count):
    assert len(premises(statement(text))) == count


def test_a_size_is_a_constant_factor():
    assert is_linear(statement("n*(size(H) - 1) <= 2*C(H)"))
    assert not is_linear(statement("n*C(H) >= 0"))


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (
            "implies(C(H) < inf and C(G) < inf, C(H|G) < inf)",
            r"C(H) < \infty \wedge C(G) < \infty \Rightarrow C(H \cup G) < \infty",
        ),
        ("NC(H, n - 1) <= 2n*size(H)", r"\mathrm{NC}_{n - 1}(H) \leq 2 \cdot n \cdot |H|"),
        ("a - (b - c) != (a + b)*-2", r"a - (b - c) \neq (a + b) \cdot (-2)"),
        ("isqrt(k1) >= min(2α, k_max)", r"\lfloor\sqrt{k_{1}}\rfloor \geq \min(2\alpha , k_{max})"),
        ("(a > 0 or b > 0) and not c > 0", r"(a > 0 \vee b > 0) \wedge \neg (c > 0)"),
        ("non_uniform(H & (G | F))", r"\mathrm{non\mbox{-}uniform}(H \cap (G \cup F))"),
        ("H <= G", r"H \subseteq G"),
        (
            "euc(add_finite(H)) == in_the_limit(H, n)",
            r"\mathrm{euc}(\mathrm{add\_finite}(H)) \Leftrightarrow "
            r"\mathrm{in\mbox{-}the\mbox{-}limit}(H, n)",
        ),
    ],
)
def test_a_conjecture_is_set_from_its_tree(text, latex):
    assert formula(statement(text), text).latex == latex


_TOKENS = (
    "NC C size min isqrt implies NC_1 NC_n H G n inf 1 ( ( ) ) , | & + - * <= == and not in [ ] ."
)


@given(st.one_of(st.lists(st.sampled_from(_TOKENS.split())).map(" ".join), st.text()))
@settings(max_examples=300)
def test_any_text_is_a_conjecture_or_an_input_error(text):
    with suppress(InputError):
        assert formula(statement(text), text).latex.isascii()
