"""`limitcheck compare`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def compare(
    definitions: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DEFINITION]...",
            help="Names, expressions or notions. One alone is compared with the built-in ones.",
        ),
    ] = None,
    define: options.Define = None,
    svg: Annotated[Path | None, options.output("Draw the diagram of implications.")] = None,
    classes: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Write the separating classes here."),
    ] = None,
    json: options.Json = False,
    latex: options.Latex = False,
    explain: options.Explain = False,
    save: options.Save = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Prove or refute every implication between some definitions."""
    from limitcheck.questions.compared_definitions import compare

    options.one_format(json, latex)
    answer = compare(
        definitions or (),
        define=define,
        svg=svg,
        classes=classes,
        jobs=jobs,
        scheduler=scheduler,
        timeout=timeout,
    )
    finish(answer, json=json, latex=latex, explain=explain, save=save)
