"""The classes that can be given by name."""

from typing import Any, Literal

from limitcheck.stamps import Stamped


class ClassList(Stamped):
    """What `classes --json` prints. Each entry has a `name`, and the data of its `class`."""

    kind: Literal["classes"] = "classes"
    classes: list[dict[str, Any]]
