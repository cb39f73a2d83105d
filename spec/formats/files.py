"""Writing a file whole or not at all."""

import os
from pathlib import Path

from limitcheck.spec.errors import InputError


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
