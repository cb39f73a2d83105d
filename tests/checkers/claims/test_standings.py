"""A result's status, and every word about it, comes from the verdicts of the run."""

import json
from dataclasses import replace

import pytest

from limitcheck.checkers.claims import standing_sentences
from limitcheck.checkers.claims.claim_reports import (
    TRACE,
    Finding,
    Report,
    Result,
    Scope,
    Verdict,
    deciding_first,
)
from limitcheck.checkers.claims.papers import NumberedResult, Paper
from limitcheck.checkers.claims.standings import Review
from limitcheck.questions.verification import Verification
from limitcheck.spec import Table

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


def review(*reports, **options):
    theorem = NumberedResult("theorem-1", "It holds.", main=True)
    paper = Paper("p", "A paper", claims=(), results=[theorem], caveats=["We read half."])
    return Verification(reports, [paper], [THEOREM.id], **options)


def document(run):
    return json.loads(json.dumps(run.data()))


def in_full(report, run):
    shown = review(*run.reports.values(), asked=[report.id], kind="show")
    return " ".join(map(str, shown.steps(explain=True)))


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
        ([replace(THEOREM, result=REFUTED), slip()], "false", None, FALSE),
        ([THEOREM, slip(covered=())], "open", None, GAP),
        ([THEOREM, slip(repairs=())], "open", None, GAP),
        ([THEOREM, slip(None)], "open", None, GAP),
        ([THEOREM, replace(STEP, result=REFUTED), slip()], "open", True, UNSETTLED),
        ([THEOREM, slip(False)], "false", False, FALSE),
        ([slip(False)], "false", False, FALSE),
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
        assert "survives" not in str([*run.steps(), in_full(reports[-1], run)])
    assert document(Verification.read(data)) == data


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
    assert "2 refuted (1 shows a slip of its paper, 1 is our own variant)" in run.headline
    assert "Caveat: We read half." in in_full(slip(), run)
    assert "The repair holds in this run, so Theorem 1 survives this slip." in in_full(slip(), run)
    assert "Our own variant: It fails." in in_full(variant, run)


def test_results_are_listed_as_a_paper_would_list_them():
    names = ["theorem-1", "theorem-c.2", "corollary-3", "corollary-4", "lemma-5"]
    reports = [replace(THEOREM, id=f"q/{name}", result=REFUTED) for name in names]
    assert (
        "5 are false (Theorems 1 and C.2, Corollaries 3 and 4, Lemma 5)"
        in standing_sentences.statuses(
            Review(reports, [Paper("q", "A paper", claims=())]).papers["q"]
        )
    )
    assert (
        standing_sentences.conclusion(Review(reports).papers["q"])
        == "Of 5 claims in this run, 5 are refuted."
    )


def test_the_refutation_of_a_false_theorem_comes_before_its_other_claims():
    run = review(THEOREM, STEP, slip(False), asked=[THEOREM.id], kind="show")
    assert document(run)["results"][0]["claims"] == [slip().id, THEOREM.id, STEP.id]
    assert str(run).index(f"Claim {slip().id}") < str(run).index(f"Claim {THEOREM.id}\n")
    assert "status false" in run.headline and "tested" not in run.headline


def test_a_long_table_is_shown_only_on_request_and_after_the_deciding_step():
    table = Table(("round",), tuple((f"move {k}",) for k in range(9)))
    steps = deciding_first([table, "Round 9 is wrong."])
    run = review(replace(slip(), result=replace(REFUTED, steps=steps)), kind="show")
    assert "Round 9 is wrong." in str(run) and "move" not in str(run) and TRACE not in str(run)
    assert [step for step in run.steps(explain=True) if step in steps] == [
        "Round 9 is wrong.",
        table,
    ]


def test_saving_a_false_theorem_saves_its_refutation():
    saved = review(THEOREM, slip(False), asked=[THEOREM.id], kind="show").evidence()
    assert [each["claim"] for each in saved["counterexamples"]] == [THEOREM.id, slip().id]


@pytest.mark.parametrize("others", [[], [replace(STEP, result=UNKNOWN)]])
def test_a_result_is_not_called_open_while_a_claim_that_could_refute_it_has_no_verdict(others):
    step = slip(None)
    run = Verification([THEOREM, step, *others], [], [THEOREM.id, STEP.id])
    assert run.results[THEOREM.id].status == "unknown"
    assert standing_sentences.fate(step, run).endswith("does not settle Theorem 1.")


def test_the_last_sentence_comes_before_the_short_table_that_leads_up_to_it():
    table = Table(("round",), (("1",),))
    assert deciding_first(["Given.", table, "It fails."]) == ("Given.", "It fails.", table)
