"""The text of a certificate: what a reader checks, then the lemmas, then its own proof."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates.parts import BASICS, LeanProof, Part, Whole
from limitcheck.checkers.proofs.certificates.printing import comment

LEMMAS = Path(__file__).parent / "lean"

_IMPORT = re.compile(r"^import (\w+)\n", re.MULTILINE)
_AXIOMS = "[propext, Classical.choice, Quot.sound]"
_RULE = "-- " + "=" * 97
_OPTIONS = """\
-- These lift Lean's limits on effort, and silence its advice on style.
set_option maxHeartbeats 0
set_option maxRecDepth 100000
set_option linter.unusedVariables false
set_option linter.unusedSimpArgs false"""


def source(module: str) -> str:
    if module == "Definitions":
        return kernel.definitions()
    return (LEMMAS / f"{module}.lean").read_text(encoding="utf-8")


def pasted(module: str) -> str:
    """A module as a certificate holds it, without its imports."""
    return _IMPORT.sub("", source(module)).strip()


def with_imports(modules: Iterable[str]) -> list[str]:
    """The modules and all that they import, each after its imports."""
    found: dict[str, None] = {}
    for module in modules:
        found |= dict.fromkeys([*with_imports(_IMPORT.findall(source(module))), module])
    return list(found)


@dataclass(frozen=True)
class LeanFile:
    """A class, the parts that are proved of it, and the whole result if all of them are."""

    title: str
    definition: LeanProof
    proved: Sequence[tuple[Part, LeanProof]]
    whole: Whole | None

    @property
    def theorems(self) -> list[str]:
        """The theorems that Lean is asked about. Only a whole result has `main`."""
        return ["statement", "main"] if self.whole else ["statement"]

    @property
    def stated(self) -> list[str]:
        """What `Statement` says, in words."""
        return [claim.words for claim in self._claims()]

    def part_at(self, line: int) -> Part | None:
        """The part whose proof stands at this line of the text, counted from 1."""
        text = self.text()
        for part, proof in self.proved:
            first = text.count("\n", 0, text.rindex(proof.text)) + 1
            if first <= line <= first + proof.text.count("\n"):
                return part
        return None

    def without(self, dropped: Part) -> "LeanFile | None":
        """The other parts. There are none without the basic facts, which all of them use."""
        rest = [(part, proof) for part, proof in self.proved if part != dropped]
        return None if dropped == BASICS else replace(self, proved=rest, whole=None)

    def text(self) -> str:
        """The file, with all the lemmas that it needs."""
        read = with_imports(self.definition.modules)
        used = with_imports(module for _, proof in self.proved for module in proof.modules)
        sections = [
            self._preface(),
            _OPTIONS,
            _heading("1. Definitions"),
            *map(pasted, read),
            _heading("2. The class"),
            "section\nopen Limitcheck",
            self.definition.text,
            _heading("3. The statement"),
            self._statement(),
            "end",
            _heading("The proof. Lean checks all that follows, so it need not be read."),
            *(pasted(module) for module in used if module not in read),
            "open Limitcheck",
            *(proof.text for _, proof in self.proved),
            *self._conclusion(),
        ]
        return "\n\n".join(sections) + "\n"

    def _claims(self) -> list[Part]:
        """What `Statement` is the conjunction of."""
        return [BASICS, self.whole] if self.whole else [part for part, _ in self.proved]

    def _preface(self) -> str:
        extent = "A certificate" if self.whole else "A PARTIAL certificate"
        paragraphs = [
            f"{extent}, written by limitcheck, for the class {self.title!r}.",
            f"It states that {'; and that '.join(self.stated)}.",
            f"To check it, run `lean` on this file, with Lean {kernel.RELEASE}. It needs no "
            "library. The proof stands if Lean prints nothing and exits with 0. What Lean cannot "
            "check is that sections 1 to 3 say what you mean, so read those.",
        ]
        return "\n--\n".join(map(comment, paragraphs))

    def _statement(self) -> str:
        claims = [f"  -- {claim.words}\n  ({claim.proposition})" for claim in self._claims()]
        return "def Statement : Prop :=\n" + " ∧\n".join(claims)

    def _conclusion(self) -> list[str]:
        texts = []
        if self.whole:
            texts.append(f"theorem main : {self.whole.proposition} :=\n  {self.whole.proof}")
        names = [claim.name for claim in self._claims()]
        proof = names[0] if len(names) == 1 else f"⟨{', '.join(names)}⟩"
        texts.append(f"theorem statement : Statement := {proof}")
        texts.append("-- Lean fails here if the proof uses an axiom beyond its own three.")
        for name in self.theorems:
            texts.append(
                f"/-- info: '{name}' depends on axioms: {_AXIOMS} -/\n"
                f"#guard_msgs in #print axioms {name}"
            )
        return texts


def _heading(text: str) -> str:
    return f"{_RULE}\n-- {text}\n{_RULE}"
