"""What the page reads of the JSON that `verify`, `show`, `analyze` and `play` print."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, Field, StrictBool, StringConstraints, model_validator

from limitcheck.checkers.claims.results import Finding, Report, Result, Scope, Verdict
from limitcheck.spec import InputError, Outcome, Table
from limitcheck.spec.errors import located
from limitcheck.spec.formats.documents import (
    FORMAT,
    Natural,
    StoredSize,
    parse_json,
    read_text,
    validate,
)
from limitcheck.spec.generation import Bounds, Point
from limitcheck.spec.generation.referee import Call

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Result(BaseModel):
    verdict: Verdict
    scope: _Text
    assumes: tuple[str, ...]
    counterexample: dict[str, Any] | None
    explanation: tuple[str | Table, ...]

    @model_validator(mode="after")
    def _has_its_evidence(self) -> Self:
        if (self.verdict is Verdict.REFUTED) != (self.counterexample is not None):
            raise InputError("a refutation comes with a counterexample, and nothing else does")
        return self

    def result(self) -> Result:
        scope = Scope(self.scope)
        return Result(self.verdict, scope, self.assumes, self.explanation, self.counterexample)


class _Control(_Result):
    description: str


class _Claim(_Result):
    id: _Text
    statement: str
    expected: Verdict
    rests_on: tuple[str, ...]
    controls: tuple[_Control, ...]
    finding: Finding | None

    def report(self) -> Report:
        controls = {control.description: control.result() for control in self.controls}
        parts = (self.result(), controls, self.rests_on, self.finding)
        return Report(self.id, self.statement, self.expected, *parts)


class _Run(BaseModel):
    """What every document records. `saved_in` is the name of its file, unless it is fresh."""

    versions: dict[str, str]
    seed: int | None
    budgets: dict[str, str | bool | int | float | None]
    saved_in: str | None


class Verification(_Run):
    kind: Literal["verify", "show"]
    claims: tuple[_Claim, ...]


class Level(BaseModel):
    noise: Natural
    value: StoredSize | None
    lower: StoredSize
    upper: StoredSize
    witness: tuple[Point, ...] | None

    @model_validator(mode="after")
    def _within_bounds(self) -> Self:
        if self.lower > self.upper or self.value != (
            self.lower if self.lower == self.upper else None
        ):
            raise InputError("the value does not agree with its lower and upper bounds")
        return self

    @property
    def text(self) -> str:
        return str(Bounds(self.lower, self.upper))


class _Decision(BaseModel):
    holds: StrictBool | None
    because: tuple[str, ...]


class Analysis(_Run):
    kind: Literal["analyze"]
    name: str
    hypotheses: dict[str, Any] | None = Field(alias="class")
    formula: str | None
    levels: tuple[Level, ...] = Field(min_length=1)
    explanation: tuple[str, ...]
    notions: dict[str, _Decision]


class Game(_Run):
    kind: Literal["play"]
    hypotheses: dict[str, Any] = Field(alias="class")
    rounds: tuple[Call, ...]
    outcome: Outcome
    explanation: tuple[str, ...]


Run: TypeAlias = Verification | Analysis | Game

_MODELS: dict[str, type[Run]] = {
    "verify": Verification,
    "show": Verification,
    "analyze": Analysis,
    "play": Game,
}


def read_run(text: str, saved_in: str | None = None) -> Run:
    """A command's JSON, checked for its shape and not for its truth."""
    data = parse_json(text)
    kind = data.get("kind") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in _MODELS:
        raise InputError("expected what verify, show, analyze or play prints with --json")
    if data.get("format") != FORMAT:
        raise InputError(f"this is format {data.get('format')!r}, and we read format {FORMAT}")
    return validate(_MODELS[kind], {**data, "saved_in": saved_in})


def load_run(path: Path) -> Run:
    with located(path):
        return read_run(read_text(path), path.name)


def holds_results(path: Path) -> bool:
    """Whether a file is a command's output, which no class file can be taken for."""
    try:
        data = parse_json(read_text(path))
    except InputError:
        return False
    return isinstance(data, dict) and "kind" in data
