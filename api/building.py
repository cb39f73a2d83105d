"""Making classes without files. The keywords are the keys of docs/classes.md."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.checkers.runner.processes import call
from limitcheck.outputs import write_class
from limitcheck.render.progress import Progress
from limitcheck.spec import InputError, Size
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.formats.documents import portable
from limitcheck.spec.formats.files import protect
from limitcheck.spec.generation import HypothesisClass

ClassOrName: TypeAlias = HypothesisClass | str | os.PathLike[str]


def as_class(given: ClassOrName) -> HypothesisClass:
    """The class itself, or that of a file or a built-in name."""
    if isinstance(given, str | os.PathLike):
        return load_class(given)
    if not isinstance(given, HypothesisClass):
        raise InputError(f"expected a class, a class file or a built-in name, not {given!r:.60}")
    return given


def _tried_first(
    build: Callable[[], HypothesisClass], timeout: float | None, *inputs: object
) -> HypothesisClass:
    """A class cannot cross between processes, so a worker first shows that building it is safe."""
    call(Progress("reading the class", timeout, *inputs).deadline, lambda: build() is None)
    return build()


def _parsed(timeout: float | None, **data: Any) -> HypothesisClass:
    return _tried_first(lambda: parse_class(_given(data)), timeout)


def _given(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def family(
    support: str | None = None,
    *,
    parameters: str | Sequence[str] = "",
    where: str | None = None,
    optional: str | None = None,
    point: str = "x",
    domain: str | None = None,
    name: str = "L",
    timeout: float | None = DEFAULT_TIMEOUT,
    **more: str | bool,
) -> HypothesisClass:
    """A member for each value of the parameters, as in `family("x >= p", parameters="p")`.

    Points and parameters are natural numbers, unless `domain` and `where` say otherwise. `more`
    takes a family's other keys, such as `add_finite`. With `blocks`, the support may be left out.
    """
    keys = {"parameters": parameters, "where": where, "support": support, "optional": optional}
    return _parsed(timeout, point=point, domain=domain, families={name: _given(keys | more)})


def finite_class(
    hypotheses: Mapping[str, str] | None = None,
    /,
    *,
    point: str = "x",
    domain: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **named: str,
) -> HypothesisClass:
    """The class of these formulas, given by keyword or as a mapping from names."""
    if not isinstance(hypotheses, Mapping | None):
        raise InputError("give each formula a name, as in finite_class(evens='x % 2 == 0')")
    if twice := named.keys() & (hypotheses or {}).keys():
        raise InputError(f"the name {min(twice)!r} is given twice")
    return _parsed(timeout, point=point, domain=domain, hypotheses={**(hypotheses or {}), **named})


def regions(table: Iterable[tuple[Collection[str], Size]]) -> HypothesisClass:
    """The finite class with these Venn regions, each as (the hypotheses it lies in, its size)."""
    try:
        rows = [{"in": names, "size": portable(size)} for names, size in table]
    except (TypeError, ValueError):
        raise InputError(
            'list the regions as pairs, as in [(["f", "g"], 3), (["f"], INF)]'
        ) from None
    return parse_class({"regions": rows})


def load(
    name: str | os.PathLike[str], *, timeout: float | None = DEFAULT_TIMEOUT
) -> HypothesisClass:
    """The class in a class file or a saved result, or the built-in class of this name."""
    return _tried_first(lambda: as_class(name), timeout, name)


def save(hypotheses: HypothesisClass, path: str | os.PathLike[str]) -> None:
    """Write a class file: JSON if the name ends in `.json`, and otherwise TOML."""
    protect(hypotheses)
    write_class(Path(path), class_data(as_class(hypotheses)))


def classes() -> list[str]:
    """The names of the built-in classes."""
    return list(builtin_classes())
