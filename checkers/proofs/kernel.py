"""Asking Lean whether it accepts a proof.

Lean exits with 0 on a proof by `sorry`, and can list clean axioms for a file with an error. So a
theorem counts as checked only if Lean exits with 0 and also lists no axiom beyond its own three.
"""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Literal

from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.checkers.runner.lifetimes import die_with_parent, kill_tree
from limitcheck.checkers.runner.processes import POLL_SECONDS

SOURCES = Path(__file__).parent / "lean"
TOOLCHAIN = (SOURCES / "lean-toolchain").read_text(encoding="utf-8").strip()
VERSION = TOOLCHAIN.rpartition(":v")[2]
RELEASE = VERSION.rpartition(".")[0]
AXIOMS = frozenset({"propext", "Classical.choice", "Quot.sound"})
"""The axioms of Lean's own logic. `sorry`, `native_decide` and `bv_decide` each add another."""


@dataclass(frozen=True)
class LeanReply:
    """What Lean made of a proof, with a sentence for the user. Only "checked" proves anything."""

    status: Literal["checked", "failed", "not installed"]
    message: str

    @property
    def checked(self) -> bool:
        return self.status == "checked"


def definitions() -> str:
    """The Lean text that defines NC_n. It imports nothing, so a certificate can begin with it."""
    return (SOURCES / "Definitions.lean").read_text(encoding="utf-8")


def version() -> str | None:
    """What `lean --version` prints, or None if there is no `lean` on the path."""
    program = shutil.which("lean")
    return program and _version_of(program)


@cache
def _version_of(program: str) -> str:
    try:
        return _run([program, "--version"])[1]
    except OSError as error:
        return str(error)


def missing() -> str | None:
    """Why Lean cannot be asked, or None if `lean` on the path is the release that we pin."""
    install = (
        f"install it with `elan toolchain install {TOOLCHAIN}`, or with "
        f"`micromamba install -c conda-forge lean4={VERSION}`"
    )
    if (printed := version()) is None:
        return f"Lean {RELEASE} is not on the path; {install}"
    found = re.search(r"Lean \(version (\d+\.\d+)", printed)
    if found is None:
        return f"the `lean` on the path does not report a version of Lean; {install}"
    if found[1] != RELEASE:
        return f"the proofs are written for Lean {RELEASE}, but the path has {found[1]}; {install}"
    return None


def check(text: str, theorems: Sequence[str], *, modules: Path | None = None) -> LeanReply:
    """Whether Lean accepts `text`, and these theorems, named in full, rest on its axioms alone.

    The text may import the compiled modules in the folder `modules`. No file is written. Raises
    `Stopped` if the current deadline passes or Lean is killed, which is no verdict on the proof.
    """
    if not theorems:
        raise ValueError("name at least one theorem to check")
    if reason := missing():
        return LeanReply("not installed", reason)
    first_line = text.count("\n") + 2
    # The text may leave a namespace open, in which a short name would mean something else.
    in_full = "set_option pp.fullNames true in set_option pp.privateNames true in"
    questions = "".join(f"\n{in_full} #print axioms _root_.{name}" for name in theorems)
    failure, messages = elaborate(["--stdin"], text + questions, modules)
    if failure:
        return LeanReply("failed", failure)
    replies = {message["pos"]["line"]: message["data"] for message in messages}
    for line, name in enumerate(theorems, first_line):
        listed = re.fullmatch(
            rf"'{re.escape(name)}' (?:does not depend on any axioms|depends on axioms: \[(.*)\])",
            replies.get(line, "").replace("_root_.", "").strip(),
            re.DOTALL,
        )
        if listed is None:
            return LeanReply("failed", f"Lean did not list the axioms of {name}")
        if further := sorted(set((listed[1] or "").replace(",", " ").split()) - AXIOMS):
            named = ", ".join("sorry" if axiom == "sorryAx" else axiom for axiom in further)
            return LeanReply("failed", f"{name} is not proved, since it rests on {named}")
    return LeanReply("checked", f"checked by Lean {RELEASE}")


def elaborate(
    arguments: Sequence[str], text: str = "", modules: Path | None = None
) -> tuple[str | None, list[dict[str, Any]]]:
    """Run Lean on a source. Gives its first error, or None if it exits with 0, and its messages."""
    status, output = _run(["lean", "--json", "-DautoImplicit=false", *arguments], text, modules)
    if status < 0:
        raise Stopped("Lean was killed, perhaps for want of memory")
    messages = [json.loads(line) for line in output.split("\n") if line.startswith('{"')]
    for message in messages:
        if message["severity"] == "error":
            return f"Lean rejects line {message['pos']['line']}: {message['data']}", messages
    return (f"Lean exited with {status}: {output.strip()}" if status else None), messages


def _run(command: Sequence[str], text: str = "", modules: Path | None = None) -> tuple[int, str]:
    """Lean's exit status and output. It dies with us, and at the current deadline."""
    deadline = current_deadline()
    with TemporaryFile() as source, TemporaryFile() as output:  # nameless, so none is left behind
        source.write(text.encode())
        source.seek(0)
        process = subprocess.Popen(
            command,
            stdin=source,
            stdout=output,
            stderr=output,
            env={**os.environ, "LEAN_PATH": str(modules or ""), "ELAN_TOOLCHAIN": TOOLCHAIN},
            preexec_fn=die_with_parent,
        )
        try:
            while process.returncode is None:
                deadline.check()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
        finally:
            if process.returncode is None:
                kill_tree(process.pid)
                process.wait()
        output.seek(0)
        return process.returncode, output.read().decode(errors="replace")
