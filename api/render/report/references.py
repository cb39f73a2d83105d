"""Links for what a page's text cites: claims, numbered results and built-in classes.

Whatever is cited and is not otherwise on the page gets an entry at its end.
"""

import re
from collections.abc import Collection
from html import escape
from urllib.parse import quote

from limitcheck.checkers.claims.catalog import installed, of_papers, paper_claims
from limitcheck.checkers.claims.claim import AnyClaim
from limitcheck.checkers.claims.claim_reports import paper_of
from limitcheck.checkers.claims.papers import NumberedResult
from limitcheck.checkers.claims.standings import Review
from limitcheck.spec import Step
from limitcheck.spec.formats import describe_class, load_class
from limitcheck.spec.formats.class_files import named_classes

_CLAIM = re.compile(r"(?<![\w./<-])[a-z][\w-]*/[\w./-]*\w")
_RESULT = re.compile(r"\b(?:Theorem|Lemma|Corollary) [A-D\d]\.\d+")
_CLASS = re.compile(r"(?<![\w./<-])[a-z][\w.-]*\w(?![\w/-]| of )")
_GENERATION = "noisy"
"""The paper whose numbers are used in what is said of a class."""


def anchor(name: str) -> str:
    return quote(name, errors="backslashreplace")


def _link(kind: str, name: str, text: str) -> str:
    return f'<a href="#{kind}/{anchor(name)}">{text}</a>'


class References:
    """Each method takes HTML that has no links, and links what it cites of one sort."""

    def __init__(self, review: Review, studied: Collection[str]) -> None:
        self._review, self._studied, self._named = review, studied, named_classes()
        self.claims: dict[str, AnyClaim] = {}
        self.results: dict[str, NumberedResult] = {}
        self.classes: dict[str, tuple[Step, ...]] = {}

    def to_claims(self, html: str) -> str:
        return _CLAIM.sub(lambda found: self.claim(found[0]) or found[0], html)

    def claim(self, key: str) -> str | None:
        """A link to a claim of this run or of an installed paper, if there is one of this id."""
        if report := self._review.reports.get(key):
            return _link("finding" if report.refuted else "claim", key, escape(key))
        if paper_of(key) in installed() and (claim := paper_claims(paper_of(key)).get(key)):
            self.claims[key] = claim
            return _link("claim", key, escape(key))
        return None

    def to_results(self, html: str) -> str:
        def linked(found: re.Match[str]) -> str:
            for result in of_papers([_GENERATION]).papers[_GENERATION].results:
                if result.title == found[0]:
                    if (key := f"{_GENERATION}/{result.id}") not in self._review.results:
                        self.results[key] = result
                    return _link("result", key, found[0])
            return found[0]

        return _RESULT.sub(linked, html)

    def to_classes(self, html: str) -> str:
        def linked(found: re.Match[str]) -> str:
            if (name := found[0]) not in self._named:
                return name
            if name not in self._studied and name not in self.classes:
                self.classes[name] = tuple(describe_class(load_class(name)))
            return _link("class", name, name)

        return _CLASS.sub(linked, html)
