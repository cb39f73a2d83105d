"""What the command `classes` shows: the classes that can be given by name, or the file of one."""

from pathlib import Path
from typing import Annotated, Any, Literal

import tomli_w
from pydantic import Field

from limitcheck.answers import Answer
from limitcheck.render.terminal import say, show_table
from limitcheck.spec import InputError, Table
from limitcheck.spec.errors import unknown
from limitcheck.spec.formats import class_data, load_class
from limitcheck.spec.formats.class_files import named_classes
from limitcheck.spec.formats.documents import parse_toml, read_text
from limitcheck.spec.generation import HypothesisClass
from limitcheck.stamps import Stamped


class ClassList(Answer, Stamped):
    """Each entry has a `name`, and the data of its `class`."""

    kind: Literal["classes"] = "classes"
    classes: list[dict[str, Any]]
    file: Annotated[str | None, Field(exclude=True)]
    """The text of the class file, if one class was asked for."""

    def show(self, *, explain: bool = False) -> None:
        if self.file is not None:
            say(self.file.rstrip(), fold=False)
        else:
            rows = tuple((entry["name"], entry["class"].get("name", "")) for entry in self.classes)
            show_table(Table(("class", "what it is"), rows))


def _file_text(given: Path | HypothesisClass) -> str:
    if isinstance(given, Path) and given.suffix == ".toml":
        return read_text(given)
    return tomli_w.dumps(class_data(load_class(given) if isinstance(given, Path) else given))


def list_classes(name: str | None = None) -> ClassList:
    """The built-in classes and those of installed papers, or the one of this name."""
    named, name = named_classes(), name and name.strip().lower()
    if name is not None and name not in named:
        raise InputError(unknown("built-in class", name, named))
    texts = {key: _file_text(given) for key, given in named.items() if name in (None, key)}
    listed = [{"name": key, "class": parse_toml(text)} for key, text in texts.items()]
    return ClassList(classes=listed, file=name and texts[name])
