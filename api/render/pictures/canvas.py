"""A finished picture, and the sheet on which one is drawn."""

import os
import textwrap
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from limitcheck.spec.formats.files import write_file

INK, FAINT, BLUE, ORANGE = "currentColor", "#8c959f", "#1f84c9", "#d55e00"
"""The ink is that of the page. The other colours stand out on a light or a dark one."""

WIDTH = 330
"""What a drawing may take, in pixels, so that a phone shows it without shrinking its text."""

LETTER = 7
"""About how wide a letter is, in pixels."""

_MARGIN, _LINE = 4, 16


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG drawing, which holds its own caption. It has no script, style sheet, id or link."""

    name: str
    caption: str
    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        write_file(Path(path), self.svg + "\n")

    def __repr__(self) -> str:
        return f"Picture({self.name!r}: {self.caption})"

    def _repr_svg_(self) -> str:
        return self.svg


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _legible(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class Canvas:
    """Shapes on a clear sheet of the width `WIDTH`."""

    def __init__(self) -> None:
        self._shapes = Element("g", transform=f"translate({_MARGIN} {_MARGIN})")

    def add(self, tag: str, **attributes: object) -> Element:
        """Draw a shape. An underscore in an attribute's name stands for a hyphen."""
        written = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        return SubElement(self._shapes, tag, written)

    def text(self, x: float, y: float, words: str, anchor: str = "start", **more: object) -> None:
        """Write words whose middle is at the height y."""
        self.add("text", x=x, y=y + 4, text_anchor=anchor, **more).text = _legible(words)

    def dot(self, x: float, y: float, colour: str | None, step: float = 14) -> None:
        """A point in a set, or with no colour, a point outside it. Dots are `step` apart."""
        self.add(
            "circle",
            cx=x,
            cy=y,
            r=min(4.5, round(0.42 * step, 1)) if colour else 1,
            fill=colour or FAINT,
        )

    def finish(self, name: str, caption: str, height: int) -> Picture:
        for line in textwrap.wrap(caption, WIDTH * 2 // 13):
            self.text(0, height := height + _LINE, line)
        width, height = WIDTH + 2 * _MARGIN, height + _LINE // 2 + 2 * _MARGIN
        sheet = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {width} {height}",
            "width": str(width),
            "style": "max-width: 100%; height: auto; color-scheme: light dark",
            "role": "img",
            "aria-label": _legible(caption),
            "font-family": "Helvetica, Arial, sans-serif",
            "font-size": "12",
            "fill": INK,
        }
        root = Element("svg", sheet)
        root.append(self._shapes)
        return Picture(name, caption, tostring(root, encoding="unicode"))
