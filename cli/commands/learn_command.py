"""`limitcheck learn`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish

_COLUMN = "by its name or its number from 1.  [default: the only one that can]"


def learn(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="Labelled strings: CSV, TSV, FASTA or Abbadingo.")
    ],
    string_column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help=f"Which holds the strings, {_COLUMN}")
    ] = None,
    label_column: Annotated[
        str | None, typer.Option(metavar="COLUMN", help=f"Which holds the labels, {_COLUMN}")
    ] = None,
    positive: Annotated[
        str | None,
        typer.Option(
            metavar="LABEL",
            help="The label to accept; the other is negative.  [default: 1, true or yes]",
        ),
    ] = None,
    holdout: Annotated[
        float,
        typer.Option(metavar="FRACTION", help="The share kept for testing."),
    ] = 0.2,
    json: options.Json = False,
    seed: options.Seed = 0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Learn a subsequence pattern from labelled strings."""
    from limitcheck.questions.learned_pattern import learn

    answer = learn(
        data,
        string_column=string_column,
        label_column=label_column,
        positive=positive,
        holdout=holdout,
        seed=seed,
        timeout=timeout,
    )
    finish(answer, json=json)
