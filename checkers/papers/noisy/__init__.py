"""“Generation from Noisy Examples”. Each module has the claims of the part that it names."""

from limitcheck.checkers.claims.papers import Paper, claims_of
from limitcheck.checkers.papers.noisy.noisy_results import RESULTS

PAPER = Paper(
    "noisy",
    "Generation from Noisy Examples (Raman and Raman, ICML 2025)",
    claims=claims_of(__name__),
    results=RESULTS,
    caveats=[
        "We read the paper's web version, and another version may differ. Theorems B.2 to B.4 are "
        "Li, Raman and Tewari's, quoted without proofs, so their generators are ours."
    ],
)
