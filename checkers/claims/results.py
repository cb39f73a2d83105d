"""What checking a claim yields. All of it is plain data, so it can cross between processes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from limitcheck.spec import Step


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

    def __str__(self) -> str:
        if self.cases is None:
            return self.text
        return f"{self.cases:,} case{'' if self.cases == 1 else 's'}: {self.text}"


@dataclass(frozen=True)
class Result:
    """A verdict with its scope, what it takes on trust, and the argument for it."""

    verdict: Verdict
    scope: Scope
    assumes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    counterexample: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Finding:
    """What exactly fails in a paper, whether the theorem survives, and the repair.

    `theorem_survives` is None where that is open. `repaired_by` names the claims that check it.
    """

    fails: str
    theorem_survives: bool | None
    repair: str
    repaired_by: tuple[str, ...] = ()
    credit: str = ""

    @property
    def fate(self) -> str:
        """What becomes of the theorem, as a predicate."""
        fates = {True: "survives", False: "does not survive as stated", None: "is not refuted"}
        return fates[self.theorem_survives]

    def steps(self) -> tuple[str, ...]:
        """The finding in sentences."""
        checked = f" Checked by {', '.join(self.repaired_by)}." if self.repaired_by else ""
        return (
            f"What fails: {self.fails} The theorem {self.fate}.",
            f"Repair: {self.repair}{checked}",
            *([self.credit] if self.credit else []),
        )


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
