"""Writing a file whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Iterable
from contextvars import ContextVar
from pathlib import Path

from limitcheck.spec.errors import InputError

inputs: ContextVar[Iterable[Path]] = ContextVar("inputs", default=())
"""The files that the command in progress reads."""


def refuse_input(path: Path) -> None:
    """Refuse to write to a file that the command also reads, under whatever name."""
    if path.is_file() and any(path.samefile(read) for read in inputs.get()):
        raise InputError(f"{path}: this file is an input of the command; write to another one")


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interrupted run leaves the earlier one whole."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        refuse_input(path)
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".limitcheck-{os.getpid()}.tmp")
        try:
            draft.touch()
            if target.exists():
                shutil.copymode(target, draft)  # first, so that a private file is never exposed
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
