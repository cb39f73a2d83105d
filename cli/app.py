"""The list of commands, and the exit status for each way in which one can end."""

import gc
import signal
import sys
import traceback
from collections.abc import Callable, Iterable
from functools import wraps
from importlib import import_module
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


def _protecting(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: object) -> None:
        from limitcheck.render.progress import Progress

        Progress.shown = True
        protect_inputs(arguments.values())
        command(**arguments)

    return run


def _print_version(wanted: bool) -> None:
    if wanted:
        print("limitcheck", __version__)
        raise typer.Exit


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


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    """The command line with these commands. Each one adds to the time that it takes to start."""
    app = typer.Typer(
        add_completion=False,
        callback=_limitcheck,
        context_settings={"help_option_names": ["-h", "--help"]},
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in names:
        home = _SHARED.get(name, f"{name}_command")
        command = getattr(import_module(f"{__package__}.commands.{home}"), name)
        summary = (command.__doc__ or "").partition("\n")[0]
        app.command(short_help=summary)(_protecting(command))  # or the list would cut it short
    return app


def _fail(status: Status, message: str) -> NoReturn:
    from limitcheck.render.terminal import printable

    print(printable(message), file=sys.stderr)
    sys.exit(status)


def main() -> None:
    """Run the command line, and exit with its status."""
    sys.set_int_max_str_digits(0)  # exact counts can be very long
    for ending in (signal.SIGTERM, signal.SIGHUP):  # unwind, so that workers are stopped
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    output = guard_streams()
    try:
        _run()
    finally:
        gc.freeze()  # or Python spends a quarter of a short command on collecting as it exits
        sys.stdout.flush()
        if isinstance(output.failure, BrokenPipeError):
            sys.exit(Status.PIPE_CLOSED)
        if output.failure:
            cause = output.failure.strerror
            _fail(Status.OUTPUT_FAILED, f"error: standard output cannot be written: {cause}")


def _run() -> None:
    try:
        named = [name for name in sys.argv[1:2] if name in COMMANDS]
        application(named or COMMANDS)(prog_name="limitcheck")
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
