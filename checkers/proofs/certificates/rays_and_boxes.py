"""What a proof reads off a set: a ray in an infinite one, and boxes that tile a finite one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import prod
from typing import NamedTuple

import islpy as isl

from limitcheck.checkers.kinds.families.asymptotics import moved
from limitcheck.checkers.kinds.families.extents import steps_within
from limitcheck.checkers.proofs.certificates.parts import CannotCertify
from limitcheck.checkers.proofs.certificates.printing import argument, arith, theorem, unpacked
from limitcheck.spec.logic.rewriting import every, names, some
from limitcheck.spec.logic.solving import (
    Vector,
    integer,
    pieces,
    singleton,
    solutions,
    value,
    vectors,
)
from limitcheck.spec.logic.terms import Comparison, Formula, Remainder, Term

MOST_BOXES = 60
PATCHES = ("run", "times", "nothing")
"""The Lean definitions in which a patch is written."""

_SET = isl.dim_type.set


class PointRay(NamedTuple):
    """The points start + t·step, for t ≥ 0."""

    start: Vector
    step: Vector

    def at(self, index: Term) -> list[Term]:
        return moved(*self, index)


def ray_within(points: isl.Set, *, rising: bool = False) -> PointRay:
    """A ray with a short step in an infinite set. Its t-th point has a coordinate beyond ±t.

    Along a `rising` ray, the first coordinate grows.
    """
    size, found = points.dim(_SET), []
    for piece in pieces(points.compute_divs()):
        steps = steps_within(piece)
        steps = steps.lower_bound_val(_SET, 0, value(1)) if rising else steps
        for step in islice(vectors(steps.subtract(singleton((0,) * size))), 1):
            found.append(PointRay(next(vectors(piece)), step))
    if not found:
        raise CannotCertify("a set that should be infinite holds no ray")
    start, step = min(found, key=lambda ray: (sum(map(abs, ray.step)), sum(map(abs, ray.start))))
    ahead = max(0, min(-a // v + 1 for a, v in zip(start, step, strict=True) if v))
    return PointRay(tuple(a + ahead * v for a, v in zip(start, step, strict=True)), step)


@dataclass(frozen=True)
class Patch:
    """A finite set of points, as disjoint products of ranges."""

    boxes: tuple[tuple[range, ...], ...]

    @classmethod
    def of(cls, points: isl.Set) -> "Patch":
        disjoint = pieces(points.coalesce().compute_divs().make_disjoint())
        boxes = tuple(islice((box for piece in disjoint for box in _boxes(piece)), MOST_BOXES + 1))
        if len(boxes) > MOST_BOXES:
            raise CannotCertify(f"a set of shared points falls into more than {MOST_BOXES} boxes")
        return cls(boxes)

    @property
    def size(self) -> int:
        return sum(prod(_steps(side) + 1 for side in box) for box in self.boxes)

    @property
    def radius(self) -> int:
        ends = (end for box in self.boxes for side in box for end in (side[0], side[-1]))
        return max(map(abs, ends), default=0)

    def holds(self, point: Sequence[Term]) -> Formula:
        return some(*(_in_box(box, point) for box in self.boxes))

    def lean(self, name: str, point: Sequence[str]) -> str:
        """The definition of the set under this name, and the theorem `name_size`."""
        sets, size = "nothing y", "size_nothing"
        disjoint = f"by rintro {unpacked(point)}; {arith(PATCHES)}"
        for box in self.boxes:
            product, counted = "", ""
            for side in reversed(box):
                ends = " ".join(map(argument, (side[0], side[-1], side.step)))
                run, own = f"(run {ends})", f"(size_run {ends} {_steps(side)})"
                product = f"(times {run} {product})" if product else run
                counted = f"({own}.times {counted})" if counted else own
            sets = f"{product} y ∨ {sets}"
            size = f"{counted}.disjoint_union ({disjoint}) <|\n    {size}"
        return f"def {name} : Point → Prop := fun y => {sets}\n\n" + theorem(
            f"{name}_size : HasSize {name} {self.size}",
            [f"have counted : HasSize (X := Point) _ _ := {size}", "exact counted"],
        )


def _steps(side: range) -> int:
    return (side[-1] - side[0]) // side.step


def _in_box(box: Sequence[range], point: Sequence[Term]) -> Formula:
    facts: list[Formula] = []
    for side, x in zip(box, point, strict=True):
        facts += Comparison(side[0], "<=", x), Comparison(x, "<=", side[-1])
        if side.step > 1:
            facts.append(Comparison(Remainder(x, side.step), "==", side[0] % side.step))
    return every(*facts)


def _boxes(piece: isl.Set) -> Iterator[tuple[range, ...]]:
    """A convex piece as one box, or else cut along its shortest side that has several values."""
    axes = range(piece.dim(_SET))
    point = names("y", len(axes))
    hull = tuple(
        range(
            integer(piece.dim_min_val(axis)),
            integer(piece.dim_max_val(axis)) + 1,
            integer(piece.get_stride(axis)) or 1,
        )
        for axis in axes
    )
    if solutions(_in_box(hull, point), point).is_subset(piece):
        yield hull
        return
    axis = min((axis for axis in axes if _steps(hull[axis])), key=lambda axis: _steps(hull[axis]))
    basic = piece.compute_divs().get_basic_sets()[0]
    divisors = (basic.get_div(i).get_denominator_val() for i in range(basic.dim(isl.dim_type.div)))
    side = hull[axis]
    modulus = next((d for d in map(integer, divisors) if side.step % d), None)
    if modulus is not None and modulus <= _steps(side):
        cuts: Iterator[Formula] = (
            Comparison(Remainder(point[axis], modulus), "==", r) for r in range(modulus)
        )
    else:
        cuts = (Comparison(point[axis], "==", x) for x in side)
    for cut in cuts:
        for part in pieces(piece.intersect(solutions(cut, point))):
            yield from _boxes(part)
