"""The answers behind a report, fresh or saved, arranged as its page shows them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.checkers.claims.standings import Review
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.analysis_entries import level_table, notion_table
from limitcheck.questions.analysis_result import ClassAnalysis
from limitcheck.questions.attack_account import Attack
from limitcheck.questions.compared_definitions import ComparedDefinitions
from limitcheck.questions.decided_definition import DecidedDefinition, DecidedDefinitions
from limitcheck.questions.played_game import PlayedGame
from limitcheck.questions.verification import Verification
from limitcheck.spec import InputError, Step
from limitcheck.spec.errors import located
from limitcheck.spec.formats import describe_class, parse_class
from limitcheck.spec.formats.documents import FORMAT, parse_json, read_text, validate
from limitcheck.spec.wording import and_list

_READERS: dict[str, Callable[[Any], Any]] = {
    "verify": Verification.read,
    "show": Verification.read,
    "analyze": partial(validate, ClassAnalysis),
    "play": partial(validate, PlayedGame),
    "attack": partial(validate, Attack),
    "decide": lambda data: validate(
        DecidedDefinitions if "decisions" in data else DecidedDefinition, data
    ),
    "compare": partial(validate, ComparedDefinitions),
}


@dataclass(frozen=True)
class Run:
    """The answer to one question. `saved_in` is the name of its file, unless it is fresh."""

    answer: Any
    saved_in: str | None = None
    about: str = ""
    """The name by which a fresh answer's class was given."""
    remark: str = ""
    """What was attacked, where the report chose that itself."""
    promised: bool = True
    """False for a generator that is attacked only to show how it fails."""

    @property
    def stamp(self) -> Any:
        """What has the answer's `kind`, `versions`, `seed` and `budgets`."""
        return self.answer.stamp if isinstance(self.answer, Verification) else self.answer


def read_run(data: object, saved_in: str) -> Run:
    """A command's JSON, checked for its shape and not for its truth."""
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(data, dict) or not isinstance(kind, str) or kind not in _READERS:
        raise InputError(f"expected what one of {and_list(list(_READERS))} prints with --json")
    if data.get("format") != FORMAT:
        raise InputError(f"this is format {data.get('format')!r}, and we read format {FORMAT}")
    if "versions" not in data:  # or the page would give ours as those of the run
        raise InputError("versions: this key is missing")
    return Run(_READERS[kind](data), saved_in)


def load_run(path: Path) -> Run:
    with located(path):
        return read_run(parse_json(read_text(path)), path.name)


def refuse_repeats(runs: Iterable[Run], more: Iterable[str] = ()) -> None:
    """Two runs of one claim could disagree, and the page would have to hide one of them."""
    answers = (run.answer for run in runs if isinstance(run.answer, Verification))
    for key, count in Counter([*(c.id for answer in answers for c in answer.asked), *more]).items():
        if count > 1:
            raise InputError(f"the claim {key!r} is given {count} times; keep one run of it")


@dataclass
class Study:
    """One class, with whatever was run on it. The study with no `name` is of no one class."""

    name: str
    data: Mapping[str, Any] | None = None
    description: Sequence[Step] = ()
    runs: list[Run] = field(default_factory=list)
    left_out: Sequence[str] = ()

    @property
    def title(self) -> str:
        if not self.name:
            return (
                "Definitions and attacks"
                if any(r.stamp.kind == "attack" for r in self.runs)
                else "Definitions"
            )
        words = (self.data or {}).get("name", self.name)
        return self.name if words == self.name else f"{self.name}: {words}"


def _described(data: Mapping[str, Any] | None) -> Sequence[Step]:
    """The class of a saved document in words."""
    if data is None:
        return ()
    try:
        return call(Deadline(DEFAULT_TIMEOUT), lambda: describe_class(parse_class(data)))
    except (InputError, Stopped) as reason:
        return (f"The definition of this class could not be read: {reason}.",)


class Contents:
    """Everything on the page."""

    level_table, notion_table = staticmethod(level_table), staticmethod(notion_table)

    def __init__(self, runs: Sequence[Run], left_out: Mapping[str, Sequence[str]] = {}) -> None:
        """`left_out` says, for each class that was given by name, what could not be run on it."""
        self.runs = runs
        self.saved_in: dict[str, str | None] = {}
        self.review = self._review()
        self.partly_saved = len({name is None for name in self.saved_in.values()}) > 1
        self.studies: list[Study] = []
        for run in sorted(runs, key=lambda run: list(_READERS).index(run.stamp.kind)):
            if not isinstance(run.answer, Verification):
                study = self._study_for(run)
                study.runs.append(run)
                study.left_out = left_out.get(run.about, study.left_out)
        self.studies.sort(key=lambda study: not study.name)

    def _review(self) -> Review:
        """The claims of all the runs together, so that one run can hold another's repair."""
        refuse_repeats(self.runs)
        runs = [(r.answer, r.saved_in) for r in self.runs if isinstance(r.answer, Verification)]
        claims = [(claim, name) for answer, name in runs for claim in answer.asked]
        claims += [(claim, name) for answer, name in runs for claim in answer.reports.values()]
        reports = {}
        for claim, name in claims:
            if claim.id not in reports or claim.surprising:
                reports[claim.id], self.saved_in[claim.id] = claim, name
        papers = [p.declared for answer, _ in runs for p in answer.papers.values() if p.declared]
        return Review(reports.values(), papers, (key for answer, _ in runs for key in answer.needs))

    def _study_for(self, run: Run) -> Study:
        """A fresh answer goes by the name of its class, and a saved one by the class itself."""
        data = getattr(run.answer, "hypotheses", None) or getattr(run.answer, "class_data", None)
        for study in self.studies:
            if study.runs[0].about == run.about and (run.about or study.data == data):
                return study
        name = run.about and Path(run.about).name
        name = (
            name
            or getattr(run.answer, "name", "")
            or (str(data.get("name", "a class")) if data else "")
        )
        while any(study.name == name for study in self.studies):
            name += "′"
        description = getattr(run.answer, "description", ()) or _described(data)
        self.studies.append(Study(name, data, description))
        return self.studies[-1]

    @property
    def success(self) -> bool | None:
        """False if a verdict is a surprise or a promise is broken, and None if any is unknown."""
        answers = [run.answer for run in self.runs if run.promised]
        games = [answer.success for answer in answers if isinstance(answer, PlayedGame | Attack)]
        if False in (self.review.success, *games):
            return False
        levels = [level for a in answers if isinstance(a, ClassAnalysis) for level in a.levels]
        return None if any(level.value is None for level in levels) else self.review.success
