"""One test for each claim of our papers, and what every paper must declare."""

from dataclasses import replace

import pytest

from limitcheck.checkers import Budget, Verdict
from limitcheck.checkers.claims.catalog import builtin_claims, of_papers
from limitcheck.checkers.claims.claim_reports import Report, Result, Scope, result_of
from limitcheck.checkers.claims.tasks import ClaimTask, Request, declarations, perform
from limitcheck.outputs import write_json
from limitcheck.questions.saved_counterexamples import Counterexamples
from limitcheck.questions.verification import Verification
from support.commands import run, run_without_z3

CLAIMS = builtin_claims()
RESULTS = {
    "noisy": "definition-3.2 theorem-3.1 theorem-3.3 corollary-3.4 lemma-3.5 lemma-3.6 "
    "corollary-3.7 lemma-3.8 theorem-3.9 theorem-3.10 theorem-b.2 theorem-b.3 theorem-b.4 "
    "lemma-c.2 theorem-c.3 lemma-d.2",
    "shuffle": " ".join(f"lemma-{k}" for k in range(1, 12))
    + " corollary-3 corollary-4 theorem-1 theorem-2 theorem-4",
}


@pytest.fixture(scope="module")
def replayed(tmp_path_factory):
    """Gathers reports, and at the end replays all their counterexamples.

    Z3 cannot load then, except for the two claims whose checks analyse infinite classes.
    """
    reports = []
    yield reports
    for analysing, replay in [(False, run_without_z3), (True, run)]:
        saved = Counterexamples.of(
            r for r in reports if (r.id in ("noisy/implications", "noisy/unions")) == analysing
        )
        if saved.counterexamples:
            path = tmp_path_factory.mktemp("claims") / "saved.json"
            write_json(path, saved.data())
            replay("replay", path, "--timeout", "inf")


@pytest.mark.parametrize(
    "claim",
    [
        pytest.param(
            claim, id=key, marks=pytest.mark.lean if claim.needs_lean else pytest.mark.slow
        )
        for key, claim in CLAIMS.items()
    ],
)
def test_the_claim_is_as_expected_and_any_repair_covers_its_counterexample(claim, replayed):
    unchecked = claim.report(Result(Verdict.UNKNOWN, Scope("not run")), {})
    report = perform(ClaimTask(Request(Budget(), lean=True), unchecked, (), ()))
    replayed.append(report)
    assert report.result.verdict is claim.expected_verdict, report.result
    assert all(c.verdict is Verdict.REFUTED for c in report.controls.values()), report.controls
    assert report.covered_by or not claim.finding


def test_every_claim_can_fail_and_every_finding_has_a_kind_and_a_repair():
    for claim in CLAIMS.values():
        if claim.expected_verdict is Verdict.REFUTED:
            assert claim.finding and claim.finding.kind and claim.repaired_by, claim.id
            repairs = [CLAIMS[key] for key in claim.repaired_by]
            assert not any(r.needs_lean or r.expected == "refuted" for r in repairs), claim.id
        else:
            assert claim.controls and not claim.finding, claim.id


def test_our_own_variants_are_not_called_slips():
    ours = {
        key.rpartition("/")[2]
        for key, c in CLAIMS.items()
        if c.finding and c.finding.kind == "ours"
    }
    assert ours >= {
        *("extended-to-no-noise", "generator-counting-rounds", "for-definition-2.4"),
        *("query-values-in-our-copy", "rare-letters-unqueried", "any-position"),
        "light-branches-in-budget",
    }


@pytest.mark.parametrize("name", RESULTS)
def test_each_result_is_declared_and_has_claims(name):
    catalog = of_papers([name])
    results = catalog.papers[name].results
    assert {f"{name}/{r.id}" for r in results} == set(map(result_of, catalog.claims))
    assert {result.id for result in results} >= set(RESULTS[name].split())
    assert any(result.main for result in results)
    assert all(result.statement and result.headline for result in results)


def test_the_summary_of_a_run_as_expected_fits_64_lines_of_100_columns():
    def as_expected(claim) -> Report:
        result = Result(claim.expected_verdict, Scope("some", 99_999), ("something",))
        controls = {c.description: Result(Verdict.REFUTED, Scope("some")) for c in claim.controls}
        return replace(claim.report(result, controls), covered_by=tuple(claim.repaired_by))

    reports = [as_expected(claim) for claim in CLAIMS.values() if not claim.needs_lean]
    declared = declarations(of_papers(RESULTS), list(CLAIMS))
    review = Verification(reports, *declared, by_result=True)
    lines = str(review).splitlines()
    assert len(lines) <= 64 and max(map(len, lines)) <= 100, "\n".join(lines)
    assert "unknown" not in {standing.status for standing in review.results.values()}
    assert "Lean" not in "".join(line for line in lines if "proved" in line)
