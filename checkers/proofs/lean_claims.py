"""Claims that Lean decides, by the library of theorems in the folder `lean`.

The subject of such a claim is the name of a statement in lean/Statements.lean. The library is
compiled once, into a cache.
"""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path
from typing import ClassVar

from platformdirs import user_cache_path

from limitcheck.checkers.claims.claim import Claim, Control
from limitcheck.checkers.claims.claim_reports import Scope, Verdict
from limitcheck.checkers.claims.searches import Budget, Proposal
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline
from limitcheck.spec import Judgement, vacuous
from limitcheck.spec.formats import Case


@dataclass(frozen=True)
class LeanLibrary:
    """A folder of Lean modules that import only each other."""

    folder: Path = kernel.SOURCES

    def modules(self) -> dict[str, str]:
        """The text of each module, each after those that it imports."""
        paths = sorted(self.folder.glob("*.lean"))
        texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
        imports = {name: re.findall(r"(?m)^import (\w+)", text) for name, text in texts.items()}
        order = TopologicalSorter(imports).static_order()
        return {name: texts[name] for name in order if name in texts}

    def cache(self) -> Path:
        """Where the compiled modules go. A change to any source, or to Lean, gives a new folder."""
        key = hashlib.sha256(repr((kernel.version(), self.modules())).encode()).hexdigest()
        return user_cache_path("limitcheck").absolute() / "lean" / key[:16]

    def check(self, text: str, theorems: Sequence[str]) -> kernel.LeanReply:
        """As `kernel.check`, for a text that imports the library, all of which must compile."""
        if reason := kernel.missing():
            return kernel.LeanReply("not installed", reason)
        cache = self.cache()
        try:
            failure = self._compile(cache)
        except TimeoutError:
            raise Stopped("time ran out while another process compiled the library") from None
        except OSError as error:
            failure = f"cannot write to {cache} ({error.strerror}); set XDG_CACHE_HOME elsewhere"
        return (
            kernel.LeanReply("failed", failure)
            if failure
            else kernel.check(text, theorems, modules=cache)
        )

    def _compile(self, cache: Path) -> str | None:
        """Compile the modules that are not yet in the cache, and give the first error, if any."""
        from filelock import FileLock  # It is slow to load, and only runs with Lean need it.

        cache.mkdir(parents=True, exist_ok=True)
        seconds = current_deadline().remaining()
        with FileLock(cache / "lock", timeout=-1 if seconds is None else seconds):
            for name in self.modules():
                compiled, unfinished = cache / f"{name}.olean", cache / f"{name}.unfinished"
                if compiled.exists():
                    continue
                # `sorry` is only a warning, and must fail even in a lemma that nothing uses.
                options = ["-DwarningAsError=true", f"--root={self.folder}", f"--o={unfinished}"]
                source = self.folder / f"{name}.lean"
                if failure := kernel.elaborate([*options, str(source)], modules=cache)[0]:
                    return f"{source.name}: {failure}"
                unfinished.replace(compiled)
        return None


EVERY_CLASS = "every class"


@dataclass(frozen=True)
class Kernel:
    """Ask Lean whether the library proves a statement, and whether it proves the negation."""

    scope: str = EVERY_CLASS
    library: LeanLibrary = field(default_factory=LeanLibrary)
    success: ClassVar[Verdict] = Verdict.PROVED
    method: ClassVar[str] = "Lean's kernel checks a proof"
    needs_lean: ClassVar[bool] = True

    def missing(self) -> str | None:
        return kernel.missing()

    def run(
        self, subject: str, judge: Callable[[Case], Judgement], budget: Budget
    ) -> Proposal[Case]:
        failures = []
        for negated in (budget.expect_failure, not budget.expect_failure):
            sign, proof = ("¬ ", f"Disproof.{subject}") if negated else ("", f"Proof.{subject}")
            answer = self.library.check(
                "import Verdicts\n"
                f"theorem verdict : {sign}Limitcheck.Statement.{subject} := Limitcheck.{proof}",
                ["verdict"],
            )
            if answer.checked:
                steps = (
                    f"In Lean, the statement is: {self._source(subject)}",
                    f"Lean accepts {proof}, in Verdicts.lean, as a proof of "
                    f"{'its negation' if negated else 'it'}, with no axiom beyond its own.",
                )
                if negated:
                    return Proposal(Scope(f"its negation is {answer.message}"), disproof=steps)
                return Proposal(Scope(f"{self.scope}, by Lean {kernel.RELEASE}"), steps=steps)
            failures.append(answer.message)
        return Proposal(Scope(f"the Lean library for {subject}"), gave_up=failures[0])

    def _source(self, name: str) -> str:
        """The statement as Statements.lean has it, on one line."""
        paragraphs = self.library.modules()["Statements"].split("\n\n")
        (text,) = (text for text in paragraphs if re.match(rf"def {name}\b", text))
        return " ".join(text.partition(":=")[2].split())


def _no_case(subject: str, case: Case) -> Judgement:
    return vacuous(f"Only Lean decides the statement {subject}, so no single case is judged.")


def lean_claim(
    claim_id: str,
    statement: str,
    name: str,
    controls: Mapping[str, str],
    scope: str = EVERY_CLASS,
) -> Claim[str, Case]:
    """The claim that the statement `name` holds. `controls` describes its wrong variants, by name.

    A claim whose id is `PAPER/RESULT/lean` states the whole of that result.
    """
    return Claim(
        claim_id,
        statement,
        subject=name,
        check=_no_case,
        case=Case,
        search=Kernel(scope),
        controls=[Control(description, subject=wrong) for wrong, description in controls.items()],
        states_result=claim_id.count("/") == 2,
    )
