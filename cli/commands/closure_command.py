"""`limitcheck closure`."""

from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def closure(
    name: options.ClassName,
    sample: Annotated[str, typer.Option(metavar="JSON", help="The points, such as '[1, 4]'.")],
    noise: options.Noise = 0,
    json: options.Json = False,
    explain: options.Explain = False,
    save: options.Save = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Show the version space and the closure of one sample."""
    from limitcheck.questions.sample_closure import closure

    finish(closure(name, sample, noise, timeout=timeout), json=json, explain=explain, save=save)
