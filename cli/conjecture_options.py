"""The options that `refute` and `find` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from limitcheck.cli.options import writable

MaxSize = Annotated[
    int | None,
    Option(
        metavar="Q",
        min=1,
        help="Search all classes of up to this many hypotheses.  "
        "[default: 6, 5 or 4 for 1, 2 or 3 class variables]",
    ),
]
Classes = Annotated[
    list[str] | None,
    Option(
        "--class",
        metavar="FILE",
        help="Also try this class file or built-in class. Repeat it for several.",
    ),
]
SaveClass = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        dir_okay=False,
        callback=writable,
        help="Save the class that was found: as JSON if FILE ends in .json, or else as TOML.",
    ),
]
