"""The page as one string. Jinja escapes every value, and only `_notation` adds markup to any."""

import re
from importlib.metadata import version
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from limitcheck.checkers.claims.results import Verdict
from limitcheck.cli.render.terminal import printable
from limitcheck.cli.report import graph
from limitcheck.cli.report.chart import chart
from limitcheck.cli.report.contents import Contents, result_title, words
from limitcheck.spec.generation import NOTIONS
from limitcheck.spec.generation.referee import scoresheet
from limitcheck.spec.sets.languages import show_points

_SCRIPT = re.compile(
    r"(?:(?<=\bNC)|(?<=(?<![A-Za-z_])[A-Za-z])|(?<=[\d)′\u0300-\u03ffℓ⋂⋃∑∏])|(?=\^))"
    r"([_^])(?:\{([^{}]{1,30})\}|(\d+|[^\W\d_]|∞)(?![A-Za-z\d]))"
)


def _notation(text: str) -> Markup:
    """NC_n with its subscript lowered. The plain spelling stays, unseen, for search and copy."""
    text = printable(text)
    pieces, position = [], 0
    for script in _SCRIPT.finditer(text):
        opening, closing = (f"{script[1]}{{", "}") if script[2] else (script[1], "")
        tag, inner = "sub" if script[1] == "_" else "sup", _notation(script[2] or script[3])
        markup = Markup("<{0}><i>{1}</i>{2}<i>{3}</i></{0}>").format(tag, opening, inner, closing)
        pieces += [text[position : script.start()], markup]
        position = script.end()
    return Markup().join([*pieces, text[position:]])


def _finalize(value: object) -> object:
    return printable(value) if type(value) is str else value


def render(contents: Contents, title: str) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        anchor=lambda name: quote(name, errors="backslashreplace"),
        notation=_notation,
        points=show_points,
        result_title=result_title,
        scoresheet=scoresheet,
        words=words,
    )
    environment.globals.update(
        contents=contents, chart=chart, graph=graph, notions=NOTIONS, verdicts=list(Verdict)
    )
    return environment.get_template("page.jinja").render(title=title, version=version("limitcheck"))
