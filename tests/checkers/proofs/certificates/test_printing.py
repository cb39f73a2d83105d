"""The statement of a certificate must mean what the class file means."""

import re
from itertools import product

import pytest
from hypothesis import given, settings

from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates.printing import (
    comment,
    lean_formula,
    lean_name,
    lean_point,
)
from limitcheck.checkers.proofs.certificates.tables import TableProver
from limitcheck.checkers.proofs.certificates.written import WrittenClass
from limitcheck.spec import INF
from limitcheck.spec.formats import parse_class
from limitcheck.spec.formats.class_files import class_file
from limitcheck.spec.kinds.finite.regions import venn_regions
from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.solving import singleton
from support.formulas import FORMULAS, points_of

POINTS = list(product((-7, -2, 0, 1, 6), (-5, 0, 3)))
AWKWARD = [
    "a - (b - 1) - 2*(a + b) >= -(a - 3)",
    "-a % 3 == 1 or -(a % 3) == -1 and -a // 2 > -(b // 2)",
    "2*(a // 2) == (2*a) // 2 - (b % 2) * 3 % 2",
    "a - -2*b - (-3) < a // 2 // 2",
    "1 - 2 < 0 and not (a < b <= 3 or (a, b) != (1, 0) and a in {0, 6})",
    "implies(a > 0, implies(b > 0, False)) and a not in {-2}",
]


def printed(text):
    return lean_formula(parse_formula(text, "ab"))


@pytest.mark.parametrize(
    ("text", "lean"),
    [
        ("a - 2*b <= (a + 1) // 2", "a - 2 * b ≤ (a + 1) / 2"),
        ("-a % 3 != 1 or a > 0 and b > 0", "(-a) % 3 ≠ 1 ∨ (a > 0 ∧ b > 0)"),
        ("1 - 2 < 0", "(-1 : Int) < 0"),
        ("forall(k, a != 2*k) and b == 0", "(∀ k : Int, a ≠ 2 * k) ∧ b = 0"),
        ("not exists(k, a == k) or False", "(¬ (∃ k : Int, a = k)) ∨ False"),
    ],
)
def test_a_formula_reads_as_it_was_written(text, lean):
    assert printed(text) == lean


@pytest.mark.parametrize(
    ("name", "lean"), [("x", "x"), ("p_1", "p_1"), ("sorry", "«sorry»"), ("Int", "«Int'»")]
)
def test_a_variable_is_never_a_word_of_lean(name, lean):
    assert lean_name(name) == lean


def test_what_is_no_identifier_is_no_name():
    with pytest.raises(ValueError, match="not the name of a variable"):
        lean_name("a» := sorry")


@pytest.mark.parametrize("text", ["a\ntheorem b", "a\rb\u2028c\x85d\x0be", "-/ a /-", "long " * 60])
def test_no_text_leaves_a_comment(text):
    assert all(line.startswith("-- ") for line in comment(text).splitlines())


def accepted(statements, header="", modules=None):
    """Lean's answer on some statements about given points, which it can decide by unfolding."""
    proofs = "\n".join(f"example : {statement}" for statement in statements)
    text = f"{header}\n{proofs}\ntheorem done : True := trivial"
    return kernel.check(text, ["done"], modules=modules)


@pytest.mark.lean
def test_lean_and_the_spec_agree_on_sample_points():
    texts = list(AWKWARD)

    @settings(max_examples=40)
    @given(FORMULAS)
    def draw(text):
        texts.append(text)

    draw()

    def claim(text, flipped=False):
        inside = points_of(text)
        truths = ", ".join(str((point in inside) != flipped).lower() for point in POINTS)
        return f"points.map (fun (a, b) => decide ({printed(text)})) = [{truths}] := by decide"

    header = f"def points : List (Int × Int) := {POINTS}"
    assert (answer := accepted(map(claim, texts), header)).checked, answer.message
    assert not accepted([claim(texts[0], flipped=True)], header).checked


@pytest.mark.lean
def test_the_stated_family_has_the_spec_s_members(compiled):
    entry = {
        "parameters": "q, p",
        "where": "p >= 1 and q % 2 == 0",
        "support": "b == p - q and a % 2 == 0",
        "optional": "b - q == 1 or a < 0",
    }
    data = {"point": "b, a", "domain": "a + b > -4", "families": {"f": entry}}
    hypotheses = parse_class(data)
    (family,) = hypotheses.families
    facts = [(f"domain {lean_point(x)}", x in hypotheses.universe) for x in POINTS]
    for values in [(0, 1), (2, 3), (3, 2), (-2, 4), (2, 0)]:
        allowed = singleton(values).is_subset(family.allowed)
        facts.append((f"family1.allowed {lean_point(values)}", allowed))
        for x in POINTS if allowed else ():
            least, most = family.extremes(values)
            inside, at = f"domain {lean_point(x)}", f"{lean_point(values)} {lean_point(x)}"
            facts.append((f"{inside} ∧ family1.support {at}", x in least))
            facts.append((f"{inside} ∧ (family1.support {at} ∨ family1.optional {at})", x in most))
    header = f"import Families\nopen Limitcheck\n{WrittenClass.of(class_file(data)).lean()}"
    statements = (f"({fact}) ↔ {truth} := by simp [domain, family1]" for fact, truth in facts)
    assert (answer := accepted(statements, header, compiled)).checked, answer.message


def test_the_stated_table_has_the_spec_s_regions():
    rows = [(["f", "g"], 3), (["other", "g"], "inf"), (["f"], "inf"), (["other"], 2)]
    data = {"members": ["g", "f"], "regions": [{"in": names, "size": n} for names, n in rows]}
    text = TableProver(class_file(data)).definition().text
    names = dict(re.findall(r"Hypothesis (\d+) is '(\w+)'", text))
    stated = {
        frozenset(map(names.get, re.findall(r"\d+", inside))): int(size) if size else INF
        for inside, size in re.findall(r"inside := \[(.*)\], size := \.\w+ ?(\d*) ", text)
    }
    assert stated == {r.inside: r.points.size() for r in venn_regions(parse_class(data))}
