"""What decides things: papers, their claims and searches, and the engines for NC_n.

Each name is imported when it is first used, so that no command loads what it does not need.
"""

from functools import partial
from typing import TYPE_CHECKING

from limitcheck.spec.exports import exported

if TYPE_CHECKING:
    from limitcheck.checkers.assumptions import assume, record_largest
    from limitcheck.checkers.claims.claim import Claim, Control
    from limitcheck.checkers.claims.claim_reports import (
        Finding,
        FindingKind,
        Report,
        Scope,
        Verdict,
    )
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

_HOMES = {
    ".assumptions": "assume record_largest",
    ".claims.claim": "Claim Control",
    ".claims.claim_reports": "Finding FindingKind Report Scope Verdict",
    ".claims.papers": "NumberedResult Paper claims_of",
    ".claims.searches": "Budget Draw Exhaust Obligation Proposal Prove Search",
    ".kinds.engines": "analyze fast_dimension nc",
    ".smt.gateway": "Problem",
}

if not TYPE_CHECKING:
    __getattr__ = partial(exported, __name__, _HOMES)
