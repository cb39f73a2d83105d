"""Generation when a fixed share of the examples may be noisy. It uses public names only."""

from pathlib import Path

from limitcheck.checkers import NumberedResult, Paper, claims_of

PAPER = Paper(
    "rate",
    "Noise at a rate (an example plug-in)",
    claims=claims_of(__name__),
    results=[
        NumberedResult(
            "bound",
            "Let NC_n ≤ c + r·n for all n, and let at most a share ρ < 1/r of every prefix's "
            "distinct examples be noisy. Then the generator of Appendix E of Raman and Raman is "
            "right once there are more than c/(1 − rρ) distinct examples, without knowing ρ.",
            headline="a rate below 1/r does no lasting harm",
            title="The bound",
            main=True,
        ),
        NumberedResult(
            "failure",
            "At the rate 1/k, a class of k hypotheses makes every generator err arbitrarily late.",
            headline="the rate 1/k defeats every generator",
            title="The failure",
            main=True,
        ),
    ],
    caveats=["This is an example and no published paper. Mehrotra and others found the rate 1/k."],
    classes={"five-residues": Path(__file__).with_name("five-residues.toml")},
)
