"""The kinds of value that options take, and the options that commands share."""

import os
from pathlib import Path
from typing import Any

import click
from click import Argument, BadParameter, Context, IntRange, Option, Parameter

from limitcheck import DEFAULT_TIMEOUT

PATH = click.Path(path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, path_type=Path)
"""A file that the command writes. Every other file among its arguments is taken for an input."""


def option(names: str, metavar: str, purpose: str, **more: Any) -> Option:
    """An option with a value. Among the `names`, one without dashes is the function's keyword."""
    return Option(names.split(), metavar=metavar, help=purpose, show_default=True, **more)


def flag(names: str, purpose: str) -> Option:
    return Option(names.split(), is_flag=True, help=purpose)


def count(name: str, purpose: str, least: int = 1, metavar: str = "N", **more: Any) -> Option:
    """An option that takes a whole number, which is at least `least`."""
    return option(name, metavar, purpose, type=_WholeNumber(least), **more)


class _WholeNumber(IntRange):
    name = "whole number"


def seconds(name: str, purpose: str, default: float | None) -> Option:
    return option(name, "SECONDS", purpose, type=float, default=default, callback=_positive)


def _positive(context: Context, parameter: Parameter, value: float | None) -> float | None:
    if value is not None and not value > 0:
        raise BadParameter("give a positive number of seconds, or inf for no limit")
    return None if value == float("inf") else value


def output(name: str, purpose: str, metavar: str = "FILE") -> Option:
    """An option that names a file to write."""
    return option(name, metavar, purpose, type=OUTPUT, callback=in_a_folder)


def in_a_folder(context: Context, parameter: Parameter, path: Path | None) -> Path | None:
    """Refuse an output before the work starts, if there is no folder to write it in."""
    if path is not None and not os.path.isdir(path.parent):  # noqa: PTH112 (this never raises)
        raise BadParameter(f"the folder {path.parent} does not exist")
    return path


_STOP = "Stop after this long, with exit status 3."

CLASS = Argument(["hypotheses"], metavar="CLASS")
JSON = flag("--json", "Print one JSON object.")
LATEX = flag("--latex", "Print a LaTeX paragraph.")
EXPLAIN = flag("--explain", "Give every reason in full.")
SAVE = output("--save", "Save what `replay` re-checks.")
FORMATS = (JSON, LATEX, EXPLAIN, SAVE)
SEED = option("--seed", "N", "The seed for generated cases.", default=0)
TIMEOUT = seconds("--timeout", _STOP, DEFAULT_TIMEOUT)
OPTIONAL_TIMEOUT = seconds("--timeout", _STOP, None)
JOBS = option(
    "--jobs", "N", "Worker processes.  [default: one per core]", type=_WholeNumber(1, 1024)
)
SCHEDULER = option("--scheduler", "ADDRESS", "Run on the Dask cluster with this scheduler.")
SMT2 = option("--smt2", "DIR", "Write the solver queries behind a proof.", type=PATH)
CLAIMS = option("--claims", "PATH", "The file, folder or package with your own claims.", type=PATH)
