"""Steps as HTML with no script. Users' text is escaped, and stays text."""

import re
from collections.abc import Iterable
from html import escape

from limitcheck.render.terminal import printable
from limitcheck.spec import Math, Sentence, Step, Table

_SCRIPT = re.compile(
    r"(?:(?<=\bNC)|(?<=(?<![A-Za-z_])[A-Za-z])|(?<=[\d)′\u0300-\u03ffℓ⋂⋃∑∏])|(?=\^))"
    r"([_^])(?:\{([^{}]{1,30})\}|(\d+|[^\W\d_]|∞)(?![A-Za-z\d]))"
)
_VARIABLE = re.compile(r"((?<![A-Za-z])[A-Za-z](?![A-Za-z]))")


def text_html(text: str) -> str:
    """A line of text. Subscripts are lowered, and the variables of a `Math` are in italics."""
    parts = text.parts if isinstance(text, Sentence) else (text,)
    return "".join(_scripted(printable(str(part)), isinstance(part, Math)) for part in parts)


def _scripted(text: str, formula: bool) -> str:
    """The plain spelling of a subscript stays, unseen, for search and copy."""
    pieces, position = [], 0
    for script in _SCRIPT.finditer(text):
        opening, closing = (f"{script[1]}{{", "}") if script[2] else (script[1], "")
        tag, inner = "sub" if script[1] == "_" else "sup", script[2] or script[3]
        content = f"{_unseen(opening)}{_scripted(inner, formula)}{_unseen(closing)}"
        pieces += [_plain(text[position : script.start()], formula), f"<{tag}>{content}</{tag}>"]
        position = script.end()
    return "".join([*pieces, _plain(text[position:], formula)])


def _unseen(text: str) -> str:
    return text and f'<span style="font-size:0">{text}</span>'


def _plain(text: str, formula: bool) -> str:
    pieces = _VARIABLE.split(text) if formula else [text]
    return "".join(f"<var>{p}</var>" if odd % 2 else escape(p) for odd, p in enumerate(pieces))


def table_html(table: Table, marked: Iterable[int] = ()) -> str:
    """A table. The rows with the numbers in `marked`, counted from 1, get the class `marked`."""
    marks = dict.fromkeys(marked, ' class="marked"')
    head = "".join(f'<th scope="col">{text_html(column)}</th>' for column in table.columns)
    body = "\n".join(
        f"<tr{marks.get(number, '')}>{''.join(f'<td>{text_html(c)}</td>' for c in row)}</tr>"
        for number, row in enumerate(table.rows, start=1)
    )
    return f'<table class="data"><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>'


def steps_html(steps: Iterable[Step]) -> str:
    """An argument, with a paragraph for each sentence. It needs no style sheet."""
    return "\n".join(
        table_html(step) if isinstance(step, Table) else f"<p>{text_html(step)}</p>"
        for step in steps
    )
