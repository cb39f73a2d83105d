"""`limitcheck vectors`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options


def vectors(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", file_okay=False, help="It is made if it is missing.")
    ],
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Write the fixed conformance cases as plain JSON, with JSON Schemas."""
    from limitcheck import outputs
    from limitcheck.checkers.conformance.vector_files import vector_files
    from limitcheck.checkers.runner.deadlines import Deadline
    from limitcheck.checkers.runner.processes import call
    from limitcheck.render.terminal import say
    from limitcheck.spec import InputError

    for name, content in call(Deadline(timeout), vector_files).items():
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{path.parent}: cannot be made: {error.strerror}") from None
        outputs.write_json(path, content)
        say(f"{path}: {len(content['cases'])} cases" if "cases" in content else str(path))
