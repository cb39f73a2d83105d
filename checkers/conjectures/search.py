"""Deciding a conjecture: which searches run, and what their answers allow us to say."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from limitcheck.checkers.claims.results import Verdict
from limitcheck.checkers.conjectures.conclusions import Conclusion, Coverage
from limitcheck.checkers.conjectures.language import Conjecture, demands, needs_dimension, negation
from limitcheck.checkers.conjectures.measures import MOST_HYPOTHESES
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.scopes import Wording
from limitcheck.checkers.conjectures.surveys import PATIENCE, FiniteSurvey, Surveyor
from limitcheck.checkers.dimension.analysis import PROVED_UP_TO
from limitcheck.checkers.kinds.finite.engine import CLOSED_FORM
from limitcheck.checkers.runner.pools import Pool
from limitcheck.spec import InputError, limits

DEFAULT_SIZES = {1: 6, 2: 5, 3: 4}
"""How many hypotheses are searched, by the number of class variables."""

_FOR_EXAMPLES: dict[str, str] = {
    Verdict.REFUTED: "found",
    Verdict.PROVED: "none",
    Verdict.TESTED: "none",
    Verdict.UNKNOWN: "unknown",
}


def decide(
    conjecture: Conjecture,
    *,
    max_size: int | None = None,
    seed: int = 0,
    pool: Pool | None = None,
    patience: float | None = PATIENCE,
    smt2: Path | None = None,
    progress: Callable[[str], None] = lambda text: None,
) -> Conclusion:
    """Look for a case in which the statement is false: among finite classes, then infinite ones."""
    sizes = _sizes(conjecture, max_size)
    surveyor, words = Surveyor(conjecture, sizes, pool, patience, progress), Wording(conjecture)
    goal, needs = negation(conjecture.statement), demands(conjecture.statement)

    # The premises go first, so that the sizes which are done when time runs out count as proved.
    meetings = [surveyor.finite(need) for need in needs]
    finite = surveyor.finite(goal, smt2)
    if finite.example:
        return _refuted(words, surveyor.shrunk(goal, finite))

    reached = min(finite.open, default=sizes.stop) - 1
    met = {i for i, found in enumerate(meetings) if found.example and found.size <= reached}
    scopes, verdict = words.open_sizes(finite), Verdict.UNKNOWN
    assumes = _closed_form(conjecture, reached)
    if reached in sizes and len(met) == len(needs):
        scopes, verdict = (Coverage(Verdict.PROVED, words.up_to(reached)), *scopes), Verdict.PROVED
    elif reached in sizes:
        scopes = (Coverage(Verdict.UNKNOWN, words.vacuous(reached)), *scopes)

    if len(conjecture.classes) == 1:
        infinite = surveyor.infinite(goal, needs, seed)
        if example := infinite.example:
            name = f"the built-in class {infinite.name}" if infinite.name else "a generated class"
            scopes += (Coverage(Verdict.REFUTED, f"{name}, which is infinite"),)
            assumes += example.assumes
            return Conclusion(conjecture.text, Verdict.REFUTED, scopes, assumes, example)
        tested = bool(infinite.passed) and len(met | infinite.met) == len(needs)
        scopes += words.infinite(infinite, tested)
        assumes += tuple(infinite.assumes)
        if infinite.stopped:
            verdict = Verdict.UNKNOWN
        elif tested and verdict is Verdict.UNKNOWN:
            verdict = Verdict.TESTED
    return Conclusion(conjecture.text, Verdict.UNKNOWN if finite.open else verdict, scopes, assumes)


def refute_text(text: str, **options: Any) -> Conclusion:
    """`decide` for a conjecture as it was typed."""
    return decide(parse_conjecture(text), **options)


def find_text(text: str, **options: Any) -> Conclusion:
    """An example of a condition is a counterexample to its negation."""
    condition = parse_conjecture(text)
    conclusion = decide(replace(condition, statement=negation(condition.statement)), **options)
    scopes = tuple(replace(s, verdict=_FOR_EXAMPLES[s.verdict]) for s in conclusion.scopes)
    return replace(conclusion, verdict=_FOR_EXAMPLES[conclusion.verdict], scopes=scopes)


def _sizes(conjecture: Conjecture, max_size: int | None) -> range:
    if max_size is not None:
        if type(max_size) is not int or max_size < 1:
            raise InputError(f"the largest size is a number of hypotheses from 1, not {max_size!r}")
        limits.at_most(MOST_HYPOTHESES, max_size, "hypotheses")
    if not conjecture.classes:
        return range(1)
    return range(1, (max_size or DEFAULT_SIZES[len(conjecture.classes)]) + 1)


def _closed_form(conjecture: Conjecture, size: int) -> tuple[str, ...]:
    """What exhausting the classes up to this size takes on trust."""
    return (CLOSED_FORM,) if size > PROVED_UP_TO and needs_dimension(conjecture.statement) else ()


def _refuted(words: Wording, survey: FiniteSurvey) -> Conclusion:
    assert survey.example is not None
    minimal = survey.least and not survey.open
    assumes = (*survey.example.assumes, *_closed_form(words.conjecture, survey.size))
    scopes = (*words.open_sizes(survey), Coverage(Verdict.REFUTED, words.found(survey)))
    text, unique = words.conjecture.text, tuple(dict.fromkeys(assumes))
    return Conclusion(text, Verdict.REFUTED, scopes, unique, survey.example, minimal)
