"""What `verify --json` and `show --json` print, and the one reader of what any release printed.

Statuses and conclusions are written for other programs. The reader computes them again.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace
from math import isfinite
from typing import Any, TypeVar

from pydantic import RootModel

from limitcheck.checkers.claims import standing_sentences
from limitcheck.checkers.claims.catalog import Catalog, installed, paper_claims
from limitcheck.checkers.claims.claim_reports import (
    Report,
    Result,
    Scope,
    Verdict,
    paper_of,
    result_of,
)
from limitcheck.checkers.claims.papers import NumberedResult, Paper
from limitcheck.checkers.claims.standings import PaperStanding, Review, Standing
from limitcheck.checkers.claims.tasks import declarations
from limitcheck.spec import InputError, Table
from limitcheck.spec.errors import located
from limitcheck.spec.formats.documents import portable, validate

T = TypeVar("T")


def stated(report: Report) -> dict[str, Any]:
    """The fields of a claim that do not depend on a run."""
    names = ("id", "statement", "method", "expected", "rests_on", "supports", "parts")
    return {name: getattr(report, name) for name in names}


def _verdict(result: Result) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "scope": str(result.scope),
        "cases": result.scope.cases,
        "figures": {name: x if isfinite(x) else str(x) for name, x in result.scope.figures.items()},
        "assumes": result.assumes,
        "counterexample": result.counterexample,
        "explanation": [vars(step) if isinstance(step, Table) else step for step in result.steps],
    }


def _claim(report: Report, review: Review) -> dict[str, Any]:
    finding = report.finding and vars(report.finding) | {
        "theorem_survives": review.survives(report),
        "result": result_of(report.id),
        "if_repair_holds": report.finding.theorem_survives,
        "covered_by": report.covered_by,
        "fate": review.fates.get(report.id),
        "conclusion": standing_sentences.fate(report, review) if report.refuted else None,
        "caveats": review.papers[paper_of(report.id)].caveats,
    }
    return {
        **stated(report),
        **_verdict(report.result),
        "controls": [{"description": k, **_verdict(v)} for k, v in report.controls.items()],
        "finding": finding,
        "states_result": report.states_result,
        "needs_lean": report.needs_lean,
    }


def _result(standing: Standing) -> dict[str, Any]:
    best = standing.evidence
    evidence = best and {
        "claim": best.id,
        "verdict": best.result.verdict,
        "scope": str(best.result.scope),
        "assumes": best.result.assumes,
        "lean": best.needs_lean,
    }
    return asdict(standing.numbered) | {
        "id": standing.id,
        "status": standing.status,
        "false_as_stated": standing.false_as_stated,
        "evidence": evidence,
        "claims": [claim.id for claim in standing.claims],
        "not_run": standing.not_run,
    }


def _paper(paper: PaperStanding) -> dict[str, Any]:
    return {
        "id": paper.id,
        "title": paper.title,
        "declared": paper.declared is not None,
        "conclusion": standing_sentences.conclusion(paper),
        "caveats": paper.caveats,
        "slips": [claim.id for claim in paper.slips],
        "variants": [claim.id for claim in paper.variants],
        "outline": [asdict(s.numbered) | {"id": s.id, "needs": s.needs} for s in paper.standings],
    }


def written(asked: Sequence[Report], review: Review) -> dict[str, Any]:
    """A run as JSON data. The claims that were run only to explain the others are `related`."""
    ids = {report.id for report in asked}
    data = {
        "papers": [_paper(paper) for paper in review.papers.values()],
        "results": [_result(standing) for standing in review.results.values()],
        "claims": [_claim(report, review) for report in asked],
        "related": [_claim(r, review) for key, r in review.reports.items() if key not in ids],
    }
    return dict(portable(data))


def _as(kind: type[T], raw: object) -> T:
    return validate(RootModel[kind], raw).root  # type: ignore[valid-type]


def _read_verdict(raw: dict[str, Any], *, by_lean: bool) -> Result:
    """A scope's figures are in its text already. Only Lean can refute without a counterexample."""
    text = raw["scope"].removeprefix(str(Scope("", raw["cases"])))
    scope = {"text": text, "cases": raw["cases"]}
    result = _as(Result, raw | {"scope": scope, "steps": raw["explanation"]})
    if not text.strip():
        raise InputError("scope: a verdict comes with its scope")
    refuted, shown = result.verdict is Verdict.REFUTED, result.counterexample is not None
    if refuted != shown and not (refuted and by_lean and result.steps):
        raise InputError("a refutation comes with a counterexample, and no other verdict does")
    return result


def _read_claim(raw: dict[str, Any]) -> Report:
    finding = raw["finding"]
    parts = {
        "result": _read_verdict(raw, by_lean=raw["needs_lean"]),
        "controls": {c["description"]: _read_verdict(c, by_lean=True) for c in raw["controls"]},
        "finding": finding and finding | {"theorem_survives": finding["if_repair_holds"]},
        "covered_by": finding and finding["covered_by"],
    }
    return _as(Report, raw | parts)


def _read_paper(raw: dict[str, Any]) -> Paper:
    results = [result | {"id": result["id"].partition("/")[2]} for result in raw["outline"]]
    paper = Paper(
        raw["id"], _as(str, raw["title"]), claims=(), caveats=_as(list[str], raw["caveats"])
    )
    return replace(paper, results=_as(list[NumberedResult], results))


def _brought_up_to_date(claims: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The first release wrote no papers and no kinds of finding. The installed papers have them.

    Without them, a page would leave out the caveats, and take our own variants for slips.
    """
    reports = []
    for claim in claims:
        key, finding = claim["id"], claim["finding"]
        known = paper_claims(paper_of(key)).get(key) if paper_of(key) in installed() else None
        finding = finding and finding | {
            "kind": known and known.finding and known.finding.kind,
            "if_repair_holds": finding["theorem_survives"],
            "covered_by": None,
        }
        added = {"finding": finding, "needs_lean": False, "states_result": key == result_of(key)}
        reports.append(_read_claim(claim | added))
    return written(
        reports, Review(reports, *declarations(Catalog({}, {}), [r.id for r in reports]))
    )


def _read(data: dict[str, Any]) -> dict[str, Any]:
    if "papers" not in data:
        data = data | _brought_up_to_date(data["claims"])
    reports = []
    for field in ("claims", "related"):
        for number, raw in enumerate(data[field], start=1):
            with located(f"{field}[{number}]"):
                reports.append(_read_claim(raw))
    if len({report.id for report in reports}) < len(reports):
        raise InputError("a claim is given twice; keep one run of it")
    with located("papers"):
        needs = [key for p in data["papers"] for result in p["outline"] for key in result["needs"]]
        return {
            "reports": reports,
            "papers": [_read_paper(paper) for paper in data["papers"] if paper["declared"]],
            "needs": _as(list[str], needs),
            "asked": [report.id for report in reports[: len(data["claims"])]],
            **{name: data[name] for name in ("kind", "versions", "seed", "budgets")},
        }


def read(data: Any) -> dict[str, Any]:
    """The arguments of the `Verification` that printed this."""
    try:
        return _read(data)
    except KeyError as key:
        raise InputError(f"the key {key} is missing") from None
    except (TypeError, AttributeError):
        raise InputError("this is not laid out as verify and show print it with --json") from None
