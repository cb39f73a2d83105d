"""The `limitcheck` command. Commands import their libraries when run, so `--help` is instant."""

import gc
import os

__all__ = ["main"]


def main() -> None:
    """Run the command line, and exit with its status."""
    gc.set_threshold(500_000)  # this process mostly imports, which leaves no garbage
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # or it scans every package
    from limitcheck.cli import app  # The pytest plug-in lives here too, and must not load this.

    app.main()
