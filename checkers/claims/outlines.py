"""Papers and claims as they are stated, before any is run. It is all plain data."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace


def paper_of(claim_id: str) -> str:
    """The paper's part of an id: paper/result/part gives paper."""
    return claim_id.partition("/")[0] if "/" in claim_id else ""


def result_of(claim_id: str) -> str:
    """The result of which a claim is a part: paper/result/part gives paper/result."""
    return "/".join(claim_id.split("/")[:2])


def words(name: str) -> str:
    """Part of an id as text: definition-d.1 gives definition D.1."""
    return re.sub(r"\b[a-z](?=\.\d)", lambda letter: letter[0].upper(), name.replace("-", " "))


def result_title(result_id: str) -> str:
    """The name of a result in a sentence: noisy/lemma-c.2 gives Lemma C.2."""
    title = words(result_id.rpartition("/")[2])
    return title[:1].upper() + title[1:]


@dataclass(frozen=True)
class ResultOutline:
    """A numbered result. `needs` are the claims that must all be run to decide its status."""

    id: str
    title: str
    statement: str = ""
    headline: str = ""
    main: bool = False
    ours: bool = False
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outline:
    """A paper and all its results. It is not `declared` if its claims only share a prefix."""

    id: str
    title: str
    declared: bool = False
    caveats: tuple[str, ...] = ()
    results: tuple[ResultOutline, ...] = ()

    def including(self, claim_ids: Iterable[str]) -> "Outline":
        """The outline, with those of these claims that are the paper's among its results' needs."""
        results = {result.id: result for result in self.results}
        for claim_id in (key for key in claim_ids if paper_of(key) == self.id):
            key = result_of(claim_id)
            result = results.get(key) or ResultOutline(key, result_title(key))
            results[key] = replace(result, needs=tuple(dict.fromkeys([*result.needs, claim_id])))
        return replace(self, results=tuple(results.values()))


def undeclared(paper: str) -> Outline:
    """The outline for claims that no `Paper` introduces."""
    return Outline(paper, paper or "Other claims")


@dataclass(frozen=True)
class Entry:
    """A claim, how it is checked, and its place among the others."""

    id: str
    statement: str
    method: str
    expected: str
    rests_on: tuple[str, ...]
    supports: tuple[str, ...]
    parts: tuple[str, ...]
