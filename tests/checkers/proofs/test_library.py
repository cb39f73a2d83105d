"""The library, its cache, and the search that asks Lean. Each claim has a test of its own."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from filelock import FileLock

from limitcheck.checkers.claims.papers import claims_of
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.lean_claims import Kernel, LeanLibrary, lean_claim
from limitcheck.checkers.runner.deadlines import Deadline, Stopped

STATEMENTS = """namespace Limitcheck.Statement

def Right := ∀ n : Nat,
  n < n + 1

def Wrong := ∀ n : Nat, n < n

end Limitcheck.Statement
"""
VERDICTS = """import Statements
namespace Limitcheck
theorem Proof.Right : Statement.Right := Nat.lt_succ_self
theorem Disproof.Wrong : ¬ Statement.Wrong := fun all => Nat.lt_irrefl 0 (all 0)
"""


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A library of one statement and its wrong variant, with a cache of its own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = tmp_path / "my proofs"
    folder.mkdir()
    (folder / "Statements.lean").write_text(STATEMENTS, encoding="utf-8")
    (folder / "Verdicts.lean").write_text(VERDICTS, encoding="utf-8")
    return LeanLibrary(folder)


def verify(library, name="Right", controls=()):
    claim = lean_claim("p/theorem-1/lean", "It holds.", name, dict.fromkeys(controls, "wrong"))
    return replace(claim, search=Kernel(library=library)).verify()


def rewrite(library, module, old, new):
    text = library.modules()[module]
    assert old in text
    (library.folder / f"{module}.lean").write_text(text.replace(old, new), encoding="utf-8")


def test_each_statement_is_one_claim_or_one_control():
    found = list(claims_of("limitcheck.checkers.papers.noisy.kernel"))
    assert all(claim.needs_lean for claim in found)
    subjects = Counter(part.subject for claim in found for part in (claim, *claim.controls))
    assert subjects == Counter(re.findall(r"(?m)^def (\w+)", LeanLibrary().modules()["Statements"]))


def test_without_lean_a_claim_and_its_control_are_unknown(small, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    report = verify(small, controls=["Wrong"])
    assert {report.result.verdict, report.controls["wrong"].verdict} == {"unknown"}
    assert "not on the path" in report.result.scope.text
    assert not (tmp_path / "cache").exists()


@pytest.mark.lean
def test_waiting_for_another_compiler_ends_at_the_deadline(small):
    small.cache().mkdir(parents=True)
    assert kernel.missing() is None
    with (
        FileLock(small.cache() / "lock"),
        Deadline(0).applied(),
        pytest.raises(Stopped, match="another process"),
    ):
        small.check("", ["main"])


@pytest.mark.lean
def test_the_verdict_is_what_lean_proved_whatever_was_expected(small):
    report = verify(small, "Right", ["Wrong"])
    assert report.as_expected and report.result.verdict == "proved"
    assert report.result.steps[0].endswith(": ∀ n : Nat, n < n + 1")
    swapped = verify(small, "Wrong", ["Right"])
    assert (swapped.result.verdict, swapped.controls["wrong"].verdict) == ("refuted", "proved")
    assert {path.suffix for path in small.folder.iterdir()} == {".lean"}


@pytest.mark.lean
@pytest.mark.parametrize(
    ("module", "old", "new", "reason"),
    [
        ("Verdicts", "Nat.lt_succ_self", "sorry", "sorry"),
        ("Verdicts", "theorem Dis", "theorem unused : False := sorry\ntheorem Dis", "sorry"),
        ("Verdicts", "Nat.lt_succ_self", "Nat.le_refl", "Verdicts.lean: Lean rejects line 3"),
        ("Statements", "n + 1", "n - 1", "Verdicts.lean: Lean rejects line 3"),
        ("Verdicts", "Statement.Right := Nat.lt_succ_self", "True := trivial", "mismatch"),
        (
            "Verdicts",
            "theorem Proof.Right : Statement.Right := Nat.lt_succ_self",
            "axiom Proof.Right : Statement.Right",
            "rests on Limitcheck.Proof.Right",
        ),
    ],
)
def test_a_spoilt_library_proves_nothing_though_it_was_cached(small, module, old, new, reason):
    assert verify(small).result.verdict == "proved"
    rewrite(small, module, old, new)
    result = verify(small).result
    assert result.verdict == "unknown" and reason in result.scope.text


@pytest.mark.lean
def test_a_cache_that_cannot_be_written_is_named(small, tmp_path):
    (tmp_path / "cache").touch()
    result = verify(small).result
    assert result.verdict == "unknown" and "XDG_CACHE_HOME" in result.scope.text


@pytest.mark.lean
def test_every_theorem_of_the_library_rests_on_the_three_axioms_alone():
    modules, theorems = LeanLibrary().modules(), []
    for text in modules.values():
        namespaces = []
        for word, name in re.findall(r"(?m)^(?:@\[simp\] )?(namespace|end|theorem) (\S+)", text):
            if word == "theorem":
                theorems.append(".".join([*namespaces, name]))
            else:
                namespaces = [*namespaces, name] if word == "namespace" else namespaces[:-1]
    assert "Limitcheck.Numbered.exists_depth" in theorems
    answer = LeanLibrary().check("".join(f"import {name}\n" for name in modules), theorems)
    assert answer.checked, answer.message
