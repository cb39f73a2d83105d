"""The list of commands, and the exit status for each way in which one can end."""

import gc
import signal
import sys
import traceback
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, NoReturn

import typer

from limitcheck import __version__
from limitcheck.cli.options import protect_inputs
from limitcheck.cli.standard_streams import guard_streams
from limitcheck.cli.status import Status

COMMANDS = (
    *("verify", "show", "analyze", "attack", "decide", "compare", "refute", "find", "play"),
    *("closure", "classes", "conform", "vectors", "replay", "learn", "experiment", "report"),
)
"""Each is the function of that name in the module `commands/NAME_command.py`."""

_SHARED = {"refute": "conjecture_commands", "find": "conjecture_commands"}

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _protecting(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: object) -> None:
        from limitcheck.render.progress import Progress

        Progress.shown = True
        protect_inputs(arguments.values())
        command(**arguments)

    return run


for name in COMMANDS:
    home = f"{__package__}.commands.{_SHARED.get(name, f'{name}_command')}"
    if not find_spec(home):
        continue
    command = getattr(import_module(home), name)
    summary = (command.__doc__ or "").partition("\n")[0]
    app.command(short_help=summary)(_protecting(command))  # or the list would cut it short


def _print_version(wanted: bool) -> None:
    if wanted:
        print("limitcheck", __version__)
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
    from limitcheck.render.terminal import printable

    print(printable(message), file=sys.stderr)
    sys.exit(status)


def main() -> None:
    """Run the command line, and exit with its status."""
    gc.set_threshold(50_000)  # the default makes imports and Hypothesis collect all the time
    sys.set_int_max_str_digits(0)  # exact counts can be very long
    for ending in (signal.SIGTERM, signal.SIGHUP):  # unwind, so that workers are stopped
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    output = guard_streams()
    try:
        _run()
    finally:
        sys.stdout.flush()
        if isinstance(output.failure, BrokenPipeError):
            sys.exit(Status.PIPE_CLOSED)
        if output.failure:
            cause = output.failure.strerror
            _fail(Status.OUTPUT_FAILED, f"error: standard output cannot be written: {cause}")


def _run() -> None:
    try:
        app(prog_name="limitcheck")
    except KeyboardInterrupt:
        sys.exit(Status.INTERRUPTED)
    except Exception as error:
        from limitcheck.checkers.runner.deadlines import Stopped
        from limitcheck.spec import InputError

        if isinstance(error, InputError):
            _fail(Status.BAD_INPUT, f"error: {error}")
        if isinstance(error, Stopped):
            _fail(Status.UNKNOWN, f"unknown: {error}")
        _fail(Status.INTERNAL_ERROR, f"{traceback.format_exc()}internal error: this is our bug")
