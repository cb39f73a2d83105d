"""`limitcheck refute`."""

from typing import Annotated

import typer

from limitcheck.cli import conjecture_options, options


def refute(
    conjecture: Annotated[
        str, typer.Argument(metavar="CONJECTURE", help="Such as 'NC(H,n) <= 2*n + C(H)'.")
    ],
    max_size: conjecture_options.MaxSize = None,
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
    """Find the smallest counterexample to a conjecture, or prove it up to a size.

    H, G and F range over non-empty classes, and lower-case names over the natural numbers.
    Terms: NC(H, n), C(H), size(H), core(H), slope(H), H | G, H & G, inf, + - *, min, max, isqrt.
    Statements: comparisons, H <= G, and, or, not, implies(a, b).
    """
    from limitcheck.cli.views.conjectures import REFUTE, ask

    options.one_format(json, latex)
    status = ask(
        REFUTE,
        conjecture,
        max_size=max_size,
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
