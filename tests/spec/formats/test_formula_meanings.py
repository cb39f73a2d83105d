"""Which points a formula holds for, and which part of a wrong one gets the blame."""

import pytest

from limitcheck.spec import InputError
from limitcheck.spec.logic.reading import NotLinear, parse_formula, parse_variables
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.logic.syntax import Expression
from limitcheck.spec.sets.presburger import PresburgerSet


def holds_for(text, variables=("x",)):
    return PresburgerSet(solutions(parse_formula(text, variables), variables))


def refusal(text):
    """The cause, the excerpt and the carets."""
    with pytest.raises(InputError) as caught:
        parse_formula(text, ["x", "y"])
    return str(caught.value).split("\n    ")


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("True", [-3, -2, -1, 0, 1, 2, 3]),
        ("FALSE", []),
        ("-1 < x <= 2", [0, 1, 2]),
        ("x > 2 or x == -1", [-1, 3]),
        ("not x >= -1", [-3, -2]),
        ("x in {1, 1 + 2}", [1, 3]),
        ("x not in {-1, 0, 1}", [-3, -2, 2, 3]),
        ("implies(x > -3, x == 1)", [-3, 1]),
        ("exists(k, x == 3*k)", [-3, 0, 3]),
        ("forall(k, x != k*3)", [-2, -1, 1, 2]),
        ("(x, 1) == (2, x - 1)", [2]),
        ("(x, x % 2) != (x, 1)", [-2, 0, 2]),
        ("-x == +2", [-2]),
        ("x + x - 1 == 3", [2]),
        ("x == 7 - 2*3", [1]),
        ("x % 3 == 1", [-2, 1]),
        ("x // 2 == -1", [-2, -1]),
        ("x % 3 != 0", [-2, -1, 1, 2]),
        ("x % 3 != 1", [-3, -1, 0, 2, 3]),
        ("x % 3 != 3 and x % 3 != -1", [-3, -2, -1, 0, 1, 2, 3]),
        ("x == -7 % 3 or x == -7 // 3", [-3, 2]),
        ("x == 2**3 - 5 or x == 9**0", [1, 3]),
        ("x // 1 == x % 10**9", [0, 1, 2, 3]),
        ("x == 1**400", [1]),
        (f"2 < x < {'9' * 100}", [3]),
        ("x ≥ −1 ∧ x ≠ 0 ∧ ¬x ⩾ 2", [-1, 1]),
        ("¬x ≤ 2 || x ∈ {0}", [0, 3]),
        ("x mod 2 == 1 AND x > 0", [1, 3]),
        ("x == (7MOD 4) or x == (5mod(3))", [2, 3]),
        ("x > 2or x == 0", [0, 3]),
        ("2x == -4", [-2]),
        ("1 == x mod 3", [-2, 1]),
        ("x mod 3 == 4 mod 3", [-2, 1]),
        ("(x + 1) mod 3 == 0 or x + (1 mod 3) == 4", [-1, 2, 3]),
        ("x mod 2 + x mod 3 == 0", [0]),
        ("0 != x != 1", [-3, -2, -1, 2, 3]),
        ("x+-1 == 0", [1]),
        ("𝑥 ≥ 2 and ｘ < 3 and x > 0", [2]),
        ("exists(ℓ, x == 3ℓ)", [-3, 0, 3]),
        ("exists(k₁, x == 3k₁ and k1 > 0)", [3]),
        pytest.param(" + ".join(["x"] * 150) + " == 300", [2], id="a long sum"),
        pytest.param("x" + " - 1 + x" * 999 + " == 1", [1], id="the longest sum"),
        pytest.param("x" + "*-1" * 1001 + " == 2", [-2], id="a long product"),
        ("\tx ==\n 1 ", [1]),
    ],
)
def test_a_formula_holds_for_these_points(text, points):
    found = holds_for(text)
    assert [x for x in range(-3, 4) if x in found] == points


def test_variables_are_coordinates_in_the_order_given():
    assert list(holds_for("exists(k, a == 2*k == 4 and b == k + 1)", ["b", "a"])) == [(3, 4)]


NOT_LINEAR = "this term is not linear; variables multiply only by numbers"
LEADING_ZEROS = "write a number without leading zeros, and without commas between its digits"
BAD_DIVISOR = "a divisor must be a positive number, at most 1,000,000,000"


@pytest.mark.parametrize(
    ("text", "blamed", "cause"),
    [
        ("x > 0 and x + 1", "x + 1", "this is a number, not a condition; compare it with == or <"),
        ("exists(y, x == y)", "y", "'y' is already in use; pick another name"),
        ("x is 1", "1", "write == or != to compare"),
        ("x in [1]", "[1]", "list the values in braces, as in x in {1, 2}"),
        ("x < 10**100", "10**100", "a number may have at most 100 digits"),
        (f"x<{'1' * 101}", "1" * 98, "a number may have at most 100 digits"),
        ("x < 1e6", "1e6", "only integers are allowed; write 10**6 for 1e6"),
        ("x ≥ 0 ∧ é ≠ 1", "é", "unknown name 'é'; choose from x, y"),
        ("x < 2z", "2z", "unknown name 'z'; choose from x, y"),
        ("x / 2 == 1", "x / 2", "write // to divide and round down"),
        ("exist(k, x == k)", "exist", "unknown function 'exist'; did you mean 'exists'?"),
        ("x < 2abs(y)", "2abs(", "unknown function 'abs'; choose from exists, forall, implies"),
        ("x < 2(y)", "2(y)", "write * to multiply"),
        ("x >= 2y**2", "2y**", "write the * of a product beside a power"),
        ("x >= 2 ** 3y", "** 3y", "write the * of a product beside a power"),
        (
            "exists(x > 0)",
            "exists(x > 0)",
            "write exists(k, condition), forall(k, condition) or implies(a, b)",
        ),
        ("x == True", "True", "expected an integer term here"),
        ("(x, y) < (1, 2)", "(x, y)", "expected an integer term here"),
        ("(x, y) == (1, 2, 3)", "(x, y)", "expected an integer term here"),
        ("x < 2**-1", "-1", "this exponent is negative or too large"),
        ("x < 1**401", "401", "this exponent is negative or too large"),
        ("x % 0 == 1", "0", BAD_DIVISOR),
        ("x // y == 1", "y", BAD_DIVISOR),
        ("x % 1000000001 == 1", "1000000001", BAD_DIVISOR),
        ("x * y == 1", "x * y", NOT_LINEAR),
        ("x**2 == 1", "x**2", NOT_LINEAR),
        ("x > 1 # big", "#", "'#' cannot be part of a formula"),
        ("x > \0", "?", r"'\x00' cannot be part of a formula"),
        ("x = 1", "=", "write == to compare"),
        ("exists(k, x=k)", "exists(k, x=k)", "write == to compare"),
        ("x > 0 => y > 0", "=>", "write an implication as implies(a, b)"),
        ("x < 007", "007", LEADING_ZEROS),
        ("x ≥ 1) or y", ")", "unmatched ')'"),
        ("x >", ">", "invalid syntax"),
        ("(x y)", "x", "invalid syntax"),
    ],
)
def test_the_carets_lie_under_the_cause(text, blamed, cause):
    found, excerpt, carets = refusal(text)
    assert (found, excerpt[len(carets) - len(carets.lstrip()) : len(carets)]) == (cause, blamed)
    assert set(carets.lstrip()) == {"^"}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *(
            (text, "powers cannot")
            for text in ["x == 2ʸ", "x² > 1", "x < 10³", "x⁻¹ > 0", "xª > 0"]
        ),
        ("x^2 > 1", "a power cannot hold a variable"),
        ("x > 2½", "fractions cannot"),
        ("2ₓ > 1", "a subscript can only"),
        ("ⅹ > 1", "did you mean 'x'"),
        ("x > ②", "did you mean '2'"),
        ("exists(l, x == ℓ)", "differ only in their font"),
        ("x == 1 mod 3", "write a congruence"),
        ("y != x mod 3", "write a congruence"),
        ("4 == x mod 3", "write a congruence"),
        ("x == 1 (mod 3)", "write a congruence"),
        ("x + y mod 2 == 0", "to show which is meant"),
        ("x mod 2*3 == 0", "to show which is meant"),
        ("exists(k, x != y != k)", "which pairs differ"),
        ("x > 0 == y > 0", "an equivalence"),
        ("x > 0 <=> y > 0", "an equivalence"),
        ("0 <= x, y <= 5", "join conditions"),
        ("x in {1,000}", "without commas"),
        ("x in {1–5}", "write a range"),
        *((text, "both cases") for text in ["x == +-1", "x == y +- 1", "x == ±1"]),
        ("x << y", "much less"),
        ("x ⊆ 3", "compare sets"),
        ("x < ∞", "no integer"),
        ("x > 1.5y", "only integers"),
        ("x! > 1", "factorials"),
        ("xy > 1", r"did you mean x\*y"),
        *((text, "to multiply") for text in ["x(y + 1) > 1", "(x + 1)y > 1", "(x+1)(y+1) > 1"]),
        pytest.param("x+" * 2000 + "x > 0", "2,001 terms", id="too long a sum"),
        pytest.param("x+" * 9000 + "x > 0", "9,001 terms", id="too long for Python"),
    ],
)
def test_what_could_mean_something_else_is_refused(text, advice):
    with pytest.raises(InputError, match=advice):
        parse_formula(text, ["x", "y"])


def test_a_fixed_variable_may_be_a_modulus():
    with pytest.raises(NotLinear) as caught:
        parse_formula("(x - a) % b == 0", "xab")
    assert caught.value.names == {"b"}
    fixed = parse_formula("(x - a) % b == 0", "xab", fixed={"b": 2})
    assert fixed == parse_formula("(x - a) % 2 == 0", "xab")


def test_a_long_formula_is_shown_from_60_characters_before_the_cause():
    text = "x > 0 and " * 10 + "z > 0" + " and x > 0" * 10
    assert refusal(text)[1:] == [text[40:140], " " * 60 + "^"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "the formula is empty"),
        ("x" * 50_001, "50,001 characters in one formula is over the limit of 50,000"),
        ("-" * 101 + "1", "the formula is nested more than 100 deep"),
        ("(" * 300 + "1" + ")" * 300, "the formula is nested more than 100 deep"),
        ("-" * 10_000 + "1", "the formula is nested more than 100 deep"),
    ],
    ids=["empty", "long", "deep", "parentheses", "too deep for Python"],
)
def test_a_formula_is_refused_as_a_whole(text, message):
    assert refusal(text) == [message]


def test_the_deepest_formula_allowed_is_read():
    assert Expression("-" * 100 + "1").typed.endswith("-1")


@pytest.mark.parametrize("text", ["a, b", " (a,b) ", "a;b", "a b"])
def test_variables_are_listed_in_any_usual_way(text):
    assert parse_variables(text) == ("a", "b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((name, "cannot be the name of a variable") for name in ["1a", "if", "MOD", "ℓ"]),
        ("a, b, a", "the variable 'a' is named twice"),
        ("a b c d e f g h i", "9 variables is over the limit of 8"),
    ],
)
def test_a_bad_variable_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_variables(text)
