"""Only a complete proof from Lean's own axioms counts as checked."""

import psutil
import pytest

from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.runner.deadlines import Deadline, Stopped

TRUE = "theorem main : 1 + 1 = 2 := rfl"


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script on the path in Lean's place. It reports a version, or else runs `body`."""

    def install(body="", version=f"Lean (version {kernel.VERSION}, Release)"):
        script = tmp_path / "lean"
        script.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo "{version}" && exit\n{body}\n')
        script.chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


def test_without_lean_nothing_is_checked(stand_in):
    answer = kernel.check(TRUE, ["main"])
    assert answer.status == "not installed" and not answer.checked
    assert f"lean4={kernel.VERSION}" in answer.message


@pytest.mark.parametrize(
    ("version", "reason"),
    [("Lean (version 4.3.0, Release)", "the path has 4.3;"), ("lean 1.0", "does not report")],
)
def test_another_program_called_lean_is_not_asked(stand_in, version, reason):
    stand_in(version=version)
    answer = kernel.check(TRUE, ["main"])
    assert answer.status == "not installed" and reason in answer.message


@pytest.mark.parametrize(
    ("body", "reason"), [("exit 0", "did not list the axioms"), ("echo oh; exit 1", "with 1: oh")]
)
def test_silence_or_a_crash_is_no_proof(stand_in, body, reason):
    stand_in(body)
    answer = kernel.check(TRUE, ["main"])
    assert answer.status == "failed" and reason in answer.message


def test_elan_is_asked_for_the_pinned_toolchain_whatever_its_default(stand_in, monkeypatch):
    monkeypatch.setenv("ELAN_TOOLCHAIN", "leanprover/lean4:v4.3.0")
    stand_in(version="Lean (version ${ELAN_TOOLCHAIN#*:v}, Release)")
    assert kernel.missing() is None


def test_a_killed_lean_gives_no_verdict(stand_in):
    stand_in("kill -9 $$")
    with pytest.raises(Stopped, match="killed"):
        kernel.check(TRUE, ["main"])


def test_the_deadline_ends_lean(stand_in):
    stand_in("exec /bin/sleep 600")
    assert kernel.missing() is None
    before = set(psutil.Process().children())
    with Deadline(0.2).applied(), pytest.raises(Stopped, match="time ran out"):
        kernel.check(TRUE, ["main"])
    assert set(psutil.Process().children()) <= before


def test_some_theorem_must_be_named():
    with pytest.raises(ValueError, match="at least one"):
        kernel.check(TRUE, [])


@pytest.mark.lean
def test_a_proof_is_checked_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    classical = "theorem either (p : Prop) : p ∨ ¬ p := Classical.em p"
    assert kernel.check(f"{kernel.definitions()}{classical}\n{TRUE}\n", ["either", "main"]).checked
    assert not list(tmp_path.iterdir())


@pytest.mark.lean
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("theorem main : 1 = 2 := sorry", "rests on sorry"),
        ("axiom wish : 1 = 2\ntheorem main : 1 = 2 := wish", "rests on wish"),
        ("theorem main : 1 = 1 := by native_decide", "native_decide"),
        ("theorem main : 1 = 2 := rfl", "rejects line 1"),
        (f"{TRUE}\ntheorem other : 1 = 2 := rfl", "rejects line 2"),
        ("theorem main : typo = typo := rfl", "rejects line 1"),
        ("theorem other : 1 = 1 := rfl", "main"),
        ("namespace A\naxiom propext : False\ntheorem _root_.main : False := propext", "A.propext"),
        ("theorem main : 1 = 2 := sorry\nnamespace A\ntheorem main : True := trivial", "sorry"),
        ("namespace A\ntheorem main : True := trivial", "main"),
        (f"{TRUE}\n#print axioms main\n#exit", "did not list the axioms"),
    ],
)
def test_anything_less_fails(text, reason):
    answer = kernel.check(text, ["main"])
    assert answer.status == "failed" and reason in answer.message
