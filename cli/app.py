"""The list of commands, and the exit status for each way in which one can end."""

import gc
import signal
import sys
import traceback
from importlib import import_module
from typing import NoReturn

import click

from limitcheck import __version__
from limitcheck.cli.asking import remark
from limitcheck.cli.standard_streams import guard_streams
from limitcheck.cli.status import Status

_MODULES = {
    "claim_commands": ("verify", "show", "report"),
    "class_commands": ("analyze", "closure", "classes"),
    "game_commands": ("attack", "play"),
    "conjecture_commands": ("refute", "find", "decide", "compare"),
    "conformance_commands": ("conform", "vectors", "replay"),
    "learning_commands": ("learn", "experiment"),
}

_HELP = """Check learning-theory papers, your own conjectures and your own implementations.

Exit status: 0 holds or as expected, 1 refuted or nonconforming, 2 bad input, 3 unknown.
"""


class _BySubject(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def application(wanted: str | None = None) -> click.Group:
    """The command line. If `wanted` names a command, only its module is loaded."""
    group = _BySubject(
        "limitcheck", help=_HELP, context_settings={"help_option_names": ["-h", "--help"]}
    )
    for home in [home for home, names in _MODULES.items() if wanted in names] or _MODULES:
        module = import_module(f"{__package__}.commands.{home}")
        for name in _MODULES[home]:
            group.add_command(getattr(module, name))
    version = click.version_option(
        __version__, message="limitcheck %(version)s", help="Print the version."
    )
    return version(group)


def _fail(status: Status, message: str) -> NoReturn:
    remark(message)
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
    """Click's own `main` would end an interrupted run with status 1, which means "refuted"."""
    try:
        group = application(*sys.argv[1:2])
        with group.make_context("limitcheck", sys.argv[1:]) as context:
            group.invoke(context)
    except click.exceptions.Exit as ending:  # The help or the version has been printed.
        sys.exit(ending.exit_code)
    except click.UsageError as error:
        error.show()
        sys.exit(Status.BAD_INPUT)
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
