"""Claims that Lean decides. Their subject is the name of a statement in lean/Statements.lean."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from limitcheck.checkers.claims.claim import Claim, Control
from limitcheck.checkers.claims.claim_reports import Scope, Verdict
from limitcheck.checkers.claims.searches import Budget, Proposal
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.library import Library
from limitcheck.spec import Judgement, vacuous
from limitcheck.spec.formats import Case

EVERY_CLASS = "every class"


@dataclass(frozen=True)
class Kernel:
    """Ask Lean whether the library proves a statement, and whether it proves the negation."""

    scope: str = EVERY_CLASS
    library: Library = field(default_factory=Library)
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
