"""`limitcheck show`."""

from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def show(
    name: Annotated[
        str | None,
        typer.Argument(metavar="ID", help="A result or a claim to run and explain, or a glob."),
    ] = None,
    claims: options.ClaimsFile = None,
    lean: options.Lean = False,
    thorough: options.Thorough = False,
    json: options.Json = False,
    latex: options.Latex = False,
    explain: options.Explain = False,
    save: options.Save = None,
    smt2: options.Smt2 = None,
    seed: options.Seed = 0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """List the claims, or run and explain a result or a claim."""
    from limitcheck.questions.verification import show

    options.one_format(json, latex)
    answer = show(
        name,
        claims=claims,
        lean=lean,
        thorough=thorough,
        smt2=smt2,
        seed=seed,
        timeout=timeout,
        jobs=jobs,
        scheduler=scheduler,
    )
    finish(answer, json=json, latex=latex, explain=explain, save=save)
