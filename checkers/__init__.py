"""What decides things: papers, their claims and searches, and the engines for NC_n."""

from limitcheck.checkers.assumptions import assume
from limitcheck.checkers.claims.claim import Claim, Control
from limitcheck.checkers.claims.figures import record_largest
from limitcheck.checkers.claims.papers import NumberedResult, Paper, claims_of
from limitcheck.checkers.claims.results import Finding, FindingKind, Report, Scope, Verdict
from limitcheck.checkers.claims.searches import (
    Budget,
    Draw,
    Exhaust,
    Obligation,
    Proposal,
    Prove,
    Search,
)
from limitcheck.checkers.dimension.engines import analyze, fast_dimension, nc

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
