"""`limitcheck find`."""

from typing import Annotated

import typer

from limitcheck.cli import conjecture_options, options


def find(
    condition: Annotated[
        str, typer.Argument(metavar="CONDITION", help="Such as 'C(H) == 0 and NC(H,2) == 8'.")
    ],
    max_size: conjecture_options.MaxSize = None,
    classes: conjecture_options.Classes = None,
    json: options.Json = False,
    latex: options.Latex = False,
    save: options.Save = None,
    save_class: conjecture_options.SaveClass = None,
    smt2: options.Smt2 = None,
    seed: options.Seed = 0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Find a small example of a condition, or prove that there is none.

    The language is that of `refute`. Exit status: 0 found, 1 none within the scope, 3 unknown.
    """
    from limitcheck.cli.commands.questions import ask

    options.one_format(json, latex)
    status = ask(
        "find",
        condition,
        max_size=max_size,
        classes=classes or (),
        json=json,
        latex=latex,
        save=save,
        save_class=save_class,
        smt2=smt2,
        seed=seed,
        timeout=timeout,
        jobs=jobs,
        scheduler=scheduler,
    )
    raise typer.Exit(status)
