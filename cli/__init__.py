"""The `limitcheck` command. Commands import their libraries when run, so `--help` is instant."""

from limitcheck.cli.app import main

__all__ = ["main"]
