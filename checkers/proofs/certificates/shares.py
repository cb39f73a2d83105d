"""Where the rule `share` applies: members that, in a model, share fewer points than they must."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import islpy as isl

from limitcheck.checkers.proofs.certificates.existential_instances import fixed
from limitcheck.checkers.proofs.certificates.formula_outlines import Outline
from limitcheck.checkers.proofs.certificates.parts import CannotCertify, Ceiling
from limitcheck.checkers.proofs.certificates.probes import Member
from limitcheck.checkers.proofs.certificates.rays_and_boxes import Patch
from limitcheck.spec.logic.rewriting import within
from limitcheck.spec.logic.solving import count, solutions

MOST_COUNTED = 24
"""The most shared points that one step names one by one."""

_FEW = 3
_ALL_SUBSETS = 6
"""Up to so many members, every subset of them is looked at."""


class Share(NamedTuple):
    """These members share so many points of the box that are not `known`."""

    members: Sequence[Member]
    known: Patch
    points: int


class Shares:
    """`core` is what the whole class shares, and `landmarks` what its lines do. Both are finite."""

    def __init__(
        self, outline: Outline, ceiling: Ceiling, core: isl.Set, landmarks: isl.Set
    ) -> None:
        self._outline, self._ceiling, self._landmarks = outline, ceiling, landmarks
        self._core = Patch.of(core)

    def sample(self) -> Share:
        """Without noise, the first points of the sample to be named."""
        beyond = (self._ceiling.shared(0) or 0) + 1 - self._core.size
        return Share((), self._core, min(beyond, 2 * _FEW))

    def broken(self, members: Sequence[Member], model: Mapping[str, int]) -> Share | None:
        """An instance of the rule that is false in the model, with few members."""
        point = self._outline.point
        box = self._outline.space.intersect(solutions(within(model["radius"], point), point))
        held = {m: fixed(m.shape.possible_points, m.values(model)) for m in members}

        def common(group: Sequence[Member]) -> isl.Set:
            return reduce(
                lambda points, member: points.intersect(held[member]).coalesce(), group, box
            )

        def too_few(group: Sequence[Member], size: int) -> bool:
            most = self._ceiling.shared(size)
            return most is not None and count(common(group)) <= most

        if not members or not too_few(members, 1):
            return None
        if self._ceiling.noiseless:
            return self._instance(members, common(members))
        if len(members) > _ALL_SUBSETS:
            for member in members:
                if too_few(rest := tuple(other for other in members if other != member), 1):
                    members = rest
        sizes = [len(members)] if len(members) > _ALL_SUBSETS else range(1, len(members) + 1)
        for group in (group for size in sizes for group in combinations(members, size)):
            if too_few(group, len(group)):
                return self._instance(group, common(group))
        return None

    def _instance(self, group: Sequence[Member], common: isl.Set) -> Share:
        """Points that are the same in every model are set aside, so that few need names."""
        if not any(member.parameters for member in group):
            return Share(group, Patch.of(common), 1)
        most, known = self._ceiling.shared(len(group)) or 0, self._core
        if most - known.size >= _FEW:
            known = Patch.of(common.intersect(self._landmarks))
        if most + 1 - known.size > MOST_COUNTED:
            raise CannotCertify(f"its proof would name more than {MOST_COUNTED} shared points")
        return Share(group, known, most + 1 - known.size)
