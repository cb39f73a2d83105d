"""The `limitcheck` command. Commands import their libraries when run, so `--help` is instant."""

__all__ = ["main"]


def main() -> None:
    """Run the command line, and exit with its status."""
    from limitcheck.cli import app  # The pytest plug-in lives here too, and must not load this.

    app.main()
