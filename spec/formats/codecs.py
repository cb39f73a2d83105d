"""Cases as plain JSON and back, so that a counterexample outlives the search that found it."""

import re
from fractions import Fraction
from functools import cache
from itertools import chain, count
from typing import Annotated, Any, cast
from weakref import WeakValueDictionary

from pydantic import ConfigDict, PlainSerializer, PlainValidator, ValidationInfo, create_model

from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.formats.class_files import file_of, parse_class
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.documents import Document, portable, read_integer, validate
from limitcheck.spec.formats.kinds import ClassFile
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.kinds import Witness
from limitcheck.spec.sets.languages import Language, Point, plain_point

_WITHOUT_FILE: WeakValueDictionary[str, HypothesisClass] = WeakValueDictionary()


def read_point(raw: object, universe: Language) -> Point:
    """A point of this example space, from Python or from JSON, where integers may be in quotes."""
    like, given = universe.example, raw
    if isinstance(like, int) and isinstance(raw, str):
        given = read_integer(raw)
    elif isinstance(like, tuple) and isinstance(raw, list | tuple):
        given = [read_integer(x) if isinstance(x, str) else x for x in raw]
    if (point := plain_point(given, like)) not in universe:
        raise InputError(f"{raw!r:.60} is not a point of this class, whose points are {universe}")
    return point


def read_class(raw: object) -> HypothesisClass:
    """The class that `write_class` wrote."""
    if isinstance(raw, HypothesisClass):
        return raw
    if not (isinstance(raw, dict) and raw.keys() == {"python"}):
        return parse_class(raw)
    if (alive := _WITHOUT_FILE.get(str(raw["python"]))) is None:
        raise InputError(
            f"{raw['python']!s:.200} was a Python object of no registered kind, so only the run "
            "that made it could read it back; see `limitcheck.spec.kinds` to register one"
        )
    return alive


def write_class(hypotheses: HypothesisClass) -> dict[str, Any]:
    """Its file, or else a label by which this process finds the class again while it lives."""
    if (file := file_of(hypotheses)) is not None:
        return file.data()
    text = repr(hypotheses)
    labels = chain([text], (f"{text} (number {number})" for number in count(2)))
    own = (label for label in labels if _WITHOUT_FILE.setdefault(label, hypotheses) is hypotheses)
    return {"python": next(own)}


def _read_own_point(raw: object, info: ValidationInfo) -> Point:
    for earlier in (info.data or {}).values():
        if isinstance(earlier, HypothesisClass):
            return read_point(raw, earlier.universe)
    raise InputError("a point must follow the class that it belongs to")


def read_witness(raw: object, hypotheses: HypothesisClass) -> Witness:
    """A certificate of a type that the kind of this class has, from what `asdict` made of it."""
    match raw:
        case {"kind": "side", "side": side, "witness": inner, **rest} if not rest:
            from limitcheck.spec.kinds.unions.class_unions import OfSide, side_of  # needs isl

            side_of(hypotheses, side)
            return OfSide(side, read_witness(inner, hypotheses))
    file = file_of(hypotheses) or ClassFile()
    types = {vars(type_)["kind"]: type_ for type_ in file.certificates()}
    tag = raw.get("kind") if isinstance(raw, dict) else None
    if not isinstance(tag, str) or tag not in types:
        raise InputError(f"witness: {unknown('kind of witness', str(tag), types)}")
    return cast(Witness, validate(_holder(types[tag]), {"witness": raw}).witness)


@cache
def _holder(type_: type[Witness]) -> Any:
    return create_model("Holder", __base__=Document, witness=(type_, ...))


def _read_fraction(raw: object) -> Fraction:
    if isinstance(raw, Fraction):
        return raw
    if isinstance(raw, str) and (parts := re.fullmatch(r"(-?[0-9]+)/(0*[1-9][0-9]*)", raw)):
        return Fraction(read_integer(parts[1]), read_integer(parts[2]))
    return Fraction(read_integer(raw))


StoredClass = Annotated[HypothesisClass, PlainValidator(read_class), PlainSerializer(write_class)]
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
