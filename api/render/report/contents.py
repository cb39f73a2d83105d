"""Runs, arranged as the page shows them: claims by paper and result, and games by class."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.checkers.claims.standings import Review
from limitcheck.checkers.claims.tasks import declarations
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call
from limitcheck.cli.status import Status
from limitcheck.questions.class_analysis import ClassAnalysis
from limitcheck.questions.played_game import PlayedGame
from limitcheck.questions.verification import Verification
from limitcheck.render.claim_view import status_of
from limitcheck.render.pictures import Picture
from limitcheck.render.report.report_inputs import Run
from limitcheck.spec import InputError, Outcome, Step
from limitcheck.spec.formats import describe_class, parse_class


@dataclass
class Study:
    """One class, with whatever was run on it."""

    title: str
    data: Mapping[str, Any] | None
    description: Sequence[Step]
    analysis: Run | None = None
    pictures: Sequence[Picture] = ()
    games: list[Run] = field(default_factory=list)


def _described(data: Mapping[str, Any] | None) -> Sequence[Step]:
    """The class of a saved document in words."""
    if data is None:
        return ()
    try:
        return call(Deadline(DEFAULT_TIMEOUT), lambda: describe_class(parse_class(data)))
    except (InputError, Stopped) as reason:
        return (f"The definition of this class could not be read: {reason}.",)


def claim_ids(runs: Iterable[Run]) -> list[str]:
    documents = (run.document for run in runs)
    return [claim.id for d in documents if isinstance(d, Verification) for claim in d.claims]


def refuse_repeats(ids: Iterable[str]) -> None:
    """Two runs of one claim could disagree, and the page would have to hide one of them."""
    for claim_id, count in Counter(ids).items():
        if count > 1:
            raise InputError(f"the claim {claim_id!r} is given {count} times; keep one run of it")


class Contents:
    """Everything on the page."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        self.saved_in: dict[str, str | None] = {}
        self.review = self._review()
        self.partly_saved = len({name is None for name in self.saved_in.values()}) > 1
        self.studies: list[Study] = []
        for run in runs:
            if isinstance(found := run.document, ClassAnalysis):
                steps = found.description or _described(found.hypotheses)
                drawn = list(found.pictures.values())
                self.studies.append(Study(found.name, found.hypotheses, steps, run, drawn))
        for run in runs:
            if isinstance(run.document, PlayedGame):
                self._study_for(run.document.class_data).games.append(run)

    def _review(self) -> Review:
        """The claims of all the runs together, so that one run can hold another's repair."""
        refuse_repeats(claim_ids(self.runs))
        runs = [(r.document, r.saved_in) for r in self.runs if isinstance(r.document, Verification)]
        claims = [(claim, name) for document, name in runs for claim in document.claims]
        claims += [(claim, name) for document, name in runs for claim in document.related]
        reports = {}
        for claim, name in claims:
            if claim.id not in reports or claim.report().surprising:
                reports[claim.id], self.saved_in[claim.id] = claim.report(), name
        outlines = {paper.id: paper for document, _ in runs for paper in document.outlines()}
        # A file of the first release has no caveats, and does not say which findings are our own.
        if old := [
            claim.id for document, _ in runs if not document.papers for claim in document.claims
        ]:
            papers, kinds = call(Deadline(DEFAULT_TIMEOUT), declarations, old)
            outlines = {paper.id: paper for paper in papers} | outlines
            for key, kind in kinds.items():
                if finding := reports[key].finding:
                    reports[key] = replace(reports[key], finding=replace(finding, kind=kind))
        return Review(reports.values(), outlines.values())

    def _study_for(self, data: Mapping[str, Any]) -> Study:
        for study in self.studies:
            if study.data == data:
                return study
        self.studies.append(Study(str(data.get("name", "A class")), data, _described(data)))
        return self.studies[-1]

    @property
    def status(self) -> Status:
        """The exit status of the worst run."""
        claims = status_of(self.review.reports.values())
        documents = [run.document for run in self.runs]
        games = [game for game in documents if isinstance(game, PlayedGame)]
        if claims is Status.FAILED or any(game.outcome is Outcome.VIOLATED for game in games):
            return Status.FAILED
        levels = [level for d in documents if isinstance(d, ClassAnalysis) for level in d.levels]
        return Status.UNKNOWN if any(level.value is None for level in levels) else claims
