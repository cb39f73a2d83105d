"""What the papers say, as slow and obvious code. Everything else is judged by this package."""

from limitcheck.spec.errors import InputError
from limitcheck.spec.judgements import (
    Judgement,
    Math,
    Outcome,
    Sentence,
    Step,
    Table,
    holds,
    vacuous,
    violated,
)
from limitcheck.spec.sizes import INF, Size, isqrt

__all__ = [
    "INF",
    "InputError",
    "Judgement",
    "Math",
    "Outcome",
    "Sentence",
    "Size",
    "Step",
    "Table",
    "holds",
    "isqrt",
    "vacuous",
    "violated",
]
