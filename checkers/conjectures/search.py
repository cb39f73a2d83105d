"""Deciding a conjecture: which searches run, and what their answers allow us to say."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

from limitcheck.checkers.conjectures import scopes
from limitcheck.checkers.conjectures.candidates import BUILT_IN, GIVEN
from limitcheck.checkers.conjectures.conclusions import Conclusion, Coverage, Example
from limitcheck.checkers.conjectures.language import (
    MOST_WAYS,
    Changed,
    Conjecture,
    Property,
    Statement,
    defined,
    every,
    is_about_numbers,
    negation,
    premises,
    risky_paths,
    walk,
    ways,
)
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.scopes import NEED, Wording
from limitcheck.checkers.conjectures.surveys import FiniteSurvey, Surveyor
from limitcheck.checkers.conjectures.theory import Ruling, ignores_classes, is_impossible, rule_on
from limitcheck.checkers.conjectures.trials import HELD, LATE, UNDECIDED, Tried
from limitcheck.checkers.kinds.analysis import PROVED_UP_TO
from limitcheck.checkers.kinds.finite.finite_dimension import CLOSED_FORM
from limitcheck.checkers.kinds.notion_laws import COUNTABLE, FINITE
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.spec import InputError, limits
from limitcheck.spec.formats import class_data, load_class
from limitcheck.spec.formats.files import made_folder
from limitcheck.spec.generation import HypothesisClass

if TYPE_CHECKING:
    from limitcheck.spec.definitions.library import Define

OneClass: TypeAlias = HypothesisClass | str | os.PathLike[str]

DEFAULT_SIZES = {1: 6, 2: 5, 3: 4}
"""How many hypotheses are searched, by the number of class variables."""

MOST_HYPOTHESES = 12

_ON_ANALYSES = "what `analyze` assumes of each class that was tried"
_EXTENTS = {
    "uncountable": {COUNTABLE: False},
    "countably infinite": {FINITE: False, COUNTABLE: True},
    "finite": {FINITE: True},
}
_FOR_EXAMPLES = {"refuted": "found", "proved": "none", "tested": "none", "unknown": "unknown"}


def settle(
    text: str,
    *,
    example: bool = False,
    define: "Define" = None,
    classes: Iterable[OneClass] | OneClass = (),
    max_size: int | None = None,
    seed: int = 0,
    pool: Pool | None = None,
    smt2: str | os.PathLike[str] | None = None,
    progress: Callable[[str], None] = lambda text: None,
) -> Conclusion:
    """Prove a statement for every class, or else look for a case in which it is false.

    An `example` of a statement is a counterexample to its negation.
    """
    typed = parse_conjecture(text, define=define)
    conjecture = replace(typed, statement=negation(typed.statement)) if example else typed
    sizes, given = _sizes(conjecture, max_size), _files(classes, pool)
    if given and not conjecture.classes:
        raise InputError("the statement has no class variable, so no class can be tried")
    folder = made_folder(smt2) if smt2 else None
    surveyor = Surveyor(conjecture, sizes, pool, progress, given, seed, folder)
    progress("trying a proof for every class")
    goal = negation(conjecture.statement)
    ruling = surveyor.ask(partial(rule_on, most=sizes.stop - 1), goal) or Ruling()
    found = _proved(surveyor, ruling) if ruling.impossible else _searched(surveyor, ruling)
    if not example:
        return found
    renamed = tuple(replace(scope, verdict=_FOR_EXAMPLES[scope.verdict]) for scope in found.scopes)
    return replace(found, conjecture=typed, verdict=_FOR_EXAMPLES[found.verdict], scopes=renamed)


def _needs(surveyor: Surveyor) -> tuple[list[Statement], bool]:
    """What some case must satisfy, one by one, before finding no counterexample means anything.

    Also says whether a case may be left out. If so, each part that may be undefined must be reached
    in a case that is not.
    """
    statement = surveyor.conjecture.statement
    paths = list(risky_paths(statement))
    gaps = bool(paths) and not surveyor.ask(is_impossible, negation(defined(statement)))
    if not gaps:
        return premises(statement), False
    return [every(defined(statement), need) for need in (*premises(statement), *paths)], True


def _left_out(surveyor: Surveyor) -> str:
    undefined = negation(defined(surveyor.conjecture.statement))
    return scopes.undefined_case(surveyor.any_case(undefined))


def _proved(surveyor: Surveyor, ruling: Ruling) -> Conclusion:
    """No class is a counterexample. That is a pass once some case is seen to meet the premises."""
    surveyor = replace(surveyor, smt2=None)
    conjecture, (needs, gaps) = surveyor.conjecture, _needs(surveyor)
    left_out = _left_out(surveyor) if gaps else None
    for need in needs:
        if not surveyor.any_case(need):
            none = "no case" if surveyor.ask(is_impossible, need) else "no case was found that"
            scope = Coverage("unknown", f"all classes: nothing can fail, but {none} {NEED}")
            return Conclusion(conjecture, "unknown", (scope,), left_out=left_out)
    return Conclusion(
        conjecture,
        "proved",
        (Coverage("proved", Wording(conjecture, gaps).all_classes()),),
        ruling.assumes,
        all_classes=not gaps or bool(surveyor.ask(ignores_classes, defined(conjecture.statement))),
        theorems=ruling.theorems,
        left_out=left_out,
    )


def _searched(surveyor: Surveyor, ruling: Ruling) -> Conclusion:
    """A minimal finite counterexample is preferred, then the user's class, then a built one."""
    conjecture, sizes = surveyor.conjecture, surveyor.sizes
    goal, aside = negation(conjecture.statement), replace(surveyor, smt2=None)
    by_size = surveyor if ruling.few_may else replace(surveyor, sizes=range(0))

    # What is quick goes first, so that it counts even if the time runs out among the sizes.
    finite, built = replace(by_size, sizes=by_size.sizes[:3], smt2=None).finite(goal), None
    if not finite.example:
        built = surveyor.built(goal) if ruling.impossible is False else None
        finite = by_size.finite(goal)
    if finite.example:
        finite = aside.shrunk(goal, finite)
        assert finite.example
        assumes = _closed_form(conjecture, finite.size)
        found = _refuted(conjecture, finite, finite.example, scopes.by_size(finite), assumes)
        return replace(found, minimal=finite.least and not finite.open)

    needs, gaps = ([], False) if built else _needs(aside)
    # However the statement is spelt, all but the last condition for a counterexample are premises.
    leading = ways(goal)[0][:-1] if len(ways(goal)) == 1 else ()
    listed = surveyor.listed(goal, [*needs, every(*leading)], only_given=bool(built))
    if example := listed.example or built:
        source = listed.source or scopes.by_building(example)
        return _refuted(conjecture, finite, example, source)

    words, reached = Wording(conjecture, gaps), min(finite.open, default=sizes.stop) - 1
    within = replace(aside, sizes=range(sizes.start, reached + 1))
    met = {index for index, need in enumerate(needs) if within.finite(need).example}
    proved, covered = bool(within.sizes) and ruling.few_may and len(met) == len(needs), []
    if proved:
        covered.append(Coverage("proved", words.up_to(reached)))
    elif within.sizes:
        why = f"none {NEED}" if ruling.few_may else "they are no test, as a theorem covers them"
        covered.append(Coverage("unknown", f"{words.at_most(reached)}: {why}"))
    tested = len(met | listed.met) > len(needs) and bool(listed.ended(HELD))
    covered += (*words.open_sizes(finite), *words.particular(listed, met=tested))
    verdict = "proved" if proved else "tested" if tested else "unknown"
    if verdict != "unknown" and (
        doubt := _doubt(conjecture, ruling, listed, proved=proved)
        or _untested(aside, goal, reached, proved=proved)
    ):
        covered.append(Coverage("unknown", f"other classes: {doubt}"))
        verdict = "unknown"
    return Conclusion(
        conjecture,
        "unknown" if finite.open or listed.stopped else verdict,
        tuple(covered) or (Coverage("unknown", "all classes: nothing was settled"),),
        (*_closed_form(conjecture, reached * proved), *[_ON_ANALYSES] * tested),
        all_classes=proved and not conjecture.classes,
        not_searched=words.not_searched(reached) if conjecture.classes else None,
        left_out=_left_out(aside) if gaps else None,
    )


def _doubt(conjecture: Conjecture, ruling: Ruling, listed: Tried, *, proved: bool) -> str | None:
    """Why a search that found nothing is still no pass, if it is not."""
    undecided = listed.ended(UNDECIDED)
    loose = conjecture.relates_classes() or (proved and "size" in conjecture.names())
    if ruling.impossible is False and conjecture.is_plain() and not loose:
        return "the theorems leave room for such a case, but none was built"
    if listed.ended(LATE) or undecided[GIVEN] or undecided.total() > listed.ended(HELD).total():
        return "too much of what was tried stayed undecided"
    if not proved and undecided[BUILT_IN]:
        return "a built-in class that stayed undecided may be such a case"
    return None


def _untested(surveyor: Surveyor, goal: Statement, most: int, *, proved: bool) -> str | None:
    """Why nothing that was searched could have met the goal in one of its ways, if that is so.

    A way is tested if the classes of up to `most` hypotheses were exhausted and had a chance of it.
    Otherwise it is left to the candidates. For each size of class at which the theorems leave room
    for it, each of its conditions must be met by some candidate of that size.
    """
    if len(ways(goal)) > MOST_WAYS:
        return "there are too many ways to be such a case to see that each was tested"
    for way in ways(goal):
        ruling = surveyor.ask(partial(rule_on, most=most), every(*way))
        if ruling and (ruling.impossible or (proved and ruling.few_may)):
            continue
        if is_about_numbers(every(*way)):
            return "the classes that were tried have small numbers, so they say little of the rest"
        for name, extent in product(surveyor.conjecture.classes, _EXTENTS):
            sized = every(*(_has(name, *fact) for fact in _EXTENTS[extent].items()))
            if surveyor.ask(is_impossible, every(sized, *way)):
                continue
            for condition in (each for each in way if name in walk(each)):
                if not (tried := surveyor.listed(every(sized, condition))).example:
                    return tried.stopped or scopes.unmet(name, extent, condition)
    return None


def _has(variable: str, name: str, holds: bool) -> Statement:
    fact = Property(name, variable, f"{name}({variable})")
    return fact if holds else negation(fact)


def _refuted(
    conjecture: Conjecture,
    finite: FiniteSurvey,
    example: Example,
    source: str,
    assumes: tuple[str, ...] = (),
) -> Conclusion:
    covered = (Coverage("refuted", source), *Wording(conjecture).open_sizes(finite))
    unique = tuple(dict.fromkeys((*example.assumes, *assumes)))
    return Conclusion(conjecture, "refuted", covered, unique, example)


def _closed_form(conjecture: Conjecture, size: int) -> tuple[str, ...]:
    """What exhausting the classes up to this size takes on trust."""
    return (CLOSED_FORM,) if size > PROVED_UP_TO and conjecture.names() & {"NC", "slope"} else ()


def _sizes(conjecture: Conjecture, max_size: int | None) -> range:
    """The search by size knows no definition and no changed class, and then has no sizes."""
    if max_size is not None:
        if type(max_size) is not int or max_size < 1:
            raise InputError(f"the largest size is a number of hypotheses from 1, not {max_size!r}")
        limits.at_most(MOST_HYPOTHESES, max_size, "hypotheses")
    if conjecture.definitions or conjecture.uses(Changed):
        return range(1, 1)
    if not conjecture.classes:
        return range(1)
    return range(1, (max_size or DEFAULT_SIZES[len(conjecture.classes)]) + 1)


def as_list(classes: Iterable[OneClass] | OneClass) -> list[OneClass]:
    return (
        list(classes)
        if isinstance(classes, Iterable) and not isinstance(classes, HypothesisClass | str)
        else [classes]
    )


def _files(classes: Iterable[OneClass] | OneClass, pool: Pool | None) -> dict[str, Any]:
    """The user's classes as data, each under the name by which a scope speaks of it."""
    files = {}
    for number, each in enumerate(as_list(classes), start=1):
        if isinstance(each, HypothesisClass):
            files[f"class {number}"] = class_data(each)
        elif isinstance(each, str | os.PathLike):
            name = os.fspath(each)
            files[name] = call(pool.deadline, _read, name) if pool else _read(name)
        else:
            raise InputError(f"expected a class, a class file or a built-in name, not {each!r:.60}")
    return files


def _read(name: str) -> dict[str, Any]:
    """Reading a class does set arithmetic, which only the end of its process can stop."""
    return class_data(load_class(name))
