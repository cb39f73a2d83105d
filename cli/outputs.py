"""JSON on standard output, and files that are written whole or not at all."""

import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from limitcheck.spec.formats.documents import FORMAT
from limitcheck.spec.formats.documents import json_text as json_text
from limitcheck.spec.formats.files import write_file as write_file

_LIBRARIES = ("limitcheck", "z3-solver", "islpy", "hypothesis")


def document(
    kind: str, content: Mapping[str, Any], *, seed: int | None = None, **budgets: object
) -> dict[str, Any]:
    """The content, under the format version and with the versions, seed and budgets behind it."""
    versions = {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}
    header = {"format": FORMAT, "kind": kind, "versions": versions, "seed": seed}
    return {**header, "budgets": budgets, **content}


def print_json(data: object) -> None:
    print(json_text(data), end="")


def write_json(path: Path, data: object) -> None:
    write_file(path, json_text(data))
