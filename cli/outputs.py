"""JSON on standard output, and in files that are written whole or not at all."""

from pathlib import Path

from limitcheck.spec.formats.documents import json_text as json_text
from limitcheck.spec.formats.files import write_file as write_file


def print_json(data: object) -> None:
    print(json_text(data), end="")


def write_json(path: Path, data: object) -> None:
    write_file(path, json_text(data))
