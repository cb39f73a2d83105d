"""`limitcheck learn`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options

_COLUMN = "by its name or its number from 1.  [default: the only one that can]"


def _fraction(holdout: float) -> float:
    if not 0 <= holdout < 1:
        raise typer.BadParameter("give a fraction from 0 to below 1, such as 0.2")
    return holdout


def learn(
    data: Annotated[
        Path, typer.Argument(metavar="DATA", help="Labelled strings: CSV, TSV or Abbadingo.")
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
        typer.Option(metavar="FRACTION", callback=_fraction, help="The share kept for testing."),
    ] = 0.2,
    json: options.Json = False,
    seed: options.Seed = 0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Learn a subsequence pattern from labelled strings."""
    from limitcheck import outputs
    from limitcheck.checkers.experiments.learning_from_files import learn_file
    from limitcheck.checkers.runner.deadlines import Stopped
    from limitcheck.checkers.runner.processes import follow
    from limitcheck.questions.learned_pattern import LearnedPattern
    from limitcheck.render.learning_view import show_learned
    from limitcheck.render.progress import Progress

    choices = {"string_column": string_column, "label_column": label_column, "positive": positive}
    learned, stopped = None, None
    with Progress(f"reading {data}", timeout) as progress:
        stages = follow(progress.deadline, learn_file, data, holdout=holdout, seed=seed, **choices)
        try:
            for learned in stages:
                progress.update(f"the pattern has {len(learned.pattern or ())} letters so far")
        except Stopped as reason:
            stopped = reason
    if learned and json:
        budgets = {"holdout": holdout, "timeout": timeout}
        outputs.print_json(LearnedPattern.of(learned, seed=seed, budgets=budgets).data())
    elif learned:
        show_learned(learned, seed)
    if stopped:
        raise stopped
