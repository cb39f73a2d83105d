"""`limitcheck experiment`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options


def _picture(path: Path | None) -> Path | None:
    if path is not None and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise typer.BadParameter("give a file name that ends in .png, .svg or .pdf")
    return options.writable(path)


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
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, callback=_picture, help="Draw a PNG, SVG or PDF."
        ),
    ] = None,
    json: options.Json = False,
    seed: options.Seed = 0,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
) -> None:
    """Rerun the shuffle paper's experiment: greedy against an SVM."""
    from limitcheck import outputs
    from limitcheck.checkers.experiments.protocol import Protocol, perform, plan
    from limitcheck.checkers.extras import require_extra
    from limitcheck.checkers.runner.deadlines import Stopped
    from limitcheck.checkers.runner.pools import Pool
    from limitcheck.checkers.runner.processes import call
    from limitcheck.render import experiment_view as views
    from limitcheck.render.progress import Progress

    if train and not test:
        raise typer.BadParameter("give a TEST text as well as a TRAIN text, or neither")
    require_extra("experiments", "sklearn", *(["matplotlib"] if plot else []))
    sources = (train, test) if train and test else None
    protocol = Protocol(alphabet, tuple(sorted(set(length or Protocol.lengths))), strings, runs)

    summaries, stopped = [], None
    with Progress("reading the texts", timeout) as progress:
        trials = call(progress.deadline, plan, protocol, sources, seed)
        progress.update(f"0 of {len(trials)} lengths done")
        for _, answer in Pool(progress.deadline, jobs).run(perform, trials):
            if isinstance(answer, Stopped):
                stopped = answer
            else:
                summaries.append(answer)
                progress.update(f"{len(summaries)} of {len(trials)} lengths done")
    summaries.sort(key=lambda summary: summary.length)

    if json:
        stamp = {"seed": seed, "budgets": {"timeout": timeout}}
        outputs.print_json(views.experiment_document(protocol, sources, summaries, **stamp).data())
    elif summaries:
        views.show_experiment(protocol, sources, summaries)
    if stopped:
        raise Stopped(f"{stopped}, with {len(summaries)} of {len(trials)} lengths done")
    if plot:
        picture = views.plot(protocol, sources, summaries, plot.suffix[1:].lower())
        outputs.write_file(plot, picture)
