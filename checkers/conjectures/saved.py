"""A saved case, which says: this statement has this truth value here. Replay uses no solver."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field, StrictBool

from limitcheck.checkers.assumptions import gathering
from limitcheck.checkers.conjectures.ceilings import is_ceiling
from limitcheck.checkers.conjectures.concrete import Classes, Evaluation
from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.language import Conjecture
from limitcheck.checkers.conjectures.measures import FamilyMeasures, finite_measures
from limitcheck.checkers.conjectures.numbers import LeftOut
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.spec import InputError, Judgement, Outcome, holds, vacuous, violated
from limitcheck.spec.errors import located
from limitcheck.spec.formats import StoredClass
from limitcheck.spec.formats.documents import Document, Natural, validate
from limitcheck.spec.generation import Unsettled
from limitcheck.spec.generation.witnesses import InvalidWitness
from limitcheck.spec.kinds.families.classes import FamilyClass
from limitcheck.spec.kinds.families.witnesses import FamilyWitness

_PROVENANCE = ("format", "kind", "versions", "seed", "budgets")


class _Saved(Document):
    statement: str
    truth: StrictBool
    integers: dict[str, Natural] = {}
    only: Annotated[StoredClass | None, Field(alias="class")] = None
    classes: dict[str, StoredClass] = {}
    witnesses: list[Annotated[FamilyWitness, Field(discriminator="kind")]] = []


def saved_case(statement: str, truth: bool, example: Example) -> dict[str, Any]:
    """What `--save` writes. A single class stands under "class", where `analyze` looks for it."""
    classes = list(example.classes.values())
    return {
        "statement": statement,
        "truth": truth,
        "integers": example.integers,
        **({"class": classes[0]} if len(classes) == 1 else {"classes": example.classes}),
        **({"witnesses": example.witnesses} if example.witnesses else {}),
    }


def replay_conjecture(data: Mapping[str, Any]) -> Judgement:
    """Holds if the statement has the saved truth value, and is vacuous if only Z3 could tell."""
    saved = validate(_Saved, {key: data[key] for key in data if key not in _PROVENANCE})
    with located("statement"):
        conjecture = parse_conjecture(saved.statement, saved.integers)
    if set(saved.integers) != set(conjecture.integers):
        raise InputError(f"integers: give exactly the variables {list(conjecture.integers)}")
    try:
        judgement = _judge(conjecture, saved, _measures(conjecture, saved, lambda *bound: False))
    except InvalidWitness as reason:
        return violated(f"A witness is not valid: {reason}.")
    if judgement.outcome is Outcome.VACUOUS and isinstance(saved.only, FamilyClass):
        # Lower bounds were not enough, so the costly upper ones are tried.
        measures = _measures(conjecture, saved, partial(is_ceiling, saved.only))
        return _judge(conjecture, saved, measures)
    return judgement


def _judge(conjecture: Conjecture, saved: _Saved, measures: Classes) -> Judgement:
    evaluation = Evaluation(measures, saved.integers)
    try:
        with gathering(()) as assumes:
            truth = evaluation.truth(conjecture.statement)
    except LeftOut as reason:
        return violated(*evaluation.steps(), f"This case is left out: it needs {reason}.")
    except Unsettled as reason:
        return vacuous(
            *evaluation.steps(),
            f"These values and lower bounds are confirmed, but with them alone {reason}. "
            "The upper bound that is missing needs the solver: run `analyze` on this file.",
        )
    ending = f"So {conjecture.text} is {str(truth).lower()} here"
    steps = (*evaluation.steps(), *(f"Assumes {text}." for text in assumes))
    if truth != saved.truth:
        return violated(*steps, f"{ending}, and the file says that it is not.")
    return holds(*steps, f"{ending}.")


def _measures(conjecture: Conjecture, saved: _Saved, is_tight: Callable[..., bool]) -> Classes:
    names = conjecture.classes
    if len(names) == 1 and (saved.only is None or saved.classes):
        raise InputError("the statement has one class variable: give 'class', and not 'classes'")
    if len(names) != 1 and (saved.only is not None or set(saved.classes) != set(names)):
        raise InputError(f"classes: give exactly the variables {list(names)}, and no 'class'")
    if isinstance(saved.only, FamilyClass):
        return FamilyMeasures(names[0], saved.only, saved.witnesses, is_tight)
    if saved.witnesses:
        raise InputError("witnesses: only a class with families has them")
    if saved.only is not None:
        return finite_measures({names[0]: saved.only})
    return finite_measures({name: saved.classes[name] for name in names})
