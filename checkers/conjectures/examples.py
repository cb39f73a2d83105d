"""A case that a search has found, once the spec has confirmed it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from limitcheck.checkers.assumptions import gathering
from limitcheck.checkers.conjectures.evaluation import Classes, Evaluation
from limitcheck.checkers.conjectures.language import Statement
from limitcheck.checkers.conjectures.numbers import LeftOut
from limitcheck.spec import Step
from limitcheck.spec.errors import InternalError


@dataclass(frozen=True)
class Example:
    """Values for the variables. Each class is data in the shape of a class file."""

    integers: Mapping[str, int]
    classes: Mapping[str, Mapping[str, Any]]
    values: Mapping[str, str]
    """The value of each term and property, as text."""
    steps: tuple[Step, ...]
    assumes: tuple[str, ...] = ()
    witnesses: tuple[Mapping[str, Any], ...] = ()
    """For one class of families, the certificates behind the values."""
    witnesses_of: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)
    """For several, the certificates of each class or union, under a key such as "H | G"."""
    built: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """For each class that was built from lines, its `Blueprint`."""


def confirmed(
    goal: Statement,
    measures: Classes,
    integers: Mapping[str, int],
    classes: Mapping[str, Mapping[str, Any]],
) -> Example:
    """The case, if the spec finds the goal true in it. Otherwise the encoding has a fault."""
    evaluation = Evaluation(measures, integers)
    with gathering(()) as assumes:
        try:
            true = evaluation.truth(goal)
        except LeftOut:
            true = False
    if not true:
        raise InternalError(f"the model {integers}, {classes} does not replay")
    return Example(integers, classes, evaluation.shown(), evaluation.steps(), tuple(assumes))
