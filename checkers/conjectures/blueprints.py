"""A class file for a given core and given lines. docs/theory.md says why it works.

The points are a grid (a, b), or only its row 0 if no more is needed. The points that members share
are the first ones of row 0. A line c + r·n with r ≥ 2 gets r rows of its own, and r members that
hold c shared points and all of those rows but one. The line c + n gets the tails of row 0.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pydantic import StrictBool

from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.formats.documents import Document, Natural, StoredSize

RIVALS = {
    "non-uniform": {"support": "b == 2"},
    "noisy-in-the-limit": {"parameters": "p", "support": "(b == 2 and a >= p)"},
    "in-the-limit": {"parameters": "p", "support": "(b == 2 and a >= p)", "optional": "b >= 1"},
}
"""Beside the supersets of row 1, each family loses its notion and keeps the weaker ones."""


class Layer(NamedTuple):
    """The family that gives one line. A slope or an intercept of ∞ makes NC_1 or C infinite."""

    name: str
    intercept: Size
    slope: Size
    entry: dict[str, str]


class Blueprint(Document):
    """What a class is to have."""

    core: StoredSize
    lines: tuple[tuple[StoredSize, StoredSize], ...] = ()
    """Pairs (c, r), by increasing slope. There is none if the core is infinite."""
    size: Natural | Literal["countable", "uncountable"]
    shared_tail: StrictBool | None = None
    """Whether finitely many members always share infinitely many points, if that matters."""
    lacks: Literal["non-uniform", "noisy-in-the-limit", "in-the-limit"] | None = None
    """The weakest notion that the class is to lack, if C is infinite."""
    from_level: Natural = 0
    """The known noise level from which it lacks that notion. The rival has so many points more."""
    plane: StrictBool = False
    """Whether the points must have two coordinates, to suit another class."""

    def check(self) -> None:
        """Raises `InputError` unless the construction is known to add no line of its own."""
        slopes = [slope for _, slope in self.lines]
        single = len(slopes) == 1 or not any(INF in line for line in self.lines)
        ordered = slopes == sorted(set(slopes)) and all(slope >= 1 for slope in slopes)
        above = all(intercept >= self.core for intercept, _ in self.lines)
        hidden = slopes == [1] and self.lines[0][0] is not INF and self._spare()
        known = bool(self.lines) != (self.core is INF) and (INF, INF) not in self.lines
        if self.lacks and self.lines != ((INF, 1),):
            raise InputError("built: only a class with an infinite C can lack this notion")
        if hidden or not (single and ordered and above and known):
            raise InputError("built: no class has this core, these lines and this size")

    def class_file(self) -> dict[str, Any]:
        """The class, as data in the shape of a class file."""
        families = {layer.name: layer.entry for layer in self.layers()} | dict(self._others())
        return {**({} if self.is_flat() else {"point": "a, b"}), "families": families}

    def is_flat(self) -> bool:
        """Whether one coordinate is enough."""
        steep = any(slope > 1 for _, slope in self.lines)
        return not (self.plane or self.lacks or self._spare() or steep)

    def layers(self) -> Iterator[Layer]:
        row = 1 + self._spare()
        for intercept, slope in self.lines:
            if intercept is INF and self.lacks:
                entry = {
                    "support": _either(self._shared(self.core), "b == 1"),
                    "optional": "b >= 1",
                }
                yield Layer("row_and_more", intercept, slope, entry)
            elif intercept is INF:
                entry = {"parameters": "p", "support": self._on_row_0(self.core, "{a} != p")}
                yield Layer("without", intercept, slope, entry)
            elif slope == 1:
                yield Layer("tail", intercept, slope, self._tails(intercept))
            else:
                name = "all_but" if slope is INF else f"rows{slope}"
                yield Layer(name, intercept, slope, self._rows(intercept, row, slope))
                row += 0 if slope is INF else slope

    def _spare(self) -> int:
        """How many members get a row each: to make up the size, lower the core or share no tail."""
        if self.lacks:
            return 0
        slopes = [slope for _, slope in self.lines]
        if isinstance(self.size, int):
            return max(0, self.size - sum(r for r in slopes if r is not INF)) if slopes else 0
        return int(self.shared_tail is False and any(INF in line for line in self.lines))

    def _others(self) -> Iterator[tuple[str, dict[str, str]]]:
        """The families that add no line above those of the layers."""
        if self.core is INF:
            yield "member", self._with_infinite_core()
            return
        if self.lacks:
            rival = RIVALS[self.lacks]
            shared = self._shared(self.core + self.from_level)
            yield "rival", {**rival, "support": _either(shared, rival["support"])}
            return
        if spare := self._spare():
            support = _either(self._shared(self.core), "b == e")
            yield "row", {"parameters": "e", "where": f"1 <= e <= {spare}", "support": support}
        if self.size == "uncountable":
            support = self._on_row_0(self.core, "({a} >= p and {a} % 2 == 0)")
            optional = self._on_row_0(0, "{a} >= p")
            yield "even_tail", {"parameters": "p", "support": support, "optional": optional}
        elif self.size == "countable":
            lowest = min(self.core if c is INF else c for c, _ in self.lines)
            infinite = self.shared_tail or any(r == 1 or r is INF for _, r in self.lines)
            if not infinite or (lowest > self.core and not spare):
                yield "core_and_tail", self._tails(self.core)

    def _with_infinite_core(self) -> dict[str, str]:
        evens = self._on_row_0(0, "{a} % 2 == 0")
        if self.size == "uncountable":
            return {"support": evens, "optional": "True"}
        support = self._on_row_0(0, "{a} % 2 == 0 or {a} == 2*p + 1")
        where = {"where": f"0 <= p < {self.size}"} if isinstance(self.size, int) else {}
        return {"parameters": "p", **where, "support": support}

    def _tails(self, shared: Size) -> dict[str, str]:
        return {"parameters": "p", "support": self._on_row_0(shared, "{a} >= p")}

    def _rows(self, shared: Size, first: int, count: Size) -> dict[str, str]:
        among = f"{{}} >= {first}" if count is INF else f"{first} <= {{}} <= {first + count - 1}"
        rows = f"{among.format('b')} and b != e"
        support = _either(self._shared(shared), f"({rows})" if shared or self.shared_tail else rows)
        if self.shared_tail:
            where = f"{among.format('e')} and p >= 0"
            return {"parameters": "e, p", "where": where, "support": f"{support} or a >= p"}
        return {"parameters": "e", "where": among.format("e"), "support": support}

    def _shared(self, count: Size) -> str:
        return f"(b == 0 and a < {count})" if count else ""

    def _on_row_0(self, shared: Size, condition: str) -> str:
        text = _either(f"{{a}} < {shared}" if shared else "", condition)
        if self.is_flat():
            return text.format(a="x")
        return f"b == 0 and {f'({text})' if ' or ' in text else text}".format(a="a")


def _either(*conditions: str) -> str:
    return " or ".join(filter(None, conditions))
