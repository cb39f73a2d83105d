"""The names of the members of a family: `column(p=3)`, `column(p=3) with all but {(0, 1)}`."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import chain, count

from limitcheck.spec.errors import InputError
from limitcheck.spec.sets.languages import Point, show_points

_INTEGER = r"[-+]?[0-9]{1,4000}"
_STRING = r"""'(?:[^'\\\n]|\\[\\'"])*'|"(?:[^"\\\n]|\\[\\'"])*\""""
_POINT = rf"{_STRING}|{_INTEGER}|[(\[]\s*{_INTEGER}(?:\s*,\s*{_INTEGER})+\s*[)\]]"
_POINTS = rf"\{{\s*(?:(?:{_POINT})(?:\s*,\s*(?:{_POINT}))*\s*)?\}}"
_SUFFIX = (
    r"(?i)(?:\s*\((?P<arguments>[^()]*)\))?"
    rf"(?:\s+with\s+(?:(?P<all>all)(?:\s+but\s+(?P<but>{_POINTS}))?|(?P<only>{_POINTS})))?"
)


@dataclass(frozen=True)
class MemberName:
    """A family, values for its parameters, and a finite or cofinite choice of optional points."""

    family: str
    arguments: tuple[tuple[str, int], ...]
    points: tuple[Point, ...] = ()
    all_but: bool = False
    """Whether the member has every optional point except those listed, or just those."""

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(value for _, value in self.arguments)

    def __str__(self) -> str:
        arguments = ", ".join(f"{parameter}={value}" for parameter, value in self.arguments)
        name = f"{self.family}({arguments})" if arguments else self.family
        if self.all_but:
            name += " with all but" if self.points else " with all"
        elif self.points:
            name += " with"
        return f"{name} {show_points(self.points)}" if self.points else name


def fresh(name: str, taken: Container[str]) -> str:
    """The name, or else the first of name_2, name_3, … that is not taken."""
    return next(x for x in chain([name], (f"{name}_{k}" for k in count(2))) if x not in taken)


def starts_with_family(name: str, family: str) -> bool:
    """Whether the name sets out to name a member of this family."""
    return re.match(rf"{re.escape(family)}(\s*\(|\s+(?i:with\s|without\s+\{{)|$)", name) is not None


def read_member_name(name: str, family: str, parameters: tuple[str, ...]) -> MemberName:
    """The parts of a name that starts with this family's. Parameters may come in any order."""
    example = MemberName(family, tuple((parameter, 0) for parameter in parameters))
    malformed = InputError(f"{name!r:.80} is malformed; name a member like this: {example}")
    suffix = re.fullmatch(_SUFFIX, name.removeprefix(family).replace("−", "-"))
    if suffix is None:
        raise malformed
    given: dict[str, int] = {}
    arguments = (suffix["arguments"] or "").strip()
    for argument in arguments.split(",") if arguments else ():
        parameter, equals, value = map(str.strip, argument.partition("="))
        if not equals or parameter not in parameters:
            raise malformed
        if parameter in given:
            raise InputError(f"{name!r:.80} gives the parameter {parameter} twice")
        if not re.fullmatch(_INTEGER, value):
            raise InputError(f"the parameter {parameter} must be an integer, not {value!r:.40}")
        given[parameter] = int(value)
    if len(given) < len(parameters):
        raise malformed
    points = map(_point, re.findall(_POINT, suffix["but"] or suffix["only"] or ""))
    values = tuple((parameter, given[parameter]) for parameter in parameters)
    return MemberName(family, values, tuple(dict.fromkeys(points)), all_but=bool(suffix["all"]))


def _point(text: str) -> Point:
    if text[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    coordinates = tuple(map(int, re.findall(_INTEGER, text)))
    return coordinates if len(coordinates) > 1 else coordinates[0]


def split_off(name: str, word: str) -> tuple[str, tuple[Point, ...]] | None:
    """For a name that ends in this word and a set of points, what comes before, and the points."""
    found = re.search(rf"\s{word}\s+({_POINTS})$", name.replace("−", "-"), re.IGNORECASE)
    if found is None:
        return None
    return name[: found.start()].rstrip(), tuple(map(_point, re.findall(_POINT, found[1])))
