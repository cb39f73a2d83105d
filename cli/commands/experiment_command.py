"""`limitcheck experiment`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def experiment(
    train: Annotated[
        Path | None,
        typer.Argument(
            metavar="TRAIN", help="A text file or folder to train on.  [default: uniform letters]"
        ),
    ] = None,
    test: Annotated[Path | None, typer.Argument(metavar="TEST", help="One to test on.")] = None,
    length: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N", min=1, help="A string length; repeat it.  [default: 16, 24 … 56]"
        ),
    ] = None,
    strings: Annotated[
        int, typer.Option(metavar="N", min=1, help="Strings to train on, and as many to test on.")
    ] = 1024,
    runs: Annotated[int, typer.Option(metavar="N", min=1, help="Targets for each length.")] = 10,
    alphabet: Annotated[
        str, typer.Option(metavar="LETTERS", help="The letters that are kept.")
    ] = "abcdefgh",
    plot: Annotated[Path | None, options.output("Draw a PNG, SVG or PDF.")] = None,
    json: options.Json = False,
    seed: options.Seed = 0,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
) -> None:
    """Rerun the shuffle paper's experiment: greedy against an SVM."""
    from limitcheck.questions.measured_experiment import experiment

    answer = experiment(
        train,
        test,
        length=length,
        strings=strings,
        runs=runs,
        alphabet=alphabet,
        plot=plot,
        seed=seed,
        jobs=jobs,
        timeout=timeout,
    )
    finish(answer, json=json)
