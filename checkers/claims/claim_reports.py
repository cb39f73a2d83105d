"""What checking a claim yields. All of it is plain data, so it can cross between processes."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any

from limitcheck.spec import InputError, Step, Table
from limitcheck.spec.errors import unknown

TRACE = "The full trace follows."
"""In the steps of a counterexample, this parts those that decide it from the rest of the run."""

_BRIEF_ROWS = 4


def paper_of(claim_id: str) -> str:
    """The paper's part of an id: paper/result/part gives paper."""
    return claim_id.partition("/")[0] if "/" in claim_id else ""


def result_of(claim_id: str) -> str:
    """The result of which a claim is a part: paper/result/part gives paper/result."""
    return "/".join(claim_id.split("/")[:2])


def deciding_first(steps: Sequence[Step]) -> tuple[Step, ...]:
    """An argument with its long tables moved after `TRACE`, unless it places `TRACE` itself.

    A short table that only leads up to the last sentence comes after that sentence.
    """
    if TRACE in steps:
        return tuple(steps)
    long = [step for step in steps if isinstance(step, Table) and step.rows[_BRIEF_ROWS:]]
    rest = [step for step in steps if step not in long]
    match rest:
        case [*before, Table() as table, str() as last]:
            rest = [*before, last, table]
    return (*rest, TRACE, *long) if long and rest else tuple(rest or steps)


class Verdict(StrEnum):
    """See docs/verdicts.md. None of these means anything without its scope."""

    PROVED = "proved"
    CHECKED = "checked"
    TESTED = "tested"
    REFUTED = "refuted"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Scope:
    """What was searched. `cases` counts those that met the premises, where they were run."""

    text: str
    cases: int | None = None
    figures: Mapping[str, float] = field(default_factory=dict, hash=False)
    """What the search measured, by name."""

    def __str__(self) -> str:
        figures = (f"{name}: {value:,.6g}" for name, value in self.figures.items())
        text = "; ".join([self.text, *figures])
        if self.cases is None:
            return text
        return f"{self.cases:,} case{'' if self.cases == 1 else 's'}: {text}"


@dataclass(frozen=True)
class Result:
    """A verdict with its scope, what it takes on trust, and the argument for it."""

    verdict: Verdict
    scope: Scope
    assumes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    counterexample: Mapping[str, Any] | None = None

    @property
    def deciding(self) -> tuple[Step, ...]:
        """The steps that decide the verdict."""
        return self.steps[: [*self.steps, TRACE].index(TRACE)]

    @property
    def trace(self) -> tuple[Step, ...]:
        """The rest of the run, for a reader who wants to follow all of it."""
        return self.steps[len(self.deciding) + 1 :]


class FindingKind(StrEnum):
    """Where a paper slips. `OURS` is no slip: it is our variant, our reading or our copy."""

    STATEMENT = "statement"
    DEFINITION = "definition"
    ALGORITHM = "algorithm"
    PROOF_STEP = "proof-step"
    OURS = "ours"


@dataclass(frozen=True)
class Finding:
    """What exactly fails, the repair, and what the repair would settle if it holds.

    `theorem_survives` is True if the repair saves the result, False if it only gives a weaker one,
    and None if it leaves the result open. Nothing is said to survive unless the claims in
    `repaired_by` hold in the same run, and one of them holds on this claim's counterexample.
    """

    fails: str
    theorem_survives: bool | None
    repair: str
    repaired_by: tuple[str, ...] = ()
    credit: str = ""
    _: KW_ONLY
    kind: FindingKind | str | None = None
    adds_premise: bool = False
    """The repair is a further premise, so it rules the counterexample out and cannot hold on it."""

    def __post_init__(self) -> None:
        if self.kind is not None and self.kind not in tuple(FindingKind):
            raise InputError(unknown("kind of finding", str(self.kind), map(str, FindingKind)))
        if isinstance(self.repaired_by, str):
            raise InputError(f"repaired_by is a list of ids: write [{self.repaired_by!r}]")


@dataclass(frozen=True)
class Report:
    """A claim as it was stated and as it was found, with a result for each control."""

    id: str
    statement: str
    expected: Verdict
    result: Result
    controls: Mapping[str, Result] = field(default_factory=dict)
    rests_on: tuple[str, ...] = ()
    finding: Finding | None = None
    _: KW_ONLY
    states_result: bool = False
    needs_lean: bool = False
    covered_by: tuple[str, ...] | None = None
    """The claims of the repair that cover this counterexample, or None if none was asked."""
    method: str = ""
    supports: tuple[str, ...] = ()
    """The claims that rest on this one."""
    parts: tuple[str, ...] = ()

    @property
    def refuted(self) -> bool:
        return self.result.verdict is Verdict.REFUTED

    @property
    def refutes_statement(self) -> bool:
        """Whether this is a refutation of what its result says, and not only of how it is shown."""
        found = self.finding
        wrong = found and (found.kind == FindingKind.STATEMENT or found.theorem_survives is False)
        return self.refuted and (self.states_result or bool(wrong))

    @property
    def passed(self) -> bool:
        """Whether the claim holds in its scope, with every control refuted."""
        no_pass = self.result.verdict in (Verdict.REFUTED, Verdict.UNKNOWN)
        return not no_pass and all(c.verdict is Verdict.REFUTED for c in self.controls.values())

    @property
    def surprising(self) -> bool:
        """Whether a definite verdict is not the expected one, or a control survived."""
        return self.result.verdict not in (self.expected, Verdict.UNKNOWN) or any(
            control.verdict not in (Verdict.REFUTED, Verdict.UNKNOWN)
            for control in self.controls.values()
        )

    @property
    def undecided(self) -> bool:
        """Whether the claim or a control was left unknown."""
        return any(r.verdict is Verdict.UNKNOWN for r in (self.result, *self.controls.values()))

    @property
    def as_expected(self) -> bool:
        return not self.surprising and not self.undecided
