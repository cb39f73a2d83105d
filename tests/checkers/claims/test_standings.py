"""A result's status, and every word about it, comes from the verdicts of the run."""

import json
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO

import pytest

from limitcheck.checkers.claims import standing_sentences
from limitcheck.checkers.claims.claim_reports import Finding, Report, Result, Scope, Verdict
from limitcheck.checkers.claims.outlines import Outline, ResultOutline
from limitcheck.checkers.claims.standings import Review
from limitcheck.questions.verification import Verification
from limitcheck.render.claim_view import show_report, summary_steps
from limitcheck.spec.formats.documents import validate

TESTED = Result(Verdict.TESTED, Scope("small cases", 7))
PROVED = Result(Verdict.PROVED, Scope("all k"))
REFUTED = Result(Verdict.REFUTED, Scope("some"), counterexample={"k": 1})
UNKNOWN = Result(Verdict.UNKNOWN, Scope("time ran out"))

THEOREM = Report("p/theorem-1", "", Verdict.TESTED, TESTED, {"wrong": REFUTED}, states_result=True)
STEP = Report("p/theorem-1/step", "", Verdict.PROVED, PROVED, {"wrong": REFUTED})
LEAN = replace(STEP, id="p/theorem-1/lean", states_result=True, needs_lean=True)


def slip(survives=True, kind="algorithm", repairs=(THEOREM.id,), covered=(THEOREM.id,)):
    finding = Finding("It fails.", survives, "Mend it.", repairs, kind=kind)
    key = "p/theorem-1/printed"
    return Report(key, "", Verdict.REFUTED, REFUTED, finding=finding, covered_by=covered)


def review(*reports):
    theorem = ResultOutline(THEOREM.id, "Theorem 1", "It holds.", main=True, needs=(THEOREM.id,))
    return Review(reports, [Outline("p", "A paper", True, ("We read half.",), (theorem,))])


def document(run):
    return json.loads(
        json.dumps(Verification.of(run, dict.fromkeys(run.reports), kind="verify").data())
    )


def in_full(report, run):
    with redirect_stdout(StringIO()) as text:
        show_report(report, run)
    return " ".join(text.getvalue().split())


NO_FAILURE, UNSETTLED = "No main theorem fails", "This run does not show"
GAP, FALSE = "No main theorem is refuted, but", "A main theorem fails as stated"


@pytest.mark.parametrize(
    ("reports", "status", "survives", "conclusion"),
    [
        ([THEOREM, slip()], "repaired", True, NO_FAILURE),
        ([slip()], "unknown", None, UNSETTLED),
        ([replace(THEOREM, result=UNKNOWN), slip()], "unknown", None, UNSETTLED),
        ([replace(THEOREM, controls={"wrong": TESTED}), slip()], "unknown", None, UNSETTLED),
        ([replace(THEOREM, controls={"wrong": UNKNOWN}), slip()], "unknown", None, UNSETTLED),
        ([THEOREM, replace(slip(), result=UNKNOWN)], "unknown", None, UNSETTLED),
        ([THEOREM, replace(slip(), result=TESTED)], "unknown", None, UNSETTLED),
        ([replace(THEOREM, rests_on=(slip().id,)), slip(kind="ours")], "unknown", True, UNSETTLED),
        ([THEOREM, slip(covered=None)], "unknown", None, UNSETTLED),
        ([replace(THEOREM, result=REFUTED), slip()], "open", None, FALSE),
        ([THEOREM, slip(covered=())], "open", None, GAP),
        ([THEOREM, slip(repairs=())], "open", None, GAP),
        ([THEOREM, slip(None)], "open", None, GAP),
        ([THEOREM, replace(STEP, result=REFUTED), slip()], "open", True, UNSETTLED),
        ([THEOREM, slip(False)], "open", False, FALSE),
        ([THEOREM, slip(kind="statement")], "repaired", True, FALSE),
        ([THEOREM, slip(kind="ours")], "stands", True, NO_FAILURE),
        ([THEOREM, replace(LEAN, result=UNKNOWN), slip()], "repaired", True, NO_FAILURE),
    ],
)
def test_status_and_fate_follow_the_verdicts(reports, status, survives, conclusion):
    run = review(*reports)
    data = document(run)
    assert [result["status"] for result in data["results"]] == [status]
    assert data["claims"][-1]["finding"]["theorem_survives"] is survives
    assert data["papers"][0]["conclusion"].startswith(conclusion)
    if not survives:
        assert "survives" not in str([*summary_steps(run), in_full(reports[-1], run)])
    read = validate(Verification, data)
    assert document(Review([claim.report() for claim in read.claims], read.outlines())) == data


def test_a_lemma_is_never_the_evidence_and_lean_is_the_strongest():
    def evidence(*reports):
        run = review(*reports)
        found = document(run)["results"][0]["evidence"]
        return found and found["verdict"], standing_sentences.evidence(run.results[THEOREM.id])

    assert evidence(STEP) == (None, "parts only")
    assert evidence(THEOREM, STEP) == ("tested", "tested, 7 cases")
    whole = replace(STEP, states_result=True)
    assert evidence(THEOREM, whole) == ("proved", "proved in its scope")
    assert evidence(whole, LEAN, THEOREM) == ("proved", "proved in Lean")
    assert evidence(THEOREM, replace(LEAN, controls={"wrong": PROVED}))[0] == "tested"


def test_slips_are_counted_apart_from_our_variants_and_carry_the_caveats():
    variant = replace(slip(kind="ours"), id="p/theorem-1/variant")
    run = review(THEOREM, slip(), variant)
    (paper,) = document(run)["papers"]
    assert (paper["slips"], paper["variants"]) == ([slip().id], [variant.id])
    assert (
        "2 refuted (1 shows a slip of its paper, 1 is our own variant)"
        in list(summary_steps(run))[-1]
    )
    assert "Caveat: We read half." in in_full(slip(), run)
    assert "The repair holds in this run, so Theorem 1 survives this slip." in in_full(slip(), run)
    assert "No error of the paper: It fails." in in_full(variant, run)


def test_results_are_listed_as_a_paper_would_list_them():
    names = ["theorem-1", "theorem-c.2", "corollary-3", "corollary-4", "lemma-5"]
    reports = [replace(THEOREM, id=f"q/{name}", result=REFUTED) for name in names]
    assert (
        "5 are open (Theorems 1 and C.2, Corollaries 3 and 4, Lemma 5)"
        in standing_sentences.statuses(Review(reports, [Outline("q", "A paper", True)]).papers["q"])
    )
    assert (
        standing_sentences.conclusion(Review(reports).papers["q"])
        == "Of 5 claims in this run, 5 are refuted."
    )


def test_a_finding_alone_promises_nothing():
    assert (
        slip().finding.steps()[0]
        == "What fails: It fails. The theorem survives if the repair holds."
    )
