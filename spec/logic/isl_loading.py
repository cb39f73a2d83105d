"""`islpy`, imported on first use: that is slow, and many small classes never need it."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["isl"]


class _OnFirstUse:
    def __getattr__(self, name: str) -> object:
        return vars(self).setdefault(name, getattr(import_module("islpy"), name))


if TYPE_CHECKING:
    import islpy as isl
else:
    isl = _OnFirstUse()
