"""Classes of parametric families over the integers."""

from typing import Any

from hypothesis import reject
from hypothesis import strategies as st

from limitcheck.spec import InputError
from limitcheck.spec.formats import parse_class
from limitcheck.spec.generation import HypothesisClass

_POINTS = (("x",), ("a", "b"), ("a", "b", "c"))


def family_classes(
    *,
    max_coordinates: int = 2,
    max_modulus: int = 3,
    max_families: int = 2,
    optional: bool = True,
    negative: bool = True,
) -> st.SearchStrategy[HypothesisClass]:
    """Classes of one or more families with a parameter, and perhaps single hypotheses.

    Some have `optional` points and some range over all integers (`negative`), unless that is
    switched off. They shrink towards the tails x ≥ p. `class_data` gives the class file of each.
    """
    _check_bounds(max_coordinates, max_modulus, max_families)

    @st.composite
    def classes(draw: st.DrawFn) -> HypothesisClass:
        point = draw(st.sampled_from(_POINTS[:max_coordinates]))
        integers = negative and draw(_sometimes())
        entries = _entries(point, max_modulus, optional, negative)
        families = draw(st.lists(entries, min_size=1, max_size=max_families))
        singles = draw(st.lists(_supports(point, (), max_modulus), max_size=2))
        return _built(point, integers, families, singles)

    return classes()


def uncountable_classes(
    *, max_coordinates: int = 2, max_modulus: int = 3, max_families: int = 3
) -> st.SearchStrategy[HypothesisClass]:
    """Classes of families in which some member may add any of infinitely many points.

    The first family makes the class uncountable, and the others, which often have optional points
    too, may imitate its members. Many are not generatable in the limit, with or without noise.
    They shrink towards the supersets of x ≤ 0.
    """
    _check_bounds(max_coordinates, max_modulus, max_families)

    @st.composite
    def classes(draw: st.DrawFn) -> HypothesisClass:
        point = draw(st.sampled_from(_POINTS[:max_coordinates]))
        integers = len(point) == 1 or draw(_sometimes())
        families = [draw(_hosts(point, max_modulus))]
        for _ in range(max_families - 1):
            if not draw(st.sampled_from([False, True, True, True])):
                break
            entry = draw(_entries(point, max_modulus, False, False))
            if draw(st.booleans()):
                parameters = tuple(entry["parameters"].split(", "))
                entry["optional"] = draw(_options(point, parameters, max_modulus))
            families.append(entry)
        return _built(point, integers, families, [])

    return classes()


def _check_bounds(max_coordinates: int, max_modulus: int, max_families: int) -> None:
    if not 1 <= max_coordinates <= len(_POINTS):
        raise InputError(f"max_coordinates must be from 1 to {len(_POINTS)}")
    if max_modulus < 1 or max_families < 1:
        raise InputError("max_modulus and max_families must be at least 1")


def _built(
    point: tuple[str, ...], integers: bool, families: list[dict[str, str]], singles: list[str]
) -> HypothesisClass:
    data: dict[str, Any] = {"point": ", ".join(point)} | ({"domain": "True"} if integers else {})
    data["families"] = {f"f{i}": entry for i, entry in enumerate(families)}
    data["hypotheses"] = {f"h{i}": support for i, support in enumerate(singles)}
    try:
        return parse_class(data)
    except InputError:  # a negative parameter has put a whole support outside the domain
        reject()


@st.composite
def _hosts(draw: st.DrawFn, point: tuple[str, ...], modulus: int) -> dict[str, str]:
    """A support in which the first coordinate is bounded above, and optional points far beyond."""
    parameters = draw(st.sampled_from([(), ("p",)]))
    first, bound = point[0], draw(_terms(parameters))
    support = f"{first} {draw(st.sampled_from(['<=', '=='][: len(point)]))} {bound}"
    if draw(_sometimes()):
        support += f" or ({first} <= 3 and {draw(_conditions(point, parameters, modulus))})"
    optional = f"{first} > {draw(_terms(parameters))}"
    if modulus > 1 and draw(_sometimes()):
        optional += f" and {draw(_congruences(point, parameters, modulus))}"
    if draw(st.booleans()):
        optional += f" or {draw(_options(point, parameters, modulus))}"
    return {"parameters": ", ".join(parameters), "support": support, "optional": optional}


def _options(
    point: tuple[str, ...], parameters: tuple[str, ...], modulus: int
) -> st.SearchStrategy[str]:
    """All points, all but a few, or those that meet a condition."""
    few = st.tuples(st.sampled_from(point), _terms(parameters)).map(
        lambda gap: f"{gap[0]} < 0 or {gap[0]} > {gap[1]}"
    )
    return st.just("True") | few | _conditions(point, parameters, modulus)


def _sometimes() -> st.SearchStrategy[bool]:
    return st.sampled_from([False, False, False, True])


@st.composite
def _entries(
    draw: st.DrawFn, point: tuple[str, ...], modulus: int, optional: bool, negative: bool
) -> dict[str, str]:
    parameters = ("p", "q") if draw(_sometimes()) else ("p",)
    entry = {
        "parameters": ", ".join(parameters),
        "support": draw(_supports(point, parameters, modulus)),
    }
    if draw(_sometimes()):
        ranges = ["p >= 1", "0 <= p < 3", *(["True"] if negative else [])]
        entry["where"] = " and ".join([draw(st.sampled_from(ranges)), "q >= 0"][: len(parameters)])
    if optional and draw(_sometimes()):
        entry["optional"] = draw(_conditions(point, parameters, modulus))
    return entry


@st.composite
def _supports(
    draw: st.DrawFn, point: tuple[str, ...], parameters: tuple[str, ...], modulus: int
) -> str:
    """A part that is infinite whenever the parameters are natural, and perhaps other points."""
    *fixed, free = draw(st.permutations(point))
    clauses = [f"{free} {draw(st.sampled_from(['>=', '!=']))} {draw(_terms(parameters))}"]
    if fixed:
        others = draw(_atoms(tuple(fixed), parameters, modulus))
        clauses = [others, *clauses] if draw(_sometimes()) else [others]
    if modulus > 1 and draw(_sometimes()):
        clauses.append(draw(_congruences((free,), parameters, modulus)))
    support = " and ".join(clauses)
    for extra in draw(st.lists(_conditions(point, parameters, modulus), max_size=2)):
        support += f" or ({extra})"
    return support


def _conditions(
    point: tuple[str, ...], parameters: tuple[str, ...], modulus: int
) -> st.SearchStrategy[str]:
    return st.lists(_atoms(point, parameters, modulus), min_size=1, max_size=2).map(" and ".join)


@st.composite
def _atoms(
    draw: st.DrawFn, point: tuple[str, ...], parameters: tuple[str, ...], modulus: int
) -> str:
    if modulus > 1 and draw(_sometimes()):
        return draw(_congruences(point, parameters, modulus))
    left = draw(st.sampled_from(point))
    relation = draw(st.sampled_from(["==", "==", "==", "<=", ">=", "!="]))
    return f"{left} {relation} {draw(_terms((*parameters, *(x for x in point if x != left))))}"


@st.composite
def _congruences(
    draw: st.DrawFn, point: tuple[str, ...], parameters: tuple[str, ...], modulus: int
) -> str:
    divisor = draw(st.integers(2, modulus))
    residues = [*map(str, range(divisor)), *(f"{p} % {divisor}" for p in parameters)]
    left, relation = draw(st.sampled_from(point)), draw(st.sampled_from(["==", "!="]))
    return f"{left} % {divisor} {relation} {draw(st.sampled_from(residues))}"


def _terms(variables: tuple[str, ...]) -> st.SearchStrategy[str]:
    shapes = ("{}", "{}", "{} + 1", "{} + 2", "2*{}")
    return st.sampled_from([*(s.format(v) for s in shapes for v in variables), "0", "1", "3"])
