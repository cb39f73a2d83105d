"""The list of commands, and the exit status for each way in which one can end."""

import io
import pkgutil
import signal
import sys
import traceback
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from limitcheck.cli import commands
from limitcheck.cli.status import Status

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.command()(getattr(import_module(f"{commands.__name__}.{module.name}"), module.name))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("limitcheck", version("limitcheck"))
        raise typer.Exit


@app.callback()
def _limitcheck(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Check learning-theory papers, your own conjectures and your own implementations.

    Exit status: 0 holds or as expected, 1 refuted or nonconforming, 2 bad input, 3 unknown.
    """


def _fail(status: Status, message: str) -> NoReturn:
    from limitcheck.cli.terminal import printable

    print(printable(message), file=sys.stderr)
    sys.exit(status)


def main() -> None:
    """Run the command line, and exit with its status."""
    sys.set_int_max_str_digits(0)  # exact counts can be very long
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for ending in (signal.SIGTERM, signal.SIGHUP):  # unwind, so that workers are stopped
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    try:
        app(prog_name="limitcheck")
    except KeyboardInterrupt:
        sys.exit(Status.INTERRUPTED)
    except Exception as error:
        from limitcheck.checkers.runner.processes import Stopped
        from limitcheck.spec import InputError

        if isinstance(error, InputError):
            _fail(Status.BAD_INPUT, f"error: {error}")
        if isinstance(error, Stopped):
            _fail(Status.UNKNOWN, f"unknown: {error}")
        _fail(Status.INTERNAL_ERROR, f"{traceback.format_exc()}internal error: this is our bug")
