"""Text as LaTeX that compiles under pdflatex with no package. Users' text stays text.

A `Sentence` says which of its parts are mathematics. In a plain string, words that read as a
formula are set in math mode. Everything else is escaped. The output is ASCII: a character that
LaTeX's own fonts lack is spelt as its code point.
"""

import math
import re
import textwrap
import unicodedata
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from limitcheck.render.latex_symbols import (
    ASCII_MATH,
    INFIX,
    MATH_ACCENTS,
    SCRIPTS,
    SYMBOLS,
    TEXT,
    TEXT_ACCENTS,
)
from limitcheck.spec import Math, Sentence, Step, Table

_LINE_CHARACTERS = 72
_PAGE_LINES = 36

_SYMBOL = f"[{''.join(SYMBOLS)}]"
_MARKS = f"[{''.join(MATH_ACCENTS)}]"
_NAME = r"(?:NC|Pr|TV|Bin)(?![A-Za-z])|(?:min|max|size|core|slope|isqrt|supp)(?=\()"
_NUMBER = r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"
_SIGN = r"[<>=!]=|[-+*/%=<>|,:!()\[\]{}]"
_LETTER = r"[A-Za-z](?![A-Za-z])|s(?=n(?![A-Za-z]))"  # sn is alphabet size times length
_BASE = rf"{_NAME}|{_LETTER}|{_NUMBER}|{_SYMBOL}|{_SIGN}"
_INDEX = rf"\{{[^{{}}\s]{{1,30}}\}}|\([^()\s]{{1,30}}\)|[0-9]+|[A-Za-z](?![A-Za-z])|{_SYMBOL}|[+*]"
_ATOM = re.compile(
    rf"(?P<base>{_BASE})(?P<marks>{_MARKS}{{0,2}})"
    rf"(?P<scripts>(?:[_^](?:{_INDEX})|[{''.join(SCRIPTS)}])*)"
)
_SCRIPT = re.compile(rf"([_^])({_INDEX})|(.)")
_TELLING = re.compile(
    rf"(?!…){_SYMBOL}|{_MARKS}|[_^=<>{''.join(SCRIPTS)}]|^(?:{_NAME})|^[({{]?-[0-9]"
    r"|^[({]?(?:[b-zB-HJ-Z]|[0-9]+n)[)}]?$|^[A-Z]\(|^[a-z]\[[0-9]"
)
"""What marks a word as mathematics even with no operator beside it. "a" and "I" may be English."""


class _Word(NamedTuple):
    """A word, the punctuation that ends it, and the word in math mode if it can be read so."""

    body: str
    ending: str
    formula: str | None


def escape(text: str) -> str:
    """One line of text, for use inside a paragraph or a table cell."""
    if not isinstance(text, Sentence):
        return _guessed(text)
    pieces = (
        _math(part)
        if isinstance(part, Math)
        else re.sub(r"\S+", lambda word: _prose(_decomposed(word[0])), part)
        for part in text.parts
    )
    return " ".join("".join(pieces).split())


def _math(formula: Math) -> str:
    """A formula in math mode. Without LaTeX of its own, its other words are set upright."""
    code = formula.latex or " ".join(
        (word.formula + word.ending + r"\allowbreak" * bool(word.ending))
        if word.formula is not None
        else rf"\mbox{{ {_prose(word.body)}{word.ending} }}"
        for word in map(_word, formula.text.split())
    )
    return f"${code}$" if code else ""


def _guessed(text: str) -> str:
    pieces = []
    runs = _runs([_word(word) for word in text.split()])
    for run in runs:
        no_article = run[0].body == "a" and (run[0].ending or run is runs[-1])
        operator = len(run) > 1 and any(word.body in INFIX for word in run)
        telling = any(_TELLING.search(word.body) for word in run)
        if run[0].formula and (operator or telling or no_article):
            inner = [f"{w.formula}{w.ending}" + r"\allowbreak" * bool(w.ending) for w in run[:-1]]
            pieces.append(f"${' '.join([*inner, str(run[-1].formula)])}${run[-1].ending}")
        else:
            pieces += [_prose(word.body) + word.ending for word in run]
    return " ".join(pieces)


def paragraph(steps: Iterable[Step]) -> str:
    """An argument: its sentences run on, and its tables are displayed between them."""
    blocks = [_table(step) if isinstance(step, Table) else _folded(escape(step)) for step in steps]
    return "\n".join(filter(None, blocks)) + "\n"


def _decomposed(text: str) -> str:
    """Accents are set apart from their letters, while symbols such as ≠ stay whole."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if c in SYMBOLS else unicodedata.normalize("NFD", c) for c in composed)


def _word(text: str) -> _Word:
    text = _decomposed(text)
    body = text.rstrip(".,;:?")
    return _Word(body, text[len(body) :], r"\mid" if body == "|" else _formula(body))


def _runs(words: Sequence[_Word]) -> list[list[_Word]]:
    """The words in groups. Formulas join across an operator, and within a pair of brackets."""
    runs: list[list[_Word]] = []
    opened: list[int] = []  # for each open bracket, the index of its run
    for word in words:
        last = runs[-1][-1] if runs else _Word("", "", None)
        if word.formula and last.formula and not last.ending and INFIX & {last.body, word.body}:
            runs[-1].append(word)
        else:
            runs.append([word])
        if not word.formula:
            opened.clear()
        for bracket in re.findall(r"[][(){}]", word.body if word.formula else ""):
            if bracket in "([{":
                opened.append(len(runs) - 1)
            elif opened and (start := opened.pop()) < len(runs) - 1:
                runs[start:] = [[member for run in runs[start:] for member in run]]
    return runs


def _formula(word: str) -> str | None:
    """The word in math mode, unless some of it is not mathematics."""
    atoms, position = [], 0
    while position < len(word):
        atom = _ATOM.match(word, position)
        if atom is None:
            return None
        atoms.append(_atom(atom))
        position = atom.end()
    return "".join(atoms).strip()


def _atom(atom: re.Match[str]) -> str:
    base = atom["base"]
    if base in SYMBOLS or base in ASCII_MATH:
        code = f"{SYMBOLS.get(base) or ASCII_MATH[base]} "
    elif len(base) > 1:
        code = rf"\mathrm{{{base}}}" if base.isalpha() else base.replace(",", "{,}")
    else:
        code = base
    for mark in atom["marks"]:
        code = f"{MATH_ACCENTS[mark]}{{{code.strip()}}}"
    scripts = {"_": "", "^": ""}
    for level, index, character in _SCRIPT.findall(atom["scripts"]):
        if character:
            level, content = SCRIPTS[character]
        else:
            inner = index[1:-1] if index[0] in "{(" else index
            content = _formula(inner) or rf"\mbox{{\scriptsize {_prose(inner)}}}"
        scripts[level] += content + " " * bool(re.search(r"\\[a-zA-Z]+$", content))
    return code + "".join(f"{level}{{{text.strip()}}}" for level, text in scripts.items() if text)


def _prose(word: str) -> str:
    """The word in text mode, apart from its symbols."""
    pieces, position = [], 0
    while position < len(word):
        atom = _ATOM.match(word, position)
        whole = position == 0 or not (word[position - 1].isalnum() or word[position - 1] == "_")
        indexed = atom and atom["scripts"] and not word[atom.end() : atom.end() + 1].isalnum()
        if atom and ((word[position] in SYMBOLS and word[position] != "…") or (whole and indexed)):
            pieces.append(rf"\mbox{{${_atom(atom).strip()}$}}")
            position = atom.end()
            continue
        code, end = _character(word[position]), position + 1
        if code.isalpha() and (accent := TEXT_ACCENTS.get(word[end : end + 1])):
            dotless = "\\" if code in "ij" else ""
            code, end = f"{accent}{{{dotless}{code}}}", end + 1
        pieces.append(code)
        position = end
    return re.sub(r"(?<=[-'])(?=[-'])", "{}", "".join(pieces))  # no ligatures


def _character(character: str) -> str:
    if character in TEXT:
        return TEXT[character]
    if character in SCRIPTS:
        return r"\mbox{{${{}}{}{{{}}}$}}".format(*SCRIPTS[character])
    if character.isascii() and character.isprintable():
        return character
    return f"[U+{ord(character):04X}]"


def _folded(code: str) -> str:
    return textwrap.fill(code, 100, break_long_words=False, break_on_hyphens=False)


def _table(table: Table) -> str:
    """A tabular for each page of rows, since LaTeX cannot break one."""
    if not table.columns:
        return ""
    widths = [max(map(len, cells)) for cells in zip(table.columns, *table.rows, strict=True)]
    wrapped = _wrapped(widths)
    layout = "".join(
        rf"p{{{wrapped[column] / _LINE_CHARACTERS:.2f}\linewidth}}" if column in wrapped else "l"
        for column in range(len(widths))
    )
    pages: list[list[str]] = [[]]
    used = 0
    for row in table.rows:
        lines = max([1, *(math.ceil(1.2 * len(row[c]) / width) for c, width in wrapped.items())])
        if pages[-1] and used + lines > _PAGE_LINES:
            pages.append([])
            used = 0
        pages[-1].append(_row(row, wrapped))
        used += lines
    opening = rf"\begin{{center}}\small\begin{{tabular}}{{{layout}}}"
    head = [opening, _row(table.columns, wrapped) + r" \hline"]
    return "\n".join(
        line for page in pages for line in [*head, *page, r"\end{tabular}\end{center}"]
    )


def _wrapped(widths: Sequence[int]) -> dict[int, float]:
    """The columns that must wrap for the table to fit a line, and the characters that each gets."""
    room, sharing = _LINE_CHARACTERS - 3 * len(widths), len(widths)
    for width in sorted(widths):
        share = max(room / sharing, 10)
        if width > share:
            return {column: share for column, needed in enumerate(widths) if needed >= width}
        room, sharing = room - width, sharing - 1
    return {}


def _row(cells: Sequence[str], wrapped: Container[int]) -> str:
    line = " & ".join(
        rf"\raggedright {escape(cell)}" if column in wrapped else escape(cell)
        for column, cell in enumerate(cells)
    )
    guard = "{}" if line.startswith(("[", "*")) else ""  # or the row above would end with it
    return _folded(guard + line + (r" \tabularnewline" if wrapped else r" \\"))
