"""JSON on standard output, and files that are written whole or not at all."""

import json
import os
import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from limitcheck.spec import InputError
from limitcheck.spec.formats.documents import FORMAT, portable

_LIBRARIES = ("limitcheck", "z3-solver", "islpy", "hypothesis")


def document(
    kind: str, content: Mapping[str, Any], *, seed: int | None = None, **budgets: object
) -> dict[str, Any]:
    """The content, under the format version and with the versions, seed and budgets behind it."""
    versions = {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}
    header = {"format": FORMAT, "kind": kind, "versions": versions, "seed": seed}
    return {**header, "budgets": budgets, **content}


def json_text(data: object) -> str:
    return json.dumps(portable(data), indent=2, allow_nan=False) + "\n"


def print_json(data: object) -> None:
    print(json_text(data), end="")


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interrupted run leaves the earlier one whole."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = path.resolve()
    draft = target.with_name(f".limitcheck-{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
            return
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def write_json(path: Path, data: object) -> None:
    write_file(path, json_text(data))
