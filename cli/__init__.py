"""The `limitcheck` command. Commands import their libraries when run, so `--help` is instant."""

import atexit
import gc
import os
import sys
from importlib import import_module
from types import ModuleType

__all__ = ["main", "script"]

_LOADER = "pydantic.plugin._loader"


class _NoPlugins(ModuleType):
    """Stands in for pydantic's search for plug-ins, which scans every installed package.

    Its setting turns the search off but keeps the imports, a twentieth of a short command.
    """

    get_plugins = tuple

    def __getattr__(self, name: str) -> object:
        """A later pydantic may want more of the module, and then it gets the real one."""
        if name.startswith("__"):
            raise AttributeError(name)
        sys.modules.pop(_LOADER, None)
        return getattr(import_module(_LOADER), name)


def main() -> None:
    """Run the command line, and exit with its status."""
    gc.set_threshold(500_000)  # this process mostly imports, which leaves no garbage
    sys.modules.setdefault(_LOADER, _NoPlugins(_LOADER))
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
