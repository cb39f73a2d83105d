"""What `verify --json` and `show --json` print, and `report --from` reads."""

from collections.abc import Mapping
from math import isfinite
from typing import Annotated, Any, Literal, Self

from pydantic import StrictBool, StringConstraints, model_validator

from limitcheck.checkers.claims import standing_sentences
from limitcheck.checkers.claims.claim_reports import (
    Finding,
    FindingKind,
    Report,
    Result,
    Scope,
    Verdict,
)
from limitcheck.checkers.claims.outlines import Entry, Outline, ResultOutline, paper_of, result_of
from limitcheck.checkers.claims.standings import Fate, ResultStatus, Review, Standing
from limitcheck.spec import InputError
from limitcheck.spec.formats.documents import Document, Natural
from limitcheck.stamps import Stamped
from limitcheck.stored_steps import StoredStep, StoredText

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Verdict(Document):
    verdict: Verdict
    scope: _Text
    cases: Natural | None
    figures: dict[str, float | str] = {}
    assumes: tuple[str, ...]
    counterexample: dict[str, Any] | None
    explanation: tuple[StoredStep, ...]

    @model_validator(mode="after")
    def _has_its_evidence(self) -> Self:
        disproved = getattr(self, "needs_lean", True) and bool(self.explanation)
        if self.verdict is Verdict.REFUTED and self.counterexample is None and not disproved:
            raise InputError("a refutation comes with a counterexample")
        if self.verdict is not Verdict.REFUTED and self.counterexample is not None:
            raise InputError("only a refutation comes with a counterexample")
        return self

    @staticmethod
    def fields_of(result: Result) -> dict[str, Any]:
        figures = result.scope.figures.items()
        return {
            "verdict": result.verdict,
            "scope": str(result.scope),
            "cases": result.scope.cases,
            "figures": {name: x if isfinite(x) else str(x) for name, x in figures},
            "assumes": result.assumes,
            "counterexample": result.counterexample,
            "explanation": result.steps,
        }

    def result(self) -> Result:
        counted = str(Scope("", self.cases))
        scope = Scope(self.scope.removeprefix(counted), self.cases)
        return Result(self.verdict, scope, self.assumes, self.explanation, self.counterexample)


class _Control(_Verdict):
    description: StoredText


class _Finding(Document):
    fails: StoredText
    theorem_survives: StrictBool | None
    """What this run shows. Where `if_repair_holds` is missing, it is what the author declared."""
    repair: StoredText
    repaired_by: tuple[str, ...]
    credit: str
    kind: FindingKind | None = None
    result: str = ""
    if_repair_holds: StrictBool | None = None
    adds_premise: StrictBool = False
    covered_by: tuple[str, ...] | None = None
    fate: Fate | None = None
    conclusion: str | None = None
    caveats: tuple[str, ...] = ()

    @classmethod
    def of(cls, finding: Finding, report: Report, review: Review) -> Self:
        shown = {
            "theorem_survives": review.survives(report),
            "result": result_of(report.id),
            "if_repair_holds": finding.theorem_survives,
            "covered_by": report.covered_by,
            "fate": review.fates.get(report.id),
            "conclusion": standing_sentences.fate(report, review) if report.refuted else None,
            "caveats": review.papers[paper_of(report.id)].outline.caveats,
        }
        return cls(**{**vars(finding), **shown})

    def finding(self) -> Finding:
        computed = "if_repair_holds" in self.model_fields_set
        declared = self.if_repair_holds if computed else self.theorem_survives
        parts = (self.fails, declared, self.repair, self.repaired_by, self.credit)
        return Finding(*parts, kind=self.kind, adds_premise=self.adds_premise)


class _Claim(_Verdict):
    id: _Text
    statement: StoredText
    expected: Verdict
    rests_on: tuple[str, ...]
    controls: tuple[_Control, ...]
    finding: _Finding | None
    states_result: StrictBool = False
    needs_lean: StrictBool = False
    method: str = ""
    supports: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()

    @classmethod
    def of(cls, report: Report, review: Review, entry: Entry | None) -> Self:
        controls = report.controls.items()
        own = {
            "id": report.id,
            "statement": report.statement,
            "expected": report.expected,
            "rests_on": report.rests_on,
            "controls": [_Control(description=k, **cls.fields_of(v)) for k, v in controls],
            "finding": report.finding and _Finding.of(report.finding, report, review),
            "states_result": report.states_result,
            "needs_lean": report.needs_lean,
        }
        return cls(**{**(vars(entry) if entry else {}), **own, **cls.fields_of(report.result)})

    def report(self) -> Report:
        return Report(
            self.id,
            self.statement,
            self.expected,
            self.result(),
            {control.description: control.result() for control in self.controls},
            self.rests_on,
            self.finding.finding() if self.finding else None,
            states_result=self.states_result or self.id == result_of(self.id),
            needs_lean=self.needs_lean,
            covered_by=self.finding.covered_by if self.finding else None,
        )


class _Evidence(Document):
    claim: str
    verdict: Verdict
    scope: str
    assumes: tuple[str, ...]
    lean: bool


class _Result(Document):
    id: str
    title: str
    statement: str
    main: bool
    ours: bool
    status: ResultStatus
    false_as_stated: bool
    evidence: _Evidence | None
    claims: tuple[str, ...]
    not_run: tuple[str, ...]

    @classmethod
    def of(cls, standing: Standing) -> Self:
        outline, best = standing.outline, standing.evidence
        return cls(
            id=outline.id,
            title=outline.title,
            statement=outline.statement,
            main=outline.main,
            ours=outline.ours,
            status=standing.status,
            false_as_stated=standing.false_as_stated,
            evidence=None
            if best is None
            else _Evidence(
                claim=best.id,
                verdict=best.result.verdict,
                scope=str(best.result.scope),
                assumes=best.result.assumes,
                lean=best.needs_lean,
            ),
            claims=tuple(claim.id for claim in standing.claims),
            not_run=tuple(standing.not_run),
        )


class _Paper(Document):
    id: str
    title: str
    declared: bool
    conclusion: str
    caveats: tuple[str, ...]
    slips: tuple[str, ...]
    variants: tuple[str, ...]
    outline: tuple[ResultOutline, ...]


class Verification(Stamped):
    """The claims of a run, and what it shows about their results and papers.

    `related` are claims that `show` ran only to explain the others. A reader of the document
    computes `results` and the conclusions again, from the claims.
    """

    kind: Literal["verify", "show"]
    papers: tuple[_Paper, ...] = ()
    results: tuple[_Result, ...] = ()
    claims: tuple[_Claim, ...]
    related: tuple[_Claim, ...] = ()

    @classmethod
    def of(cls, review: Review, entries: Mapping[str, Entry], **stamp: Any) -> Self:
        claims = [_Claim.of(r, review, entries.get(key)) for key, r in review.reports.items()]
        papers = (
            _Paper(
                id=key,
                title=paper.outline.title,
                declared=paper.outline.declared,
                conclusion=standing_sentences.conclusion(paper),
                caveats=paper.outline.caveats,
                slips=tuple(claim.id for claim in paper.slips),
                variants=tuple(claim.id for claim in paper.variants),
                outline=paper.outline.results,
            )
            for key, paper in review.papers.items()
        )
        return cls(
            papers=tuple(papers),
            results=tuple(map(_Result.of, review.results.values())),
            claims=tuple(claim for claim in claims if claim.id in entries),
            related=tuple(claim for claim in claims if claim.id not in entries),
            **stamp,
        )

    def outlines(self) -> list[Outline]:
        return [Outline(p.id, p.title, p.declared, p.caveats, p.outline) for p in self.papers]


class Listing(Stamped):
    """Claims as they are stated. None of them was run."""

    kind: Literal["show"] = "show"
    claims: tuple[Entry, ...]
