"""Results on standard output. Users' text is never read as markup or as a control sequence."""

import re
import sys
from collections.abc import Iterable, Mapping

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from limitcheck.spec import Step, Table

_STYLES = {
    "proved": "bold green",
    "checked": "green",
    "tested": "cyan",
    "refuted": "bold red",
    "unknown": "bold yellow",
}

# Piped output is not folded, so that a verdict stays on one line with its scope.
console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 10_000)


def printable(text: str) -> str:
    """The text with its control characters, apart from line breaks, spelt out."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(text: str = "", *, style: str = "", indent: int = 0) -> None:
    """Print a paragraph."""
    _print(Text(printable(text), style), indent)


def heading(text: str) -> None:
    """Print a blank line, then a title."""
    say()
    say(text, style="bold")


def show_table(table: Table, *, indent: int = 0, styles: Mapping[str, str] = _STYLES) -> None:
    """Print a table. A cell that is a key of `styles`, by default a verdict, takes that style."""
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in table.columns:
        grid.add_column(Text(printable(column)), overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell), styles.get(cell, "")) for cell in row))
    _print(grid, indent)


def show_steps(steps: Iterable[Step], *, indent: int = 2) -> None:
    """Print an argument."""
    for step in steps:
        if isinstance(step, Table):
            show_table(step, indent=indent + 2)
        else:
            say(step, indent=indent)


def _print(item: Text | RichTable, indent: int) -> None:
    with console.capture() as captured:
        console.print(Padding(item, (0, 0, 0, indent), expand=False))
    text = re.sub("(─{100})─+", r"\1", captured.get())
    print("\n".join(line.rstrip() for line in text.splitlines()))
