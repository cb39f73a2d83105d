"""Fast versions of parts of the spec, each tested against it."""

from functools import partial
from typing import TYPE_CHECKING

from limitcheck.spec.exports import exported

if TYPE_CHECKING:
    from limitcheck.checkers.fast.query_tables import TabulatedInstance
else:
    __getattr__ = partial(exported, __name__, {".query_tables": "TabulatedInstance"})

__all__ = ["TabulatedInstance"]
