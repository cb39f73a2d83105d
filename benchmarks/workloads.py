"""The classes that are measured, as class-file data."""

import random
from collections.abc import Iterable
from typing import Any, TypeAlias

Data: TypeAlias = dict[str, Any]
Easy: TypeAlias = tuple[str, Data, str, *tuple[str, ...]]
"""A description, a class, its NC_n, and any options for the command."""

PRIMES = [p for p in range(2, 114) if all(p % d for d in range(2, p))]


def _regions(regions: Iterable[tuple[Iterable[str], int | str]]) -> Data:
    return {"regions": [{"in": list(inside), "size": size} for inside, size in regions]}


def random_class(hypotheses: int, regions: int, density: float, seed: int) -> Data:
    """Each region lies in each hypothesis with probability `density`. Half of them are infinite."""
    draw = random.Random(seed)
    families: dict[tuple[str, ...], None] = {}
    while len(families) < regions:
        families[tuple(f"h{i}" for i in range(hypotheses) if draw.random() < density)] = None
    return _regions(
        (family, draw.randint(1, 20) if index % 2 else "inf")
        for index, family in enumerate(families)
    )


def disjoint(count: int) -> Data:
    return _regions(([f"h{i}"], "inf") for i in range(count))


def all_needed(count: int) -> Data:
    """The only minimal subfamily is the whole class."""
    return _regions(([f"h{j}" for j in range(count) if j != i], "inf") for i in range(count))


def sharing(points: int | str) -> Data:
    return _regions([(["f"], "inf"), (["g"], "inf"), (["f", "g"], str(points))])


def twins(pairs: int, *, core: bool) -> Data:
    """One infinite region for each pair holds all the others: 2^pairs minimal subfamilies.

    Each twin lacks its own point of a common core, or else has a private point.
    """
    names = [f"{twin}{pair}" for pair in range(pairs) for twin in "ab"]
    infinite = [([n for n in names if n[1:] != str(pair)], "inf") for pair in range(pairs)]
    finite = [([n for n in names if n != name] if core else [name], 1) for name in names]
    return _regions([*infinite, *finite])


def easy_regions() -> list[Easy]:
    return [
        ("1,000 pairwise disjoint hypotheses", disjoint(1000), "2n"),
        ("200 whose only minimal subfamily is all of them", all_needed(200), "200n"),
        ("a region of 10^18 points", sharing(10**18), f"2n + {10**18}"),
        ("noise 10^9", sharing(3), "2n + 3", f"--noise={10**9}"),
        ("40 pairs of twins, each with a private point", twins(40, core=False), "40n"),
        ("40 pairs of twins, each lacking a point of the core", twins(40, core=True), "40n + 40"),
    ]


def formulas(texts: Iterable[str], point: str = "x") -> Data:
    return {"point": point, "hypotheses": {f"h{i}": text for i, text in enumerate(texts)}}


def easy_formulas() -> list[Easy]:
    def numbered(text: str, count: int, formula: str, point: str = "x") -> Easy:
        texts = (text.replace("i", str(i)).replace("j", str(i // 2)) for i in range(count))
        return f"`{text}`, i < {count:,}", formulas(texts, point), formula

    primes = [f"x % {p} != 0" for p in PRIMES]
    rivals = ["x % 2 == 0 or x < 10", "x % 15 == 0 or x < 40", "x % 77 == 0 or x < 100"]
    some = ",".join(str(x) for x in range(4444) if x % 10)
    listed = formulas([f"x in {{{some}}} or x % 2 == 0", "x % 2 == 1"])
    return [
        ("`x % p != 0`, 30 primes", formulas(primes), "0"),
        ("those, and 3 like `x % 15 == 0 or x < 40`", formulas(primes + rivals), "2n + 90"),
        numbered("x % 5000 == i", 5000, "2n"),
        ("The evens and `x in {…}` with 4,000 numbers; the odds", listed, "2n + 2222"),
        numbered("a < 200 and a != i", 200, "200n", "a, b"),
        numbered("x % 200 < i or x % 200 > i", 200, "200n"),
        numbered("x % 200 != i", 200, "200n"),
        numbered(f"x % 2 == i or x < {10**18}", 2, f"2n + {10**18}"),
        numbered("a < 40 and a != j or a == 40 and b == i", 80, "40n", "a, b"),
        numbered("a < 40 and a != j or a == 40 and b < 80 and b != i", 80, "40n + 40", "a, b"),
        numbered("x >= 80 and x % 40 != j or x < 80 and x != i", 80, "40n + 40"),
    ]
