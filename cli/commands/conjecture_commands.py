"""`limitcheck refute` and `limitcheck find`, which differ only in what they search for."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from limitcheck.cli import options
from limitcheck.cli.status import Status

if TYPE_CHECKING:
    from limitcheck.checkers.conjectures.examples import Example

_REFUTE = """Prove a conjecture for every class, or find a small counterexample.

H, G and F range over non-empty classes, and lower-case names over the natural numbers.
Terms: NC(H, n), C(H), size(H), core(H), slope(H), H | G, H & G, inf, + - *, min, max, isqrt.
Statements: comparisons, H <= G, and, or, not, implies(a, b), finite(H), countable(H), and each
notion by its id with underscores, as in uniform(H) or in_the_limit(H | G).
"""
_FIND = """Find a small example of a condition, or prove that there is none.

The language is that of `refute`. Exit status: 0 found, 1 none within the scope, 3 unknown.
"""
_STATUS = {"refuted": Status.FAILED, "none": Status.FAILED, "unknown": Status.UNKNOWN}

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
        max_size: MaxSize = None,
        classes: Classes = None,
        json: options.Json = False,
        latex: options.Latex = False,
        save: options.Save = None,
        save_class: SaveClass = None,
        smt2: options.Smt2 = None,
        seed: options.Seed = 0,
        timeout: options.Timeout = options.DEFAULT_TIMEOUT,
        jobs: options.Jobs = None,
        scheduler: options.Scheduler = None,
    ) -> None:
        from limitcheck import outputs
        from limitcheck.checkers.conjectures.search import find_text, refute_text
        from limitcheck.checkers.runner.pools import Pool
        from limitcheck.questions.conjecture_search import ConclusionDocument, SavedConjecture
        from limitcheck.render.conjecture_view import conclusion_steps, show_conclusion
        from limitcheck.render.progress import Progress

        options.one_format(json, latex)
        search = find_text if name == "find" else refute_text
        sought = "example" if name == "find" else "counterexample"
        with Progress("searching", timeout) as progress:
            conclusion = search(
                text,
                max_size=max_size,
                seed=seed,
                classes=classes or (),
                pool=Pool(progress.deadline, jobs, scheduler),
                smt2=smt2,
                progress=progress.update,
            )

        stamp: dict[str, Any] = {
            "seed": seed,
            "budgets": {"max_size": max_size, "timeout": timeout},
        }
        if conclusion.example is None and (save or save_class):
            print(f"nothing was saved: there is no {sought}", file=sys.stderr)
        if conclusion.example and save:
            outputs.write_json(save, SavedConjecture.of(conclusion, **stamp).data())
        if conclusion.example and save_class:
            _save_classes(save_class, conclusion.example)
        if json:
            outputs.print_json(ConclusionDocument.of(name, conclusion, **stamp).data())
        elif latex:
            outputs.print_latex(conclusion_steps(conclusion))
        else:
            show_conclusion(conclusion, sought)
        raise typer.Exit(_STATUS.get(conclusion.verdict, Status.OK))

    command.__name__, command.__doc__ = name, description
    return command


refute = _command("refute", _REFUTE, "CONJECTURE", "NC(H,n) <= 2*n + C(H)")
find = _command("find", _FIND, "CONDITION", "C(H) == 0 and NC(H,2) == 8")


def _save_classes(path: Path, example: "Example") -> None:
    """One file for each class. If there are several, its variable joins the file's name."""
    from limitcheck.outputs import write_class

    if not example.classes:
        print("no class was saved: the statement has no class variable", file=sys.stderr)
    for variable, data in example.classes.items():
        several = len(example.classes) > 1
        target = path.with_name(f"{path.stem}-{variable}{path.suffix}") if several else path
        write_class(target, data)
        if several:
            print(f"saved {variable} as {target}", file=sys.stderr)
