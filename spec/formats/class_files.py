"""Loading and writing classes. The three forms are described in docs/class-files.md."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from limitcheck.spec.errors import InputError, located, unknown
from limitcheck.spec.formats.documents import parse_json, parse_toml, read_text, validate
from limitcheck.spec.formats.region_files import RegionFile, region_data
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.generation.regions import RegionSet

if TYPE_CHECKING:
    from limitcheck.spec.formats.formula_files import FormulaFile
    from limitcheck.spec.formats.string_files import StringFile


def builtin_classes() -> dict[str, Path]:
    """The classes that come with limitcheck, each an ordinary class file, by name."""
    return {path.stem: path for path in sorted(Path(__file__).with_name("builtin").glob("*.toml"))}


def load_class(name: str | os.PathLike[str]) -> HypothesisClass:
    """The class in a class file or a saved result, or else the built-in class of this name."""
    path = Path(name)
    if not os.path.exists(path) or os.path.isdir(path):  # noqa: PTH110, PTH112 (these never raise)
        builtin = builtin_classes()
        if str(name).lower() in builtin:
            path = builtin[str(name).lower()]
        elif path.suffix.lower() not in (".toml", ".json") and len(path.parts) == 1:
            raise InputError(unknown("file or built-in class", str(name), builtin))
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
    if not isinstance(data, Mapping):
        raise InputError("a class is a table with the key 'hypotheses', 'families' or 'regions'")
    file = class_file(data)
    hypotheses: HypothesisClass = file.build()
    hypotheses.source = file.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    if file.members is not None:
        with located("members"):
            if not isinstance(hypotheses, FiniteClass):
                raise InputError("only a class without families can list its members")
            hypotheses = hypotheses.only(file.members)
    if hypotheses.is_empty():
        raise InputError("the class is empty; give it 'hypotheses', 'families' or 'regions'")
    return hypotheses


def class_file(data: Mapping[str, object]) -> "RegionFile | FormulaFile | StringFile":
    """The data, checked against the form that its keys point to."""
    keys = {str(key).strip().lower() for key in data}
    if "regions" in keys:
        return validate(RegionFile, data)
    # The set libraries are slow to import, so each form loads only its own.
    if "alphabet" in keys:
        from limitcheck.spec.formats.string_files import StringFile

        return validate(StringFile, data)
    from limitcheck.spec.formats.formula_files import FormulaFile

    hypotheses = data.get("hypotheses")
    if isinstance(hypotheses, Mapping) and keys <= {"name", "hypotheses"}:
        for name in (name for name, entry in hypotheses.items() if isinstance(entry, Mapping)):
            raise InputError(
                f"hypotheses.{name}: expected a formula in quotes; a class of strings needs the "
                'key alphabet, as in alphabet = "abc", above [hypotheses]'
            )
    for key in sorted(keys - set(FormulaFile.model_fields)):
        raise InputError(unknown("key", key, [*FormulaFile.model_fields, "regions", "alphabet"]))
    return validate(FormulaFile, data)


def class_data(hypotheses: HypothesisClass) -> dict[str, Any]:
    """Data in the shape of a class file, from which `parse_class` gives the class back."""
    if hypotheses.source is not None:
        return dict(hypotheses.source)
    if isinstance(hypotheses, FiniteClass) and isinstance(hypotheses.universe, RegionSet):
        return region_data(hypotheses, hypotheses.universe)
    raise InputError("this class was derived from another, and no class file describes it")
