"""Lean accepts the certificates that we write, and no others."""

import re
from dataclasses import replace

import pytest

from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates import formula_certificates as formulas
from limitcheck.checkers.proofs.certificates.certificate_text import pasted
from limitcheck.checkers.proofs.certificates.parts import CannotCertify, Ceiling, Part
from limitcheck.checkers.proofs.certificates.proof_cases import foreseen_cases
from limitcheck.checkers.proofs.certificates.written import WrittenClass
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes, class_file
from limitcheck.spec.kinds.witnesses import Line


def is_formulas(name):
    return class_data(load_class(name)).keys() & {"alphabet", "kind"} == set()


def family(support, point="x", **keys):
    return {"point": point, "families": {"f": {"parameters": "p", "support": support, **keys}}}


def union(*parts):
    return {"kind": "union", "parts": [{"hypotheses": part} for part in parts]}


UNIONS = {
    "a member in two parts": union({"f": "x % 2 == 0"}, {"f": "x % 2 == 0"}, {"f": "x % 2 == 1"}),
    "a second name that is taken": union({"f": "x % 2 == 0"}, {"f": "x % 2 == 1", "f_2": "x > 4"}),
}
TABLE = {
    "regions": [
        *({"in": names, "size": "inf"} for names in (["f", "g"], ["g", "h"], ["f", "h"], ["k"])),
        {"in": ["f", "k"], "size": 10**20},
        {"in": ["f", "g", "h"], "size": 2},
    ]
}
CASES = {
    **{name: (data, "NC_n = 2n for every n") for name, data in UNIONS.items()},
    "table": (TABLE, f"NC_n = max(2n + {10**20}, 3n + 2) for every n"),
    "table with a core": ({"regions": [{"in": ["f", "g"], "size": "inf"}]}, "NC_n = 0 for every n"),
    "infinite core": (family("a == p or b == 7", "a, b"), "NC_n = 0 for every n"),
    "huge core": (family("x < 10**18 or x >= p"), f"NC_n = n + {10**18} for every n"),
    "all integers": (
        {**family("x <= p or x == 9", where="True"), "domain": "True"},
        "NC_n = n + 1 for every n",
    ),
    "quantifiers": (
        {
            "domain": "exists(k, x == 2*k) and x >= 0",
            "hypotheses": {"f": "exists(k, x == 3*k + 1) or x < 4", "g": "forall(k, x != 3*k + 1)"},
        },
        "NC_n = 2n + 2 for every n",
    ),
    "finite changes": (
        family("a == p", "a, b", add_finite="b == 0 and a < 3", remove_finite="b < 2"),
        "NC_n = 2n + 3 for every n",
    ),
    "blocks beside a support": (
        family("a == p", "a, b", block="c", blocks="a == c and b == 1 and c < 2"),
        "NC_n = 2n + 2 for every n",
    ),
    "listed members": (
        family("x % 3 != p", where="0 <= p < 3", optional="x < 2"),
        "NC_n = 3n + 2 for every n",
    ),
    "a modulus of finite range": (
        family("x % p == 1", where="2 <= p <= 3") | {"hypotheses": {"evens": "x % 2 == 0"}},
        "NC_n = 2n for every n",
    ),
    "positive NC_0 beside infinite NC_1": (
        family("a != p and a >= 0 or b == 0 and a == 0", "a, b"),
        "NC_0 = 1, and NC_n = ∞ for every n ≥ 1",
    ),
    "words of Lean as names": (
        {
            "name": "-/\ntheorem main : False := sorry /-",
            "point": "fun, Int",
            "families": {
                "a -/ b": {
                    "parameters": "λ, H",
                    "support": "fun == λ and exists(at, Int == H + 2*at)",
                }
            },
        },
        "NC_n = 2n for every n",
    ),
}


def lean_on(file, compiled, old="", new=""):
    """Lean's answer on the file, with each module that it holds imported instead."""
    text = file.text()
    for module in (path.stem for path in compiled.glob("*.olean")):
        if pasted(module) in text:
            text = f"import {module}\n" + text.replace(pasted(module), "")
    assert old in text
    return kernel.check(text.replace(old, new), file.theorems, modules=compiled)


@pytest.mark.lean
@pytest.mark.parametrize("name", builtin_classes())
def test_every_built_in_class_of_formulas_is_certified(name, drafted, compiled):
    draft = drafted(name)
    if not is_formulas(name):
        assert draft.file is None
        return
    assert draft.file.whole, draft.missing
    assert (answer := lean_on(draft.file, compiled)).checked, answer.message


@pytest.mark.lean
@pytest.mark.parametrize("name", CASES)
def test_each_form_of_class_is_certified(name, drafted, compiled):
    data, words = CASES[name]
    draft = drafted(data)
    assert draft.file.whole, draft.missing
    assert draft.file.whole.words == words
    assert (answer := lean_on(draft.file, compiled)).checked, answer.message


@pytest.mark.lean
@pytest.mark.parametrize(
    ("given", "old", "new"),
    [
        ("tails-with-core", "IsNC H n (n + 3)", "IsNC H n (n + 4)"),
        ("tails-with-core", "n + 3", "n + 2"),
        ("tails-with-core", "x < 3 ∨ x ≥ p", "x < 4 ∨ x ≥ p"),
        # Here the proof is changed to match, so it is the mathematics that fails.
        ("tails-with-core", " < 3", " < 4"),
        ("co-singletons", "≠ p", "≥ p"),
        ("gaps", "IsNC H 0 0", "IsNC H 0 1"),
        ("gaps", "1 ≤ n → ", "0 ≤ n → "),
        (TABLE, "size := .finite 2 ", "size := .finite 3 "),
        (TABLE, "3 * n + 2", "3 * n + 1"),
    ],
)
def test_a_changed_formula_or_support_makes_lean_fail(given, old, new, drafted, compiled):
    answer = lean_on(drafted(given).file, compiled, old, new)
    assert answer.status == "failed"


@pytest.mark.slow
def test_a_bound_that_is_too_low_gets_no_proof(drafted):
    analysis = analyze(load_class("two-slopes"))
    lines = {Line(1, 4): analysis.lines[Line(1, 4)]}
    draft = drafted("two-slopes", replace(analysis, lines=lines))
    assert draft.file.whole is None
    assert draft.missing == (
        "It is not proved that NC_n ≤ n + 4 for every n, "
        "because the search for a proof found none.",
    )


@pytest.mark.parametrize("name", UNIONS)
def test_a_witness_is_read_with_the_names_that_the_union_gives(name, drafted):
    assert drafted(UNIONS[name]).file.whole.words == "NC_n = 2n for every n"


def listed(text, count):
    return {"hypotheses": {f"h{i}": text.format(i=i) for i in range(count)}}


@pytest.mark.parametrize(
    ("text", "expected"),
    [("x % 4 == {i}", 13), ("x % 4 != {i}", 13), ("x % 4 == {i} or (x + 1) % 4 == {i}", 16)],
)
def test_the_cases_that_are_foreseen_are_those_of_the_proof(text, expected, drafted):
    data = listed(text, 4)
    _, proof = drafted(data).file.proved[-1]
    assert foreseen_cases(parse_class(data)) == expected
    steps = proof.text.partition("theorem upper")[2]
    assert len(re.findall(r"(?m)^[ ·]*arith ", steps)) == expected


@pytest.mark.parametrize("text", ["x % 40 == {i}", "x % 40 != {i}", "(x + {i}) % 40 < 3"])
def test_too_many_cases_are_refused_before_any_is_searched(text, monkeypatch):
    monkeypatch.delattr(formulas, "prove_upper_bound")
    data = listed(text, 40)
    prover = formulas.FormulaProver(WrittenClass.of(class_file(data)), parse_class(data))
    with pytest.raises(CannotCertify, match="its proof has more than 1,000 cases"):
        prover.prove(Part("upper_bound", "", "", Ceiling(())))


def test_the_class_and_the_statement_stand_before_every_proof(drafted):
    text = drafted("optional-columns").file.text()
    top, _, rest = text.partition("-- The proof.")
    assert "theorem " not in top
    assert "import " not in text
    assert "  support := fun p (a, b) => a = p ∧ b % 2 = 0\n" in top
    assert "  optional := fun p (a, b) => a = p ∨ (a = 0 ∧ b ≤ 1)\n" in top
    assert "(∀ n : Nat, IsNC H n (2 * n + 2))" in top
    assert "theorem main : ∀ n : Nat, IsNC H n (2 * n + 2) :=" in rest
    assert "HoldsOne" not in rest  # The lemmas on infinite values are not needed here.
