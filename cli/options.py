"""The arguments and options that commands share, so that each is spelt and explained once."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from limitcheck import DEFAULT_TIMEOUT as DEFAULT_TIMEOUT


def positive_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise BadParameter("give a positive number of seconds, or inf for no limit")
    return None if seconds == float("inf") else seconds


_outputs: list[Path] = []


def writable(path: Path | None) -> Path | None:
    """Mark a file as an output, and refuse it before the work starts if it cannot be written."""
    if path is not None:
        if not os.path.isdir(path.parent):  # noqa: PTH112 (this never raises)
            raise BadParameter(f"the folder {path.parent} does not exist")
        _outputs.append(path)
    return path


def output(purpose: str, metavar: str = "FILE") -> object:
    """An option that names a file to write."""
    return Option(metavar=metavar, dir_okay=False, callback=writable, help=purpose)


def protect_inputs(arguments: Iterable[object]) -> None:
    """Take every file among a command's arguments for an input, unless it is one of its outputs.

    Raises `InputError` if an output is also an input, or is given twice.
    """
    outputs, _outputs[:] = list(_outputs), []
    if not outputs:
        return
    from limitcheck.spec.errors import InputError
    from limitcheck.spec.formats.files import protect, refuse_input

    values = (v for given in arguments for v in (given if isinstance(given, list) else [given]))
    named = Counter(Path(v) for v in values if isinstance(v, str | Path)) - Counter(outputs)
    files = [path for path in named if os.path.isfile(path)]  # noqa: PTH113
    for path in outputs:
        if path.suffix == ".py" and any(map(path.absolute().is_relative_to, _folders(named))):
            files.append(path)  # It lies in a folder of claims.
    protect(*files)
    places = Counter(os.path.realpath(path) for path in outputs)
    for path in outputs:
        with suppress(OSError):  # Writing it will say what is wrong.
            refuse_input(path)
            if places[os.path.realpath(path)] > 1 and not path.is_char_device():
                raise InputError(f"{path}: two outputs cannot share one file")


def _folders(paths: Iterable[Path]) -> list[Path]:
    return [path.absolute() for path in paths if os.path.isdir(path)]  # noqa: PTH112


ClassName = Annotated[
    str, Argument(metavar="CLASS", help="A class file, or the name of a built-in class.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Save = Annotated[Path | None, output("Save what `replay` re-checks.")]
Seed = Annotated[int, Option(metavar="N", help="The seed for generated cases.")]
Timeout = Annotated[
    float | None,
    Option(
        metavar="SECONDS",
        callback=positive_seconds,
        help="Stop after this long, with exit status 3.",
    ),
]
Jobs = Annotated[
    int | None,
    Option(metavar="N", min=1, max=1024, help="Worker processes.  [default: one per core]"),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]
Lean = Annotated[bool, Option("--lean", help="Also check the claims that need Lean.")]
Thorough = Annotated[bool, Option("--thorough", help="Widen the scopes. This takes minutes.")]
Latex = Annotated[bool, Option("--latex", help="Print a LaTeX paragraph.")]
Explain = Annotated[bool, Option("--explain", help="Give every reason in full.")]
Smt2 = Annotated[
    Path | None,
    Option("--smt2", metavar="DIR", help="Write the solver queries behind a proof."),
]
Svg = Annotated[
    Path | None,
    Option(metavar="DIR", help="Draw the class and its notions in this folder."),
]
ClaimsFile = Annotated[
    Path | None,
    Option("--claims", metavar="PATH", help="The file, folder or package with your own claims."),
]
Define = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of your own definitions.")]
Noise = Annotated[int, Option(metavar="N", min=0, help="The noise level.")]


def one_format(json: bool, latex: bool) -> None:
    if json and latex:
        raise BadParameter("--json and --latex cannot be combined")
