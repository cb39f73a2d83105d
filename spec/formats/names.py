"""The names that users give to hypotheses and families."""

from typing import Annotated

from pydantic import AfterValidator

from limitcheck.spec.errors import InputError


def _read_name(raw: str) -> str:
    name = raw.strip()
    if not name or not name.isprintable():
        raise InputError(f"{raw!r} cannot be a name: it is blank or has control characters")
    return name


Name = Annotated[str, AfterValidator(_read_name)]
