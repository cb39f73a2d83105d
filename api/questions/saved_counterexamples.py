"""Counterexamples to claims and to their controls. Each says: this case violates that statement."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, Self

from limitcheck.checkers.assumptions import gathering
from limitcheck.checkers.claims.catalog import catalog_for, installed
from limitcheck.checkers.claims.claim_reports import FindingKind, Report, paper_of
from limitcheck.render.assumed import assumes_sentences
from limitcheck.spec import InputError, Judgement, Outcome, holds, violated
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import Document
from limitcheck.stamps import Saved


class _Counterexample(Document):
    claim: str
    control: str | None = None
    case: dict[str, Any]

    def replay(self, source: Path | None) -> tuple[str, Judgement]:
        # A saved file never names code to run: only the command line and installed papers do.
        paper = paper_of(self.claim)
        if source is None and paper not in installed():
            raise InputError(f"{self.claim!r} is not a built-in claim; give --claims FILE.py")
        catalog = catalog_for([source] if source else [], [paper])
        claim, title = catalog.find(self.claim), f"counterexample to {self.claim}"
        caveats: Iterable[str] = ()
        if self.control is not None:
            controls = {control.description: control for control in claim.controls}
            if self.control not in controls:
                raise InputError(unknown("control", self.control, controls))
            claim, title = (
                claim.variant(controls[self.control]),
                f"{title}, control ({self.control})",
            )
        elif claim.finding:
            title += " (our own variant)" * (claim.finding.kind == FindingKind.OURS)
            declared = catalog.with_paper(paper).papers.get(paper)
            caveats = declared.caveats if declared else ()
        with catalog.blaming(claim.id, passing=InputError), gathering(claim.assumes) as assumes:
            judgement = claim.replay(self.case)
        if judgement.outcome is Outcome.VIOLATED:
            notes = [*assumes_sentences(assumes), *(f"Caveat: {c}" for c in caveats)]
            return title, holds(*judgement.steps, *notes)
        met = judgement.outcome is Outcome.HOLDS
        ending = "The statement holds here." if met else "The premises are not met."
        return title, violated(*judgement.steps, ending)


class Counterexamples(Saved):
    """What `verify --save` and `show --save` write."""

    kind: Literal["counterexamples"] = "counterexamples"
    counterexamples: tuple[_Counterexample, ...]

    @classmethod
    def of(cls, reports: Iterable[Report], **stamp: Any) -> Self:
        found = (
            _Counterexample(claim=report.id, control=control, case=dict(result.counterexample))
            for report in reports
            for control, result in [(None, report.result), *report.controls.items()]
            if result.counterexample is not None
        )
        return cls(counterexamples=tuple(found), **stamp)

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        for number, saved in enumerate(self.counterexamples, start=1):
            with located(f"counterexamples[{number}]"):
                replayed = saved.replay(claims)
            yield replayed
