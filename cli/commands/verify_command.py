"""`limitcheck verify`."""

from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def verify(
    selection: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATTERN|PATH",
            help="Globs over claim ids, such as 'noisy/lemma-*', or a file, folder or package "
            "with your own claims.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Print a row for each claim, not for each result.")
    ] = False,
    lean: options.Lean = False,
    thorough: options.Thorough = False,
    json: options.Json = False,
    latex: options.Latex = False,
    explain: options.Explain = False,
    save: options.Save = None,
    smt2: options.Smt2 = None,
    seed: options.Seed = 0,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Check the papers' claims, or your own, with their controls."""
    from limitcheck.questions.verification import verify

    options.one_format(json, latex)
    answer = verify(
        *selection or (),
        all=every,
        lean=lean,
        thorough=thorough,
        smt2=smt2,
        seed=seed,
        timeout=timeout,
        jobs=jobs,
        scheduler=scheduler,
    )
    finish(answer, json=json, latex=latex, explain=explain, save=save)
