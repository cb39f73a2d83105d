"""One table under `families` in a class file: its formulas, and the members that they define."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, model_validator

from limitcheck.spec.errors import InputError, located
from limitcheck.spec.formats.documents import Document
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.reading import NotLinear, UnknownName, parse_formula, parse_variables
from limitcheck.spec.logic.solving import (
    count,
    is_finite,
    solutions,
    vectors,
)
from limitcheck.spec.logic.terms import Formula

CASES = 200
"""The most values that the parameters which are moduli or factors may take together."""

FormulaText = Annotated[str, BeforeValidator(lambda raw: str(raw) if type(raw) is bool else raw)]
VariableList = Annotated[
    str,
    BeforeValidator(lambda raw: ", ".join(map(str, raw)) if isinstance(raw, list | tuple) else raw),
]


FORMULA_KEYS = ("support", "optional", "add_finite", "remove_finite", "blocks")
_UNDECLARED = (
    'Name the parameters in `parameters`, as in parameters = "p", and the coordinates in `point`.'
)
_OTHER_KINDS = (
    "A parameter can be a modulus or a factor if `where` gives it a finite range, as in "
    '1 <= p <= 6. For every p, use kind = "multiples" or kind = "progressions".'
)


def range_text(given: str | None, variables: str) -> str:
    """The condition on some variables, which by default keeps them non-negative."""
    default = " and ".join(f"{name} >= 0" for name in parse_variables(variables)) or "True"
    return default if given is None else given


def in_words(condition: str | None, always: str) -> str:
    """A condition for a reader, with a phrase in the place of `True`."""
    return always if (condition or "").strip().lower() == "true" else condition or ""


class FamilyCase(NamedTuple):
    """The formulas of a family, once the parameters that are moduli or factors have values."""

    fixed: Mapping[str, int]
    parameters: tuple[str, ...]
    """The parameters that still vary."""
    formulas: Mapping[str, Formula]
    """By key. `where` is always there, and the others if the file gives them."""


class FamilyEntry(Document):
    parameters: VariableList = ""
    where: FormulaText | None = None
    support: FormulaText | None = None
    optional: FormulaText | None = None
    add_finite: FormulaText | None = None
    remove_finite: FormulaText | None = None
    block: VariableList | None = None
    blocks: FormulaText | None = None

    @model_validator(mode="after")
    def _keys_fit(self) -> Self:
        if (self.block is None) != (self.blocks is None):
            raise InputError('give both block and blocks, as in block = "c" and blocks = "a == c"')
        if self.support is None and self.blocks is None:
            raise InputError("the key 'support' is missing")
        for key in ("optional", "add_finite", "remove_finite"):
            if self.blocks is not None and getattr(self, key) is not None:
                raise InputError(f"a family with blocks cannot have {key!r} too")
        return self

    def cases(self, name: str, point: Sequence[str]) -> list[FamilyCase]:
        """One case for each value of the parameters that the formulas are not linear in."""
        try:
            return self._cases(name, point)
        except UnknownName as error:
            raise InputError(f"{error}\n{_UNDECLARED}") from None

    def _cases(self, name: str, point: Sequence[str]) -> list[FamilyCase]:
        place, parameters = f"families.{name}", self._variables(name, "parameters", point)
        number = self._variables(name, "block", (*point, *parameters))
        where = range_text(self.where, self.parameters)
        with located(f"{place}.where"):
            allowed = solutions(parse_formula(where, parameters), parameters)
            if allowed.is_empty():
                raise InputError("this never holds, so the family has no member")
        texts = {key: text for key in FORMULA_KEYS if (text := getattr(self, key)) is not None}
        split: list[str] = []
        while True:
            found = []
            try:
                for values in islice(vectors(_projected(allowed, parameters, split)), CASES + 1):
                    fixed = dict(zip(split, values, strict=True))
                    formulas = {"where": parse_formula(where, parameters, fixed=fixed)}
                    for key, text in texts.items():
                        variables = (*parameters, *(number if key == "blocks" else ()), *point)
                        formulas[key] = parse_formula(text, variables, fixed=fixed)
                    found.append(
                        FamilyCase(fixed, tuple(p for p in parameters if p not in split), formulas)
                    )
            except NotLinear as error:
                ranges = {
                    p: _projected(allowed, parameters, [p]) for p in parameters if p in error.names
                }
                sizes = {p: count(values) for p, values in ranges.items() if is_finite(values)}
                if not sizes:
                    advice = f"\n{_OTHER_KINDS}" if ranges else ""
                    raise InputError(f"{place}.{key}: {error}{advice}") from None
                split = [p for p in parameters if p in (*split, min(sizes, key=sizes.__getitem__))]
                continue
            except InputError as error:
                at = "".join(f" at {p} = {value}" for p, value in fixed.items())
                raise type(error)(f"{place}.{key}{at}: {error}") from None
            if len(found) > CASES:
                raise InputError(
                    f"{place}.where: the moduli and factors ({', '.join(split)}) take more "
                    f"values than the limit of {CASES}"
                )
            return found

    def _variables(self, name: str, key: str, taken: Sequence[str]) -> tuple[str, ...]:
        with located(f"families.{name}.{key}"):
            names = parse_variables(getattr(self, key) or "")
            if clash := set(names) & set(taken):
                also = "" if key == "parameters" else " or a parameter"
                raise InputError(f"{min(clash)!r} is already a coordinate of the point{also}")
            if key == "block" and self.block is not None and len(names) != 1:
                raise InputError('name one variable, which numbers the blocks, as in "c"')
        return names

    def row(self, name: str) -> dict[str, str]:
        """The cells of the family's row in a description, by the heading of their column."""
        parameters = ", ".join(parse_variables(self.parameters))
        blocks = f"{self.blocks}, one for each {self.block} >= 0" if self.blocks else ""
        cells = (
            f"{name}({parameters})" if parameters else name,
            in_words(self.support, "all points"),
            in_words(self.remove_finite, "its points"),
            in_words(self.optional, "all other points"),
            in_words(self.add_finite, "all other points"),
            blocks if self.support is not None else "",
            blocks if self.support is None else "",
            in_words(
                range_text(self.where, parameters), parameters and f"every integer {parameters}"
            ),
        )
        return dict(zip(HEADINGS, cells, strict=True))


HEADINGS = (
    "hypothesis",
    "support",
    "less any finite subset of",
    "with any subset of",
    "with any finite subset of",
    "with any union of the blocks",
    "any non-empty union of the blocks",
    "for",
)


def _projected(allowed: "isl.Set", parameters: Sequence[str], kept: Sequence[str]) -> "isl.Set":
    """The values that some of the parameters take."""
    dropped = (axis for axis in reversed(range(len(parameters))) if parameters[axis] not in kept)
    return reduce(
        lambda rest, axis: rest.project_out(isl.dim_type.set, axis, 1), dropped, allowed
    ).compute_divs()
