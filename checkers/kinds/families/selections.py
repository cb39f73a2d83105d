"""The few members that a proof needs, named by the user's own parameters."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

import islpy as isl

from limitcheck.checkers.kinds.explanations import LONGEST
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.judgements import Math, Sentence
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.member_names import MemberName
from limitcheck.spec.kinds.families.parametric import Family
from limitcheck.spec.logic.conditions import formula_text
from limitcheck.spec.logic.solving import everything, pieces, singleton, vectors
from limitcheck.spec.wording import and_list

_SET, _IN, _OUT = isl.dim_type.set, isl.dim_type.in_, isl.dim_type.out
_NAMED = 12
_TRIED_MEMBERS = 4


class NoShortProof(Exception):
    """The members or their points have no description that is short enough to read."""


class MemberChoice(NamedTuple):
    """Some members of a family. In a scheme they depend on a size m, the first coordinate."""

    family: Family
    among: isl.Set
    """The values of (m and) all the parameters at which a member fits the sample."""
    chosen: isl.Set
    """The values of (m and) the user's own parameters that are taken."""

    @classmethod
    def of(cls, family: Family, among: isl.Set) -> "MemberChoice":
        """All the members that fit."""
        return cls(family, among, _without_radius(family, among).coalesce())

    @property
    def parameters(self) -> tuple[str, ...]:
        """Those that the user wrote."""
        return self.family.parameters[: len(self.family.parameters) - self.family.radii]

    @property
    def values(self) -> isl.Set:
        """The part of `among` that is taken."""
        return self.among.intersect(self.chosen.flat_product(everything(self.family.radii)))

    def only_member(self) -> MemberName | None:
        """The name of one member that holds just what these share, if that is plain to see."""
        family = self.family
        if family.radii or not self.chosen.is_singleton():
            return None
        values = next(vectors(self.chosen), ())
        least = family.extremes(values)[0]
        added = (least.like(singleton(values).apply(family.certain)) - least).first(_NAMED + 1)
        fits = all(
            sum(x not in least and x not in added for x in sample) <= noise
            for sample, noise in family.demands
        )
        return family.named(values, added) if fits and len(added) <= _NAMED else None

    def text(self, sizes: isl.Set | None = None, size: str = "") -> Sentence:
        """Such as `L(m) for m >= 3`. A scheme gives the `sizes` that it covers, and their name."""
        family, parameters, chosen = self.family, self.parameters, self.chosen
        if not parameters and (sizes is None or sizes.is_subset(chosen)):
            return Sentence("the family " * family.has_options, family.name)
        name = f"{family.name}({', '.join(parameters)})" if parameters else family.name
        if sizes is not None:
            steady = chosen.project_out(_SET, 0, 1)
            if not sizes.flat_product(steady).is_subset(chosen):
                # The size goes last, so that a condition reads "d == m".
                turned = isl.Map.from_range(chosen).move_dims(_IN, 0, _OUT, 0, 1)
                turned = turned.gist_domain(sizes).reverse().wrap().flatten()
                return Sentence(name, " for ", readable(turned, (*parameters, size)))
            chosen = steady
        if chosen.is_singleton():
            values = zip(parameters, next(vectors(chosen)), strict=True)
            return Sentence(str(MemberName(family.name, tuple(values))))
        if _without_radius(family, family.allowed).is_subset(chosen):
            return Sentence(name, " for every ", Math(", ".join(parameters)))
        return Sentence(name, " for ", readable(chosen, parameters))


def readable(points: isl.Set, variables: Sequence[str]) -> Math:
    """The formula of a set. Raises `NoShortProof` if it is too long."""
    condition = formula_text(points, variables)
    if len(condition) > LONGEST:
        raise NoShortProof
    return Math(condition)


def _without_radius(family: Family, values: isl.Set) -> isl.Set:
    return values.project_out(_SET, values.dim(_SET) - family.radii, family.radii)


def single_members(selections: Sequence[MemberChoice]) -> Iterator[list[MemberChoice]]:
    """The first few values of each family, each by itself."""
    for selection in selections:
        values = vectors(selection.chosen) if selection.parameters else [()]
        for value in islice(values, _TRIED_MEMBERS):
            yield [selection._replace(chosen=singleton(value))]


def fewest(
    selections: Sequence[MemberChoice], enough: Callable[[list[MemberChoice]], bool]
) -> list[MemberChoice]:
    """Drop families, and then convex pieces of their values, while what is left is `enough`."""
    kept = list(selections)
    for selection in reversed(selections):
        if (rest := [other for other in kept if other is not selection]) and enough(rest):
            kept = rest
    for index, selection in enumerate(kept):
        parts = sorted(pieces(selection.chosen.compute_divs()), key=lambda part: -len(str(part)))
        for part in list(parts):
            if others := [other for other in parts if other is not part]:
                smaller = selection._replace(chosen=reduce(isl.Set.union, others))
                if enough([*kept[:index], smaller, *kept[index + 1 :]]):
                    parts, kept[index] = others, smaller
    return kept


def members_text(
    selections: Sequence[MemberChoice], sizes: isl.Set | None = None, size: str = ""
) -> Sentence:
    """The members of several families, in words."""
    texts = [selection.text(sizes, size) for selection in selections]
    if len(texts) > 1 and any(" for " in text for text in texts[:-1]):
        texts[-2] = Sentence(texts[-2], ",")
    return and_list(texts)


def freedoms(selections: Sequence[MemberChoice], proviso: str) -> Iterator[str]:
    """Which points the members may add or drop, so long as each does what `proviso` says."""
    families = {s.family.name: s.family for s in selections if s.family.has_options}
    for changed, freedom in enumerate(("set of optional points", "finite change")):
        if names := [name for name, family in families.items() if family.radii == changed]:
            condition = f" with which it {proviso}" if proviso else ""
            yield f"A member of the family {' or '.join(names)} takes any {freedom}{condition}."


def block_names(hypotheses: HypothesisClass, selections: Sequence[MemberChoice]) -> Iterator[str]:
    """The meaning of each name that stands for a union of blocks."""
    if isinstance(hypotheses, FamilyClass):
        return
    from limitcheck.spec.kinds.unions.blocks import BlockClass
    from limitcheck.spec.kinds.unions.class_unions import sides_of

    unexplained = {selection.family.name for selection in selections}
    for side in (side for side in sides_of(hypotheses) if isinstance(side, BlockClass)):
        whole, avoiding = side.stand_in.families
        point = ", ".join(avoiding.parameters[len(whole.parameters) :])
        point = f"({point})" if side.universe.dimensions > 1 else point
        member = f"is the member of {side.base.name} that takes"
        if whole.name in unexplained:
            yield f"Here {whole.name} {member} every block."
        if avoiding.name in unexplained:
            blocks = f"Here {avoiding.name} {member} the blocks without the point "
            yield Sentence(blocks, Math(point), ".")
        unexplained -= {whole.name, avoiding.name}
