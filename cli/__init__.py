"""The `limitcheck` command. Commands import their libraries when run, so `--help` is instant."""

import atexit
import gc
import os
import sys

__all__ = ["main", "script"]


def main() -> None:
    """Run the command line, and exit with its status."""
    gc.set_threshold(500_000)  # this process mostly imports, which leaves no garbage
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it scans every package
    from limitcheck.cli import app  # The pytest plug-in lives here too, and must not load this.

    app.main()


def script() -> None:
    """The command itself. It is `main`, but the process ends without freeing object by object.

    That would take a twentieth of a short command. Exit handlers still run, and users' code, which
    might count on more, runs only in workers.
    """
    status = None

    @atexit.register  # The first to be registered is the last to run.
    def leave() -> None:
        if isinstance(status, int):
            for stream in (sys.stdout, sys.stderr):
                stream.flush()
            os._exit(status)

    try:
        main()
    except SystemExit as ending:
        status = ending.code
        raise
