"""JSON on standard output, and files that are written whole or not at all."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from limitcheck.spec import limits
from limitcheck.spec.formats.documents import json_text
from limitcheck.spec.formats.files import write_file


def print_json(data: object) -> None:
    print(json_text(data), end="")


def write_json(path: Path, data: object) -> None:
    write_file(path, json_text(data))


def write_class(path: Path, data: Mapping[str, Any]) -> None:
    """Write a class file: JSON if the name ends in `.json`, and otherwise TOML."""
    import tomli_w

    text = json_text(data) if path.suffix.lower() == ".json" else tomli_w.dumps(data)
    limits.at_most(limits.FILE_BYTES, len(text.encode(errors="replace")), "bytes in a class file")
    write_file(path, text, "a class")
