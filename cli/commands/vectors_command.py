"""`limitcheck vectors`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def vectors(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", file_okay=False, help="It is made if it is missing.")
    ],
    json: options.Json = False,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Write the fixed conformance cases as plain JSON, with JSON Schemas."""
    from limitcheck.questions.conformance_run import vectors

    finish(vectors(folder, timeout=timeout), json=json)
