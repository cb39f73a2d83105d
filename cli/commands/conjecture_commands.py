"""`limitcheck refute` and `limitcheck find`, which differ only in what they search for."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish

_REFUTE = """Prove a conjecture for every class, or find a small counterexample.

H, G and F range over non-empty classes, and lower-case names over the natural numbers.
Classes: H | G, H & G, add_finite(H), remove_finite(H).
Numbers: NC(H, n), C(H), size(H), core(H), slope(H), inf, + - *, min, max, isqrt.
Statements: comparisons, H <= G, and, or, not, implies(a, b), a == b, finite(H), countable(H), each
notion by its id with underscores, as in uniform(H), in_the_limit(H, n) for a known noise level, and
each definition by its name, as in angluin(H).
"""
_FIND = """Find a small example of a condition, or prove that there is none.

The language is that of `refute`. Exit status: 0 found, 1 none within the scope, 3 unknown.
"""

MaxSize = Annotated[
    int | None,
    typer.Option(
        metavar="Q",
        min=1,
        help="Search all classes of up to this many hypotheses.  "
        "[default: 6, 5 or 4 for 1, 2 or 3 class variables]",
    ),
]
Classes = Annotated[
    list[str] | None,
    typer.Option(
        "--class",
        metavar="FILE",
        help="Also try this class file or built-in class. Repeat it for several.",
    ),
]
SaveClass = Annotated[
    Path | None,
    options.output(
        "Save the class that was found: as JSON if FILE ends in .json, or else as TOML."
    ),
]


def _command(name: str, description: str, argument: str, example: str) -> Callable[..., None]:
    def command(
        text: Annotated[str, typer.Argument(metavar=argument, help=f"Such as '{example}'.")],
        define: options.Define = None,
        max_size: MaxSize = None,
        classes: Classes = None,
        json: options.Json = False,
        latex: options.Latex = False,
        explain: options.Explain = False,
        save: options.Save = None,
        save_class: SaveClass = None,
        smt2: options.Smt2 = None,
        seed: options.Seed = 0,
        timeout: options.Timeout = options.DEFAULT_TIMEOUT,
        jobs: options.Jobs = None,
        scheduler: options.Scheduler = None,
    ) -> None:
        from limitcheck.questions import conjecture_search

        options.one_format(json, latex)
        answer = getattr(conjecture_search, name)(
            text,
            define=define,
            classes=classes or (),
            max_size=max_size,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            smt2=smt2,
            timeout=timeout,
        )
        if save_class and not (answer.example and answer.example.classes):
            typer.echo(f"{save_class} was not written: no class was found.", err=True)
        elif save_class and len(paths := answer.save_class(save_class)) > 1:
            typer.echo(f"The classes are in {' and '.join(map(str, paths))}.", err=True)
        finish(answer, json=json, latex=latex, explain=explain, save=save)

    command.__name__, command.__doc__ = name, description
    return command


refute = _command("refute", _REFUTE, "CONJECTURE", "NC(H,n) <= 2*n + C(H)")
find = _command("find", _FIND, "CONDITION", "C(H) == 0 and NC(H,2) == 8")
