"""Writing a file whole or not at all, and never over an input."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from limitcheck.spec.errors import InputError

_Version = tuple[int, int, int]

_inputs: set[_Version] = set()
"""The files that this process has been given to read."""

_written: dict[_Version, str] = {}
"""The files that this process wrote, each with what it holds, such as "a class"."""


def _version(path: str | os.PathLike[str]) -> _Version | None:
    """What identifies a file's present content under any of its names. None if it is no file."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            status = Path(path).stat()
            return status.st_dev, status.st_ino, status.st_mtime_ns
    return None


def protect(*given: object) -> None:
    """Take whichever of these name a file for inputs, which `write_file` will not replace."""
    named = (_version(each) for each in given if isinstance(each, str | os.PathLike))
    _inputs.update(filter(None, named))


def refuse_input(path: Path, holding: str = "a result") -> None:
    """Refuse to replace an input, unless this process wrote the same sort of thing there."""
    version = _version(path)
    if version is not None and version in _inputs and _written.get(version) != holding:
        raise InputError(f"{path}: this file is an input of the command; write to another one")


def write_file(path: Path, content: str | bytes, holding: str = "a result") -> None:
    """Replace a file in one step, so that an interrupted run leaves the earlier one whole."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    refuse_input(path, holding)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        # The folder is private, so the draft is never exposed, and a new file gets the usual mode.
        with TemporaryDirectory(prefix=".limitcheck-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            if version := _version(draft):
                _written[version] = holding
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def made_folder(path: str | os.PathLike[str]) -> Path:
    """The folder of this name, which is created if it does not exist."""
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot create {path}: {error.strerror}") from None
    return Path(path)
