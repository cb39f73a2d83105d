"""What decides things: claims and their searches, and the engines for NC_n."""

from limitcheck.checkers.claims.claim import Claim, Control
from limitcheck.checkers.claims.results import Finding, Report, Verdict
from limitcheck.checkers.claims.searches import Budget, Draw, Exhaust
from limitcheck.checkers.dimension.engines import analyze, fast_dimension, nc

__all__ = [
    "Budget",
    "Claim",
    "Control",
    "Draw",
    "Exhaust",
    "Finding",
    "Report",
    "Verdict",
    "analyze",
    "fast_dimension",
    "nc",
]
