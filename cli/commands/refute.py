"""`limitcheck refute`."""

from typing import Annotated

import typer

from limitcheck.cli import conjecture_options, options


def refute(
    conjecture: Annotated[
        str, typer.Argument(metavar="CONJECTURE", help="Such as 'NC(H,n) <= 2*n + C(H)'.")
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
    """Prove a conjecture for every class, or find a small counterexample.

    H, G and F range over non-empty classes, and lower-case names over the natural numbers.
    Terms: NC(H, n), C(H), size(H), core(H), slope(H), H | G, H & G, inf, + - *, min, max, isqrt.
    Statements: comparisons, H <= G, and, or, not, implies(a, b), finite(H), countable(H), and each
    notion by its id with underscores, as in uniform(H) or in_the_limit(H | G).
    """
    from limitcheck.cli.commands.questions import ask

    options.one_format(json, latex)
    status = ask(
        "refute",
        conjecture,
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
