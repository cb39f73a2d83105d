"""What decides things: papers, their claims and searches, and the engines for NC_n."""

from typing import TYPE_CHECKING, Any

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.claims.claim import Claim, Control
from limitcheck.checkers.claims.claim_reports import Finding, FindingKind, Report, Scope, Verdict
from limitcheck.checkers.claims.figures import record_largest
from limitcheck.checkers.claims.papers import NumberedResult, Paper, claims_of
from limitcheck.checkers.claims.searches import (
    Budget,
    Draw,
    Exhaust,
    Obligation,
    Proposal,
    Prove,
    Search,
)
from limitcheck.checkers.kinds.engines import analyze, fast_dimension, nc

if TYPE_CHECKING:
    from limitcheck.checkers.smt.gateway import Problem

__all__ = [
    "Budget",
    "Claim",
    "Control",
    "Draw",
    "Exhaust",
    "Finding",
    "FindingKind",
    "NumberedResult",
    "Obligation",
    "Paper",
    "Problem",
    "Proposal",
    "Prove",
    "Report",
    "Scope",
    "Search",
    "Verdict",
    "analyze",
    "assume",
    "claims_of",
    "fast_dimension",
    "nc",
    "record_largest",
]


def __getattr__(name: str) -> Any:
    """`Problem` needs Z3, which replaying a counterexample must be able to do without."""
    if name != "Problem":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from limitcheck.checkers.smt.gateway import Problem

    return Problem
