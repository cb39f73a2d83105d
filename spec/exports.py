"""Names that a package offers, but imports only when they are used, so that commands start soon."""

from collections.abc import Mapping
from importlib import import_module


def exported(package: str, homes: Mapping[str, str], name: str) -> object:
    """What a package's `__getattr__` returns. `homes` lists the names that each module defines.

    Modules are named as in a relative import from the package.
    """
    for home, names in homes.items():
        if name in names.split():
            return getattr(import_module(home, package), name)
    raise AttributeError(f"module {package!r} has no attribute {name!r}")
