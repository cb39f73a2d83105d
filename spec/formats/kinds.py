"""The registry of kinds of class. A kind is a tag and the model of its class files."""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Annotated, Any

from pydantic import AfterValidator

from limitcheck.spec.errors import InputError, unknown
from limitcheck.spec.formats.documents import Document
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.judgements import Step
from limitcheck.spec.kinds import ListedPoints, MinimalSubfamily, Witness

ENTRY_POINTS = "limitcheck.kinds"

_OURS = {
    "formulas": "limitcheck.spec.formats.formula_files:FormulaFile",
    "regions": "limitcheck.spec.formats.region_files:RegionFile",
    "strings": "limitcheck.spec.formats.string_files:StringFile",
    "union": "limitcheck.spec.formats.derived_files:UnionFile",
    "intersection": "limitcheck.spec.formats.derived_files:IntersectionFile",
    "indexed": "limitcheck.spec.formats.indexed_files:IndexedFile",
    "multiples": "limitcheck.spec.formats.special_files:MultiplesFile",
    "progressions": "limitcheck.spec.formats.special_files:ProgressionsFile",
    "all-shuffle-ideals": "limitcheck.spec.formats.string_files:ShuffleIdealsFile",
}
"""Named as entry points are, so that a kind's set library is imported only when it is used."""

_registered: dict[str, type["ClassFile"]] = {}


def _read_name(raw: str) -> str:
    name = raw.strip()
    if not name or not name.isprintable():
        raise InputError(f"{raw!r} cannot be a name: it is blank or has control characters")
    return name


Name = Annotated[str, AfterValidator(_read_name)]
"""The name that a user gives to a hypothesis or a family."""


class ClassFile(Document):
    """The data that defines a class of one kind. Subclass it with a field for each further key."""

    kind: str | None = None
    name: str | None = None
    members: list[Name] | None = None

    def build(self) -> HypothesisClass:
        """The class. Raises `InputError` if the data defines none."""
        raise NotImplementedError

    def describe(self) -> tuple[Step, ...]:
        """The definition in words and tables. By default it repeats the keys."""
        keys = ", ".join(f"{key} = {value!r}" for key, value in self.data().items())
        return (f"The class has {keys}.",)

    def certificates(self) -> tuple[type[Witness], ...]:
        """The witnesses that can be saved with such a class. Add yours to the inherited ones.

        Each is a dataclass of JSON values, with a field `kind` whose default is its tag.
        """
        from limitcheck.spec.kinds.finite.regions import RegionCounts

        return ListedPoints, MinimalSubfamily, RegionCounts

    def part(self, name: str) -> "ClassFile | None":
        """The file of the one family or hypothesis of this name, if the kind has such parts."""
        return None

    def data(self) -> dict[str, Any]:
        """The keys that differ from their defaults, as JSON data."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def register_kind(tag: str, model: type[ClassFile]) -> None:
    """Add a kind to this process, as an entry point would. A file of claims can call this."""
    if tag.lower() in _OURS:
        raise InputError(f"the kind {tag!r} comes with limitcheck; choose another tag")
    _registered[tag.lower()] = model


@cache
def _installed() -> Mapping[str, str]:
    from importlib.metadata import entry_points

    return {entry.name.lower(): entry.value for entry in entry_points(group=ENTRY_POINTS)}


def kind_tags() -> list[str]:
    """The tags of all kinds, with ours first."""
    return list({**_OURS, **_registered, **_installed()})


def file_model(tag: str) -> type[ClassFile]:
    """The model of the files of a kind."""
    tag = tag.strip().lower()
    if tag in _registered:
        return _registered[tag]
    place = _OURS.get(tag) or _installed().get(tag)
    if place is None:
        raise InputError(unknown("kind of class", tag, kind_tags()))
    try:
        model = resolve_name(place)
    except (ImportError, AttributeError) as error:
        raise InputError(f"the kind {tag!r} cannot be loaded from {place}: {error}") from None
    if not (isinstance(model, type) and issubclass(model, ClassFile)):
        raise InputError(f"the kind {tag!r} names {place}, which is no subclass of ClassFile")
    return model
