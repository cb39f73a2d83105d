"""The commands that learn shuffle ideals from data: `learn` and `experiment`."""

from typing import Any

from click import Argument

import limitcheck as lc
from limitcheck.cli import options
from limitcheck.cli.asking import question
from limitcheck.cli.options import count, option, output

_COLUMN = "by its name or its number from 1.  [default: the only one that can]"


@question(
    Argument(["data"], type=options.PATH),
    option("--string-column", "COLUMN", f"Which holds the strings, {_COLUMN}"),
    option("--label-column", "COLUMN", f"Which holds the labels, {_COLUMN}"),
    option(
        "--positive",
        "LABEL",
        "The label to accept; the other is negative.  [default: 1, true or yes]",
    ),
    option("--holdout", "FRACTION", "The share kept for testing.", default=0.2),
    options.JSON,
    options.SEED,
    options.TIMEOUT,
)
def learn(**given: Any) -> "lc.Answer":
    """Learn a subsequence pattern from labelled strings.

    DATA is a file in CSV, TSV, FASTA or Abbadingo format.
    """
    return lc.learn(**given)


@question(
    Argument(["train"], type=options.PATH, required=False),
    Argument(["test"], type=options.PATH, required=False),
    count("--length", "A string length; repeat it.  [default: 16, 24 … 56]", multiple=True),
    count("--strings", "Strings to train on, and as many to test on.", default=1024),
    count("--runs", "Targets for each length.", default=10),
    option("--alphabet", "LETTERS", "The letters that are kept.", default="abcdefgh"),
    output("--plot", "Draw a PNG, SVG or PDF."),
    options.JSON,
    options.SEED,
    options.JOBS,
    options.OPTIONAL_TIMEOUT,
)
def experiment(**given: Any) -> "lc.Answer":
    """Rerun the shuffle paper's experiment: greedy against an SVM.

    TRAIN and TEST are text files or folders. Without them, the letters are drawn uniformly.
    """
    return lc.experiment(**given)
