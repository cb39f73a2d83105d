"""Counterexamples to claims and to their controls. Each says: this case violates that statement."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from limitcheck.checkers.assumptions import gathering
from limitcheck.checkers.claims.catalog import PAPERS, AnyClaim, blame, find_claim
from limitcheck.spec import InputError, Judgement, Outcome, holds, violated
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import Document, validate


class _Counterexample(Document):
    claim: str
    control: str | None = None
    case: dict[str, Any]

    def refuted_claim(self, file: Path | None) -> AnyClaim:
        # A saved file never names code to run: only the command line does.
        if file is None and self.claim.partition("/")[0] not in PAPERS:
            raise InputError(f"{self.claim!r} is not a built-in claim; give --claims FILE.py")
        claim = find_claim(self.claim, file)
        if self.control is None:
            return claim
        controls = {control.description: control for control in claim.controls}
        if self.control not in controls:
            raise InputError(unknown("control", self.control, controls))
        return claim.variant(controls[self.control])


class _Saved(Document):
    counterexamples: list[_Counterexample]


def replay_counterexamples(data: object, file: Path | None) -> Iterator[tuple[str, Judgement]]:
    for number, saved in enumerate(validate(_Saved, data).counterexamples, start=1):
        with located(f"counterexamples[{number}]"):
            claim = saved.refuted_claim(file)
            try:
                with gathering(claim.assumes) as assumes:
                    judgement = claim.replay(saved.case)
            except Exception as error:
                if file is None or isinstance(error, InputError):
                    raise
                raise InputError(f"{file}: {blame(error, file)}") from None
        title = f"counterexample to {saved.claim}"
        if saved.control is not None:
            title += f", control ({saved.control})"
        if judgement.outcome is Outcome.VIOLATED:
            yield title, holds(*judgement.steps, *(f"Assumes {text}." for text in assumes))
        else:
            met = judgement.outcome is Outcome.HOLDS
            ending = "The statement holds here." if met else "The premises are not met."
            yield title, violated(*judgement.steps, ending)
