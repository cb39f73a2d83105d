"""Loading and writing classes. The kinds of file are described in docs/classes.md."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, cast

from limitcheck.spec.errors import InputError, located, unknown
from limitcheck.spec.formats.documents import parse_json, parse_toml, read_text, validate
from limitcheck.spec.formats.kinds import ClassFile, file_model
from limitcheck.spec.generation.classes import HypothesisClass
from limitcheck.spec.sets.region_sets import RegionSet

_FILE = "_class_file"
"""The attribute in which this module leaves, on a class that it builds, the file it came from."""

CHANGES = ("add_finite", "remove_finite")
"""The keys that a file of any kind may have at its top."""


def builtin_classes() -> dict[str, Path]:
    """The classes that come with limitcheck, each an ordinary class file, by name."""
    return {path.stem: path for path in sorted(Path(__file__).with_name("builtin").glob("*.toml"))}


def named_classes() -> dict[str, Path | HypothesisClass]:
    """The built-in classes, and then those that installed papers offer."""
    from importlib.metadata import entry_points

    found: dict[str, Path | HypothesisClass] = {**builtin_classes()}
    for entry in entry_points(group="limitcheck.papers"):
        if not entry.module.startswith("limitcheck."):
            # A paper that cannot be imported is reported by `verify`, and must not hide the others.
            with suppress(ImportError, AttributeError):
                for name, given in entry.load().classes.items():
                    found.setdefault(name.lower(), given)
    return found


def load_class(name: str | os.PathLike[str]) -> HypothesisClass:
    """The class in a class file or a saved result, or else the built-in class of this name."""
    path = Path(name)
    if not os.path.exists(path) or os.path.isdir(path):  # noqa: PTH110, PTH112 (these never raise)
        key = str(name).lower()
        if path.suffix.lower() not in (".toml", ".json") and len(path.parts) == 1:
            given = builtin_classes().get(key) or named_classes().get(key)
            if given is None:
                raise InputError(unknown("file or built-in class", str(name), named_classes()))
            if not isinstance(given, Path):
                return given
            path = given
    with located(name):
        text = read_text(path)
        is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
        data = parse_json(text) if is_json else parse_toml(text)
        if isinstance(data, dict) and {"format", "kind"} <= data.keys():
            if data.get("class") is None:
                raise InputError("this file of results does not hold one single class")
            data = data["class"]
        return parse_class(data)


def parse_class(data: object) -> HypothesisClass:
    """The class that data in the shape of a class file defines."""
    file = class_file(data)
    hypotheses = file.build()
    if hypotheses.origin is None and hypotheses.is_empty():
        raise InputError("the class is empty; give it 'hypotheses', 'families' or 'regions'")
    if file.members is not None:
        with located("members"):
            if (finite := hypotheses.listed()) is None:
                raise InputError("only a class without families can list its members")
            vars(hypotheses)[_FILE] = file.model_copy(update={"members": None})
            hypotheses = finite.only(file.members)
    vars(hypotheses)[_FILE] = file
    return hypotheses


def class_file(data: object) -> ClassFile:
    """The data, checked against the kind that it names or that its keys imply."""
    if not isinstance(data, Mapping):
        raise InputError("a class is a table with the key 'hypotheses', 'families' or 'regions'")
    table = {str(key).strip().lower(): value for key, value in data.items()}
    if changes := {key: table[key] for key in CHANGES if key in table}:
        rest = {
            key: value for key, value in data.items() if str(key).strip().lower() not in changes
        }
        given = {**changes, "of": rest, "name": table.get("name")}
        model: type[ClassFile] = resolve_name(f"{__package__}.derived_files:ChangedFile")
        return validate(model, given)
    tag = table.get("kind") or _implied_kind(table)
    if not isinstance(tag, str):
        raise InputError('kind: expected a name in quotes, as in kind = "multiples"')
    return validate(file_model(tag), data)


def _implied_kind(table: Mapping[str, object]) -> str:
    if "regions" in table:
        return "regions"
    if "alphabet" in table:
        return "strings"
    if "parts" in table:
        raise InputError('a file with parts needs kind = "union" or kind = "intersection"')
    hypotheses = table.get("hypotheses")
    if isinstance(hypotheses, Mapping) and table.keys() <= {"name", "hypotheses"}:
        for name in (name for name, entry in hypotheses.items() if isinstance(entry, Mapping)):
            raise InputError(
                f"hypotheses.{name}: expected a formula in quotes; a class of strings needs the "
                'key alphabet, as in alphabet = "abc", above [hypotheses]'
            )
    known = file_model("formulas").model_fields
    for key in sorted(table.keys() - known.keys()):
        raise InputError(unknown("key", key, [*known, "regions", "alphabet"]))
    return "formulas"


def file_of(hypotheses: HypothesisClass) -> ClassFile | None:
    """A file that defines the class, or None if `class_data` would refuse it."""
    try:
        return _file(hypotheses)
    except InputError:
        return None


def class_data(hypotheses: HypothesisClass) -> dict[str, Any]:
    """Data in the shape of a class file, from which `parse_class` gives the class back."""
    return _file(hypotheses).data()


def _file(hypotheses: HypothesisClass) -> ClassFile:
    if (file := vars(hypotheses).get(_FILE)) is not None:
        return cast(ClassFile, file)
    finite = hypotheses.listed()
    match hypotheses.origin:
        case ("union" | "intersection" as kind, parts, _):
            return class_file({"kind": kind, "parts": list(map(class_data, parts))})
        case ("add_finite" | "remove_finite" as change, (base,), _):
            return class_file({**class_data(base), "name": None, change: True})
        case ("only", (whole,), _) if finite:
            return _file(whole).model_copy(update={"members": [h.name for h in finite.members]})
        case ("part", (whole,), name) if part := _file(whole).part(name):
            return part
    if finite and isinstance(finite.universe, RegionSet):
        from limitcheck.spec.formats.region_files import region_data

        return class_file(region_data(finite, finite.universe))
    raise InputError("this class was made in Python, and no class file describes it")
