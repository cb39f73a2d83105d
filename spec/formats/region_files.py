"""Class files that list Venn regions."""

from itertools import count
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError
from limitcheck.spec.formats.documents import Document, StoredSize, portable
from limitcheck.spec.formats.kinds import ClassFile, Name
from limitcheck.spec.generation.classes import FiniteClass
from limitcheck.spec.kinds.finite.regions import region_class
from limitcheck.spec.sets.region_sets import RegionSet


def _listed(raw: object) -> object:
    if isinstance(raw, str):
        raise InputError('list the hypotheses in brackets, as in ["f", "g"]')
    return raw


class RegionEntry(Document):
    inside: Annotated[list[Name], BeforeValidator(_listed), Field(alias="in")]
    size: StoredSize


class RegionFile(ClassFile):
    regions: list[RegionEntry]

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        limits.at_most(limits.REGIONS, len(self.regions), "regions")
        names = {name for region in self.regions for name in region.inside}
        limits.at_most(limits.HYPOTHESES, len(names), "hypotheses")
        return self

    def build(self) -> FiniteClass:
        numbers: dict[frozenset[str], int] = {}
        for number, region in enumerate(self.regions, start=1):
            earlier = numbers.setdefault(frozenset(region.inside), number)
            if earlier != number:
                raise InputError(
                    f"regions[{number}]: regions[{earlier}] lies in the same hypotheses; "
                    "give each region once"
                )
        return region_class((region.inside, region.size) for region in self.regions)


def region_data(hypotheses: FiniteClass, universe: RegionSet) -> dict[str, Any]:
    """The class file of a class over these regions, with the same points."""
    inside: list[list[str]] = [[] for _ in universe.layout.sizes]
    for hypothesis in hypotheses.members:
        assert isinstance(hypothesis.support, RegionSet)
        for region in hypothesis.support.regions:
            inside[region].append(hypothesis.name)
    members = [hypothesis.name for hypothesis in hypotheses.members]
    _tell_apart(inside, universe.layout.infinite[0], taken=members)
    sized = zip(inside, universe.layout.sizes, strict=True)
    data = {"regions": [{"in": names, "size": portable(size)} for names, size in sized]}
    as_listed = list(dict.fromkeys(name for names in inside for name in names))
    return data if as_listed == members else {"members": members, **data}


def _tell_apart(inside: list[list[str]], anchor: int, taken: list[str]) -> None:
    """Add hypotheses, which `members` leaves out again, until no two regions lie in the same ones.

    Each new one holds the infinite region `anchor` and at most one other.
    """
    fresh = (name for k in count(1) if (name := f"other{k}") not in taken)
    if inside.count(inside[anchor]) > 1:
        inside[anchor].append(next(fresh))
    for region, names in enumerate(inside):
        if names in inside[:region]:
            names.append(next(fresh))
            inside[anchor].append(names[-1])
