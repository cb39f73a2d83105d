"""Runs, arranged as the page shows them: claims by paper and result, and games by class."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from limitcheck.checkers.claims.catalog import PAPERS
from limitcheck.checkers.claims.results import Report, Verdict
from limitcheck.cli.report.documents import Analysis, Game, Run, Verification
from limitcheck.cli.status import Status
from limitcheck.cli.views.claims import status_of
from limitcheck.spec import InputError, Outcome


def result_of(claim_id: str) -> str:
    """The result of which a claim is a part: paper/result/part gives paper/result."""
    return "/".join(claim_id.split("/")[:2])


def words(name: str) -> str:
    """Part of an id as text: definition-d.1 gives definition D.1."""
    return re.sub(r"\b[a-z](?=\.\d)", lambda letter: letter[0].upper(), name.replace("-", " "))


def result_title(result_id: str) -> str:
    """For noisy/lemma-c.2, Lemma C.2."""
    title = words(result_id.rpartition("/")[2])
    return title[:1].upper() + title[1:]


@dataclass
class Paper:
    """The claims that share a prefix, under the results of which they are parts."""

    title: str
    results: dict[str, list[Report]] = field(default_factory=dict)

    @property
    def claims(self) -> list[Report]:
        return [claim for parts in self.results.values() for claim in parts]

    def with_verdict(self, verdict: str) -> list[Report]:
        return [claim for claim in self.claims if claim.result.verdict == verdict]

    @property
    def controls(self) -> Counter[Verdict]:
        return Counter(c.verdict for claim in self.claims for c in claim.controls.values())


@dataclass
class Study:
    """One class, with whatever was run on it."""

    title: str
    hypotheses: Mapping[str, Any] | None
    analysis: Analysis | None = None
    games: list[Game] = field(default_factory=list)

    def definition(self) -> Iterator[tuple[str, str]]:
        """The entries of its class file."""

        def text(value: object) -> str:
            return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

        for key, value in (self.hypotheses or {}).items():
            if isinstance(value, dict):
                for name, entry in value.items():
                    if key == "families" and isinstance(entry, dict):
                        yield from ((f"{name}: {part}", text(v)) for part, v in entry.items())
                    else:
                        yield name, text(entry)
            elif key == "regions" and isinstance(value, list):
                for region in filter(lambda region: isinstance(region, dict), value):
                    yield f"in exactly {text(region.get('in'))}", f"{region.get('size')} points"
            elif key != "name":
                yield key, text(value)


def refuse_repeats(ids: Iterable[str]) -> None:
    """Two runs of one claim could disagree, and the page would have to hide one of them."""
    for claim_id, count in Counter(ids).items():
        if count > 1:
            raise InputError(f"the claim {claim_id!r} is given {count} times; keep one run of it")


class Contents:
    """Everything on the page."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = runs
        found = [(c, run) for run in runs if isinstance(run, Verification) for c in run.claims]
        refuse_repeats(claim.id for claim, _ in found)
        self.claims = {claim.id: claim.report() for claim, _ in found}
        self.saved_in = {claim.id: run.saved_in for claim, run in found}
        self.partly_saved = len({name is None for name in self.saved_in.values()}) > 1
        papers: dict[str, Paper] = {}
        for claim in self.claims.values():
            prefix = claim.id.partition("/")[0] if "/" in claim.id else ""
            paper = papers.setdefault(prefix, Paper(PAPERS.get(prefix, prefix or "Other claims")))
            paper.results.setdefault(result_of(claim.id), []).append(claim)
        self.papers = list(papers.values())
        self.studies = [Study(r.name, r.hypotheses, r) for r in runs if isinstance(r, Analysis)]
        for game in (run for run in runs if isinstance(run, Game)):
            self._study_for(game).games.append(game)

    def _study_for(self, game: Game) -> Study:
        for study in self.studies:
            if study.hypotheses == game.hypotheses:
                return study
        self.studies.append(Study(str(game.hypotheses.get("name", "A class")), game.hypotheses))
        return self.studies[-1]

    @property
    def status(self) -> Status:
        """The exit status of the worst run."""
        claims = status_of(list(self.claims.values()))
        games = [game for study in self.studies for game in study.games]
        if claims is Status.FAILED or any(game.outcome is Outcome.VIOLATED for game in games):
            return Status.FAILED
        levels = [level for s in self.studies if s.analysis for level in s.analysis.levels]
        return Status.UNKNOWN if any(level.value is None for level in levels) else claims
