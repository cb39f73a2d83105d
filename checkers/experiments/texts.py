"""The letters that the experiment cuts into strings: from text files, or drawn uniformly."""

import random
import unicodedata
from pathlib import Path

from limitcheck.checkers.experiments.labelled_strings import DATA_BYTES
from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.documents import read_text


def uniform_letters(alphabet: str, count: int, seed: str) -> str:
    return "".join(random.Random(seed).choices(alphabet, k=count))


def text_letters(source: Path, alphabet: str, count: int) -> str:
    """The first letters of the alphabet in a lower-cased file, or in a folder's files by name."""
    pieces, found = [], 0
    for path in _files(source):
        with located(path):
            text = unicodedata.normalize("NFC", read_text(path, DATA_BYTES))  # é is not an e
        pieces.append("".join(filter(alphabet.__contains__, text.lower())))
        found += len(pieces[-1])
        if found >= count:
            return "".join(pieces)[:count]
    raise InputError(
        f"{source}: the text has {found:,} letters from {alphabet!r}, and {count:,} are needed; "
        "give more text, or lower --strings or --length"
    )


def _files(source: Path) -> list[Path]:
    """Hidden files and folders are left out: they are a file manager's or an editor's."""
    if not source.is_dir():
        return [source]
    return sorted(
        path
        for path in source.rglob("*")
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(source).parts)
    )
