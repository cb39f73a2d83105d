"""Results on standard output. Users' text is never read as markup or as a control sequence."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from itertools import zip_longest

from rich.cells import cell_len

from limitcheck.checkers.contexts import holding
from limitcheck.spec import Step, Table

_STYLES = {
    "proved": "bold green",
    "checked": "green",
    "tested": "cyan",
    "refuted": "bold red",
    "unknown": "bold yellow",
    "stands": "green",
    "repaired": "cyan",
    "open": "bold yellow",
    "false": "bold red",
}
_GAP = "  "


def columns() -> int:
    """The terminal's width, or `COLUMNS`. Otherwise no limit, so a verdict stays with its scope."""
    limited = sys.stdout.isatty() or "COLUMNS" in os.environ
    return shutil.get_terminal_size().columns if limited else 10**9


def printable(text: str) -> str:
    """The text with its control characters, apart from line breaks, spelt out."""
    if text.isprintable():
        return text
    kept = "\n\N{NO-BREAK SPACE}"
    return "".join(c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text)


_captured: ContextVar[list[str] | None] = ContextVar("captured", default=None)


def captured(show: Callable[[], None]) -> str:
    """What `show` would print through this module, without colour. Other threads go on printing."""
    lines: list[str] = []
    with holding(_captured, lines):
        show()
    return "\n".join(lines).rstrip()


def _print(line: str) -> None:
    lines = _captured.get()
    (print if lines is None else lines.append)(line.rstrip())


def say(
    text: str = "", *, style: str = "", indent: int = 0, width: int | None = None, fold: bool = True
) -> None:
    """Print a paragraph, folded to fit the terminal and also `width`, if that is given."""
    room = min(columns(), width or columns()) - indent
    for line in _folded(printable(text), room) if fold else [printable(text)]:
        _print(" " * indent + _styled(line, style))


def heading(text: str) -> None:
    """Print a blank line, then a title."""
    say()
    say(text, style="bold")


def show_table(
    table: Table,
    *,
    indent: int = 0,
    styles: Mapping[str, str] = _STYLES,
    width: int | None = None,
    rule: bool = True,
) -> None:
    """Print a table. A cell that is a key of `styles`, by default a verdict, takes that style."""
    rows = [[printable(cell) for cell in row] for row in (table.columns, *table.rows)]
    gaps = len(_GAP) * (max(map(len, rows)) - 1)
    cells = ["\n".join(column) for column in zip_longest(*rows, fillvalue="")]
    widths = _widths(cells, min(columns(), width or columns()) - indent - gaps)
    for number, row in enumerate(rows):
        for pieces in zip_longest(*map(_folded, row, widths), fillvalue=""):
            padded = (
                _styled(piece, styles.get(cell, "") if number else "bold")
                + " " * (room - cell_len(piece))
                for piece, cell, room in zip(pieces, row, widths, strict=False)
            )
            _print(" " * indent + _GAP.join(padded))
        if rule and not number:
            _print(" " * indent + "─" * min(sum(widths) + gaps, 100))


def show_steps(steps: Iterable[Step], *, indent: int = 2) -> None:
    """Print an argument."""
    for step in steps:
        if isinstance(step, Table):
            show_table(step, indent=indent + 2)
        else:
            say(step, indent=indent)


def _widths(texts: Sequence[str], room: int) -> list[int]:
    """A width for the text of each column. Words stay whole if they can, so ids can be copied."""
    needed = [max(map(cell_len, text.split("\n"))) for text in texts]
    words = [max(map(cell_len, re.findall(r"(?m)^ *\S+|\S+", text)), default=0) for text in texts]
    if sum(words) > room:
        return [max(width, 2) for width in _fitted(needed, room)]
    spare = _fitted(
        [line - word for line, word in zip(needed, words, strict=True)], room - sum(words)
    )
    return [word + more for word, more in zip(words, spare, strict=True)]


def _fitted(needed: Sequence[int], room: int) -> list[int]:
    """Widths that fit the room. Narrow columns keep theirs, and the others share what is left."""
    for sharing, width in zip(range(len(needed), 0, -1), sorted(needed), strict=True):
        if width * sharing > room:
            return [min(each, room // sharing) for each in needed]
        room -= width
    return list(needed)


def _folded(text: str, width: int) -> list[str]:
    if "\n" not in text and cell_len(text) <= width:
        return [text]
    lines: list[str] = []
    for paragraph in text.split("\n"):
        letters = width if cell_len(paragraph) <= len(paragraph) else width // 2  # as in Chinese
        lines += textwrap.wrap(paragraph, max(letters, 1), break_on_hyphens=False) or [""]
    return lines


def _styled(text: str, style: str) -> str:
    if not (style and sys.stdout.isatty()) or _captured.get() is not None:
        return text
    from rich import get_console
    from rich.style import Style

    console, parsed = get_console(), Style.parse(style)
    shown = parsed.without_color if console.no_color else parsed
    return shown.render(text) if console.color_system else text
