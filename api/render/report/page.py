"""The page as one string. Jinja escapes every value, unless the HTML renderer has."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from limitcheck.checkers.claims import standing_sentences
from limitcheck.checkers.claims.papers import words
from limitcheck.render.assumed import assumes_sentences
from limitcheck.render.html import table_html, text_html
from limitcheck.render.report import graph
from limitcheck.render.report.chart import chart
from limitcheck.render.report.references import References, anchor
from limitcheck.render.terminal import printable
from limitcheck.spec import Step
from limitcheck.spec.generation import NOTIONS, Clock
from limitcheck.spec.generation.notions import Depends, Notion
from limitcheck.spec.generation.refereeing import scoresheet
from limitcheck.stamps import versions

_OPTION = r" --[a-z]{3}|`limitcheck "


def _meaning(notion: Notion) -> str:
    """A notion of generatability in words, made from its definition."""
    counted = {
        Clock.DISTINCT: "distinct examples",
        Clock.ROUNDS: "rounds",
        Clock.POSITIVES: "distinct examples from the target",
    }[notion.clock]
    causes = {Depends.NOISE: "the noise level", Depends.TARGET: "the target"}
    depends = " and ".join(text for cause, text in causes.items() if cause in notion.depends)
    stream, number = "stream", f"may depend on {depends}" if depends else "is fixed by the class"
    if Depends.STREAM in notion.depends:
        stream, number = "enumeration of the target", "may depend on the target and the stream"
    noise = "finite" if notion.noisy else "no"
    return (
        f"On every {stream} with {noise} noise, one generator is right after some number of "
        f"{counted}. That number {number}."
    )


def _listed(record: object) -> str:
    """The versions or the budgets of a run. A saved file may have anything in their place."""
    if not isinstance(record, dict):
        return str(record)
    return ", ".join(
        f"{name} {str(value).lower()}{' s' if name == 'timeout' and value else ''}"
        for name, value in record.items()
    )


def _without_advice(steps: Iterable[Step]) -> Iterator[Step]:
    """A reader of the page has no command line, so a clause that names an option is left out."""
    for step in steps:
        if isinstance(step, str) and re.search(_OPTION, step):
            clauses = re.split(r"(?=, and |: |\. )", step)
            step = "".join(c for c in clauses if not re.search(_OPTION, c)).rstrip(".")
            step = step and f"{step}."
        if step:
            yield step


def _finalize(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def render(contents: Any, title: str) -> str:
    """The page for a `Contents`, which only the templates look into."""
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    cited = References(contents.review, [study.name for study in contents.studies])

    def linked(html: str, also: str = "") -> Markup:
        """Claims are linked in any text, and `also` "results" or "classes" where it is asked."""
        further = {"results": cited.to_results, "classes": cited.to_classes}.get(also, str)
        return Markup(cited.to_claims(further(html)))

    environment.filters.update(
        anchor=anchor,
        assumed=assumes_sentences,
        listed=_listed,
        meaning=_meaning,
        notation=lambda text, also="": linked(text_html(text), also),
        unlinked=lambda text: Markup(text_html(text)),
        tabulated=lambda table, marked, also: linked(table_html(table, marked), also),
        scoresheet=scoresheet,
        without_advice=_without_advice,
        words=words,
    )
    environment.globals.update(
        contents=contents,
        review=contents.review,
        say=standing_sentences,
        cited=cited,
        chart=chart,
        graph=graph,
        notions=NOTIONS,
        versions=versions,
    )
    return environment.get_template("page.jinja").render(title=title, version=version("limitcheck"))
