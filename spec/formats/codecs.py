"""Cases as plain JSON and back, so that a counterexample outlives the search that found it."""

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import ConfigDict, PlainSerializer, PlainValidator, ValidationInfo

from limitcheck.spec.errors import InputError
from limitcheck.spec.formats.class_files import class_data, parse_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.documents import Document, portable, read_integer
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.sets.languages import Language, Point


def read_point(raw: object, universe: Language) -> Point:
    """A point of this example space, from JSON: an integer, a list of integers or a string."""
    (model,) = universe.first(1)
    point: object = raw
    if isinstance(model, int):
        point = read_integer(raw)
    elif isinstance(model, tuple) and isinstance(raw, list | tuple):
        point = tuple(map(read_integer, raw))
    if not isinstance(point, int | tuple | str) or point not in universe:
        raise InputError(f"{raw!r:.60} is not a point of this class, whose points are {universe}")
    return point


def _read_class(raw: object) -> HypothesisClass:
    return raw if isinstance(raw, HypothesisClass) else parse_class(raw)


def _read_own_point(raw: object, info: ValidationInfo) -> Point:
    for earlier in (info.data or {}).values():
        if isinstance(earlier, HypothesisClass):
            return read_point(raw, earlier.universe)
    raise InputError("a point must follow the class that it belongs to")


def _read_fraction(raw: object) -> Fraction:
    if isinstance(raw, Fraction):
        return raw
    if isinstance(raw, str) and (parts := re.fullmatch(r"(-?[0-9]+)/(0*[1-9][0-9]*)", raw)):
        return Fraction(read_integer(parts[1]), read_integer(parts[2]))
    return Fraction(read_integer(raw))


StoredClass = Annotated[HypothesisClass, PlainValidator(_read_class), PlainSerializer(class_data)]
"""A field of a `Case` that holds a class."""

StoredPoint = Annotated[Point, PlainValidator(_read_own_point), PlainSerializer(portable)]
"""A field of a `Case` that holds a point of the class in an earlier field."""

StoredFraction = Annotated[Fraction, PlainValidator(_read_fraction), PlainSerializer(str)]
"""A field of a `Case` that holds an exact rational, saved as "1/3"."""


class Case(Document):
    """What a claim quantifies over. Subclass it with annotated fields, as any pydantic model."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    def data(self) -> dict[str, Any]:
        """The case as JSON data."""
        return dict(portable(self.model_dump(mode="json", by_alias=True)))

    def introduction(self) -> tuple[Step, ...]:
        """The steps that open an argument about this case: by default, its classes."""
        classes = (value for _, value in self if isinstance(value, HypothesisClass))
        return tuple(step for hypotheses in classes for step in describe_class(hypotheses))
