"""Deciding a conjecture: which searches run, and what their answers allow us to say."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from limitcheck.checkers.claims.claim_reports import Verdict
from limitcheck.checkers.conjectures.class_facts import LINES
from limitcheck.checkers.conjectures.conclusions import Conclusion, Coverage
from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.language import (
    Conjecture,
    Statement,
    demands,
    mentioned,
    needs_dimension,
    negation,
    relates_classes,
)
from limitcheck.checkers.conjectures.measures import MOST_HYPOTHESES
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.scopes import Wording
from limitcheck.checkers.conjectures.surveys import PATIENCE, FiniteSurvey, Surveyor
from limitcheck.checkers.conjectures.theory import Ruling
from limitcheck.checkers.kinds.analysis import PROVED_UP_TO
from limitcheck.checkers.kinds.finite.finite_dimension import CLOSED_FORM
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.spec import InputError, limits
from limitcheck.spec.formats import class_data, load_class
from limitcheck.spec.generation import HypothesisClass

DEFAULT_SIZES = {1: 6, 2: 5, 3: 4}
"""How many hypotheses are searched, by the number of class variables."""

ON_LINES = "our theorem on lines, which Lean proves as noisy/lines/lean and this run did not check"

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
    classes: Iterable[HypothesisClass | str | os.PathLike[str]] = (),
    pool: Pool | None = None,
    smt2: Path | None = None,
    progress: Callable[[str], None] = lambda text: None,
) -> Conclusion:
    """Prove the statement for every class, or else look for a case in which it is false."""
    sizes, given = _sizes(conjecture, max_size), _files(classes, pool)
    if given and not conjecture.classes:
        raise InputError("the statement has no class variable, so no class can be tried")
    surveyor = Surveyor(conjecture, sizes, pool, _patience(pool), progress, given, seed)
    goal = negation(conjecture.statement)
    ruling = surveyor.ruling(goal, smt2) if conjecture.classes else Ruling()
    return _proved(surveyor, ruling) if ruling.impossible else _searched(surveyor, ruling, smt2)


def _proved(surveyor: Surveyor, ruling: Ruling) -> Conclusion:
    """No class is a counterexample. That is a pass once some case is seen to meet the premises."""
    conjecture, words = surveyor.conjecture, Wording(surveyor.conjecture)
    for need in demands(conjecture.statement):
        impossible = bool(surveyor.ruling(need).impossible)
        if impossible or not _has_a_case(surveyor, need):
            scope = Coverage(Verdict.UNKNOWN, words.never_applies(shown=impossible))
            return Conclusion(conjecture.text, Verdict.UNKNOWN, (scope,))
    return Conclusion(
        conjecture.text,
        Verdict.PROVED,
        (Coverage(Verdict.PROVED, words.all_classes()),),
        (ON_LINES,) if LINES in ruling.theorems else (),
        all_classes=True,
        theorems=ruling.theorems,
    )


def _has_a_case(surveyor: Surveyor, goal: Statement) -> bool:
    tiny = replace(surveyor, sizes=surveyor.sizes[:2])
    return bool(
        tiny.finite(goal).example
        or surveyor.built(goal)
        or surveyor.finite(goal).example
        or surveyor.classes(goal).example
    )


def _searched(surveyor: Surveyor, ruling: Ruling, smt2: Path | None) -> Conclusion:
    """A minimal finite counterexample is preferred, then the user's class, then a built one."""
    conjecture, sizes, words = surveyor.conjecture, surveyor.sizes, Wording(surveyor.conjecture)
    goal, needs = negation(conjecture.statement), demands(conjecture.statement)

    # What is quick goes first, so that it counts even if the time runs out among the sizes.
    small = replace(surveyor, sizes=sizes[:3]).finite(goal) if ruling.finite_may else FiniteSurvey()
    if small.example:
        return _refuted(words, surveyor.shrunk(goal, small))
    built = surveyor.built(goal) if ruling.impossible is False else None
    meetings = [] if built else [surveyor.finite(need) for need in needs]
    finite = surveyor.finite(goal, smt2)
    if finite.example:
        return _refuted(words, surveyor.shrunk(goal, finite))

    reached = min(finite.open, default=sizes.stop) - 1
    exhausted = (Coverage(Verdict.PROVED, words.up_to(reached)),) if reached in sizes else ()
    assumes, scopes = _closed_form(conjecture, reached), words.open_sizes(finite)
    survey = surveyor.classes(goal, needs, only_given=bool(built or not conjecture.classes))
    if example := survey.example or built:
        text = survey.source or words.built(example)
        scopes = (*exhausted, *scopes, Coverage(Verdict.REFUTED, text))
        return _with_example(conjecture, scopes, assumes, example)

    met = {i for i, found in enumerate(meetings) if found.example and found.size <= reached}
    proved = bool(exhausted) and len(met) == len(needs) and ruling.finite_may
    if exhausted and not proved:
        why = words.too_small if len(met) == len(needs) else words.vacuous
        exhausted = (Coverage(Verdict.UNKNOWN, why(reached)),)
    tested = bool(survey.passed) and len(met | survey.met) == len(needs)
    # Built-in classes give all variables one class, so they alone are no test of several.
    varied = len(conjecture.classes) == 1 or survey.passed["generated"] > 0
    # For unrelated variables, the facts already tell which infinite classes there are.
    needed = relates_classes(conjecture) or ruling.impossible is None
    telling = tested and varied and needed and ruling.small_may and not survey.cut_short
    verdict = _pass(conjecture, ruling, proved=proved, tested=telling)
    return Conclusion(
        conjecture.text,
        Verdict.UNKNOWN if finite.open or survey.stopped else verdict,
        (*exhausted, *scopes, *words.particular(survey, tested)),
        (*assumes, *survey.assumes),
        all_classes=proved and not conjecture.classes,
        not_searched=words.not_searched(reached, survey) if conjecture.classes else None,
    )


def _pass(conjecture: Conjecture, ruling: Ruling, *, proved: bool, tested: bool) -> Verdict:
    """The verdict of a search that found nothing. It passes only where it could have failed."""
    exact = not relates_classes(conjecture) and "size" not in mentioned(conjecture.statement)
    if exact and ruling.impossible is False:
        return Verdict.UNKNOWN  # The theorems leave room for a class that was not found.
    if proved:
        return Verdict.PROVED
    return Verdict.TESTED if tested else Verdict.UNKNOWN


def refute_text(text: str, **options: Any) -> Conclusion:
    """`decide` for a conjecture as it was typed."""
    return decide(parse_conjecture(text), **options)


def find_text(text: str, **options: Any) -> Conclusion:
    """An example of a condition is a counterexample to its negation."""
    condition = parse_conjecture(text)
    conclusion = decide(replace(condition, statement=negation(condition.statement)), **options)
    scopes = tuple(replace(s, verdict=_FOR_EXAMPLES[s.verdict]) for s in conclusion.scopes)
    return replace(conclusion, verdict=_FOR_EXAMPLES[conclusion.verdict], scopes=scopes)


def _patience(pool: Pool | None) -> float | None:
    """The seconds for work that may never end: a tenth of a pool's time, and at least 3."""
    if pool is None:
        return PATIENCE
    return pool.deadline.seconds and max(pool.deadline.seconds / 10, 3.0)


def _sizes(conjecture: Conjecture, max_size: int | None) -> range:
    if max_size is not None:
        if type(max_size) is not int or max_size < 1:
            raise InputError(f"the largest size is a number of hypotheses from 1, not {max_size!r}")
        limits.at_most(MOST_HYPOTHESES, max_size, "hypotheses")
    if not conjecture.classes:
        return range(1)
    return range(1, (max_size or DEFAULT_SIZES[len(conjecture.classes)]) + 1)


def _files(
    classes: Iterable[HypothesisClass | str | os.PathLike[str]], pool: Pool | None
) -> dict[str, Any]:
    """The user's classes as data, each under the name by which a scope speaks of it."""
    if isinstance(classes, HypothesisClass | str | os.PathLike):
        classes = [classes]
    files = {}
    for number, each in enumerate(classes, start=1):
        if isinstance(each, HypothesisClass):
            files[f"class {number}"] = class_data(each)
        else:
            name = os.fspath(each)
            files[name] = call(pool.deadline, _read, name) if pool else _read(name)
    return files


def _read(name: str) -> dict[str, Any]:
    """Reading a class does set arithmetic, which only the end of its process can stop."""
    return class_data(load_class(name))


def _closed_form(conjecture: Conjecture, size: int) -> tuple[str, ...]:
    """What exhausting the classes up to this size takes on trust."""
    return (CLOSED_FORM,) if size > PROVED_UP_TO and needs_dimension(conjecture.statement) else ()


def _refuted(words: Wording, survey: FiniteSurvey) -> Conclusion:
    assert survey.example is not None
    scopes = (*words.open_sizes(survey), Coverage(Verdict.REFUTED, words.found(survey)))
    assumes = _closed_form(words.conjecture, survey.size)
    conclusion = _with_example(words.conjecture, scopes, assumes, survey.example)
    return replace(conclusion, minimal=survey.least and not survey.open)


def _with_example(
    conjecture: Conjecture, scopes: tuple[Coverage, ...], assumes: tuple[str, ...], example: Example
) -> Conclusion:
    unique = tuple(dict.fromkeys((*example.assumes, *assumes)))
    return Conclusion(conjecture.text, Verdict.REFUTED, scopes, unique, example)
