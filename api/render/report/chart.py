"""Coordinates for the plot of NC_n against n. Values may be far beyond the range of a float."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from limitcheck.spec import INF, Size

_LEFT, _RIGHT, _BOTTOM, _TOP, _INFINITY = 64, 344, 196, 44, 14


@dataclass(frozen=True)
class Dot:
    """A level, drawn from its lower bound `y` to its upper bound `reach`."""

    level: Any
    x: float
    y: float
    reach: float


@dataclass(frozen=True)
class Chart:
    """Dots, and each axis's labels by their place."""

    dots: Sequence[Dot]
    across: dict[float, str]
    up: dict[float, str]


def _ticks(largest: int) -> range:
    """At most seven round numbers from 0, the last of them at least `largest`."""
    unit = 10 ** max(0, Decimal(largest).adjusted() - 1)
    step = next(unit * k for k in (1, 2, 5, 10, 20) if 6 * unit * k >= largest)
    return range(0, max(largest, 1) + step, step)


def _label(number: int) -> str:
    return str(number) if number < 10**5 else f"{Decimal(number):.1e}".replace("+", "")


def chart(levels: Sequence[Any]) -> Chart:
    finite = [v for level in levels for v in (level.lower, level.upper) if v is not INF]
    across, up = _ticks(max(level.noise for level in levels)), _ticks(max(finite, default=0))

    def x(noise: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (noise / across[-1]), 1)

    def y(size: Size) -> float:
        return _INFINITY if size is INF else round(_BOTTOM - (_BOTTOM - _TOP) * (size / up[-1]), 1)

    ordered = sorted(levels, key=lambda level: level.noise)
    dots = [Dot(level, x(level.noise), y(level.lower), y(level.upper)) for level in ordered]
    infinity = {y(INF): "∞"} if any(level.upper is INF for level in levels) else {}
    return Chart(dots, {x(n): _label(n) for n in across}, {y(v): _label(v) for v in up} | infinity)
