"""The arguments and options that commands share, so that each is spelt and explained once."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

DEFAULT_TIMEOUT = 60.0


def positive_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise BadParameter("give a positive number of seconds, or inf for no limit")
    return None if seconds == float("inf") else seconds


def writable(path: Path | None) -> Path | None:
    """Refuse an output file before the work starts, not after."""
    if path is not None and not path.parent.is_dir():
        raise BadParameter(f"the folder {path.parent} does not exist")
    return path


def _folder(path: Path | None) -> Path | None:
    if path is not None:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadParameter(f"cannot create {path}: {error.strerror}") from None
    return path


ClassName = Annotated[
    str, Argument(metavar="CLASS", help="A class file, or the name of a built-in class.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Save = Annotated[
    Path | None,
    Option(metavar="FILE", dir_okay=False, callback=writable, help="Save what `replay` re-checks."),
]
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
Thorough = Annotated[bool, Option("--thorough", help="Widen the scopes. This takes minutes.")]
Latex = Annotated[bool, Option("--latex", help="Print a LaTeX paragraph.")]
Smt2 = Annotated[
    Path | None,
    Option(
        "--smt2", metavar="DIR", callback=_folder, help="Write the solver queries behind a proof."
    ),
]
ClaimsFile = Annotated[
    Path | None, Option("--claims", metavar="FILE.py", help="The file with your own claims.")
]
Noise = Annotated[int, Option(metavar="N", min=0, help="The noise level.")]


def one_format(json: bool, latex: bool) -> None:
    if json and latex:
        raise BadParameter("--json and --latex cannot be combined")
