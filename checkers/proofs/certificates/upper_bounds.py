"""The search for a proof of an upper bound, by the two rules of UpperBounds.lean.

Z3 gives a model of the facts so far. If some of its members share too few points, the rule `share`
rules it out. If not, they all hold a point outside the box, and `probe` gives a member that lacks
it, with one case for each family. A case ends when its facts have no model. Steps that its
contradiction does not need are then dropped. The rules are not known to be complete.
"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations, islice
from typing import NamedTuple

import islpy as isl

from limitcheck.checkers.proofs.certificates.existential_instances import Solver, fixed
from limitcheck.checkers.proofs.certificates.formula_outlines import Outline
from limitcheck.checkers.proofs.certificates.parts import CannotCertify, Ceiling, LeanProof, Part
from limitcheck.checkers.proofs.certificates.printing import (
    arith,
    lean_formula,
    lean_point,
    unpacked,
)
from limitcheck.checkers.proofs.certificates.probes import Member, Point, Probe, Probes
from limitcheck.checkers.proofs.certificates.proof_cases import (
    Fact,
    ProofCase,
    Steps,
    by_cases,
    counted,
    summaries,
)
from limitcheck.checkers.proofs.certificates.rays_and_boxes import PATCHES, Patch
from limitcheck.spec.logic.rewriting import before, combine, every, names, variables_of, within
from limitcheck.spec.logic.solving import count, is_finite, solutions
from limitcheck.spec.logic.terms import Comparison, Formula, Not, Remainder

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


_SPARE_MEMBERS = 5
"""A case may meet up to so many more members than the steepest line has."""

_FEW_FACTS = 10
_TRIES = 2
_SPLITS = 30
_FAR, _NEARER, _SCALES = 8, 4, 5


class _TooDeep(Exception):
    """A case is still open, and has as many members as this round of the search allows."""


class _Search:
    def __init__(self, outline: Outline, ceiling: Ceiling, shared: Sequence[isl.Set]) -> None:
        self.outline, self.noiseless = outline, ceiling.noiseless
        self.solver, self.numbers = Solver(), itertools.count(1)
        self.patches: dict[Patch, str] = {}
        self.probes = Probes(outline, noiseless=ceiling.noiseless)
        core = reduce(isl.Set.intersect, (closures.core for closures in self.probes.closures))
        core = core if is_finite(core) else core.subtract(core)
        self.landmarks = reduce(isl.Set.union, shared, core).coalesce()
        self.shares = Shares(outline, ceiling, core, self.landmarks)

    def fact(self, formula: Formula, *unfolds: str) -> Fact:
        return Fact(formula, self.solver.encoded(formula), unfolds)

    def refute(self, case: ProofCase, room: int) -> Steps:
        """Close the case with at most `room` more members. Raises `_TooDeep`."""
        if self.noiseless and not case.shared:
            return self._share(case, self.shares.sample(), room)
        wanted = ["radius", "far", *variables_of(*(x for point in case.shared for x in point))]
        wanted += (name for member in case.members for name in member.parameters)
        model = self.solver.model((fact.encoded for fact in case.facts.values()), wanted)
        if model is None:
            return self._arithmetic(case, False)
        if share := self.shares.broken(case.members, model):
            return self._share(case, share, room)
        if room and case.splits < _SPLITS:
            # Each probe is nearer than the last, so no member is met just where its support begins.
            far = combine((_NEARER ** (min(room, _SCALES) - 1), "far"))
            for probe in islice(
                self.probes.candidates(case.members, case.shared, model, far), _TRIES
            ):
                try:
                    return self._split(case, probe, room)
                except _TooDeep:
                    continue
        raise _TooDeep

    def _follows(self, case: ProofCase, goal: Formula) -> bool:
        facts = [fact.encoded for fact in case.facts.values()]
        return self.solver.model([*facts, self.solver.encoded(Not(goal))]) is None

    def _arithmetic(self, case: ProofCase, goal: Formula) -> Steps:
        """The step that proves a goal which follows from the facts, from few of them."""
        facts = {name: fact.encoded for name, fact in case.facts.items()}
        needed = self.solver.needed({"": self.solver.encoded(Not(goal)), **facts})
        needed = [name for name in needed if name]
        used, lines = {name: case.facts[name] for name in needed}, []
        if goal is False and len(used) > _FEW_FACTS:
            for group, summary in summaries(dict(used), case.shared):
                name, step = f"summary{next(self.numbers)}", _arith({n: used.pop(n) for n in group})
                lines.append(f"have {name} : {lean_formula(summary)} := by {step}")
                used[name] = self.fact(summary)
        return Steps([*lines, _arith(used)], frozenset(needed))

    def _share(self, case: ProofCase, share: Share, room: int) -> Steps:
        known = self.patches.setdefault(share.known, f"known{len(self.patches) + 1}")
        points = [self._variables("x", len(self.outline.point)) for _ in range(share.points)]
        facts: dict[str, Fact] = {}
        for index, x in enumerate(points):
            near = every(self.outline.in_domain(x), within("radius", x), Not(share.known.holds(x)))
            facts[f"near_{x[0]}"] = self.fact(near, "Near", known, *PATCHES)
            if index:
                facts[f"order_{x[0]}"] = self.fact(before(points[index - 1], x))
            if not self.noiseless:
                held = every(*(member.may_hold(x) for member in share.members))
                facts[f"shared_{x[0]}"] = self.fact(held, *_unfolds(share.members))
        facts |= self._holding(case.members, points)
        inner = replace(case.given(facts), shared=(*points, *case.shared))
        steps = self.refute(inner, room).deriving(facts)
        while points and steps.uses.isdisjoint(
            [*points[-1], *(f"{fact}_{points[-1][0]}" for fact in ("near", "order", "shared"))]
        ):
            points.pop()
        if not points:
            return steps
        members = () if self.noiseless else share.members
        listed = ", ".join(member.lean() for member in members)
        consistent = ", ".join([*(member.name for member in members), "trivial"])
        rule = "sample" if self.noiseless else f"share [{listed}] ⟨{consistent}⟩"
        source = f"(excess.{rule} {known}_size {len(points)} (by fits_under_bound)).first"
        lines = []
        for index, x in enumerate(points):
            found = f"{unpacked(x)}, ⟨near_{x[0]}, shared_{x[0]}⟩" + f", order_{x[0]}" * (index > 0)
            lines.append(f"obtain ⟨{found}, rest⟩ := {'rest.next' if index else source}")
        return steps.after(lines, [known, *(member.name for member in members)])

    def _holding(self, members: Sequence[Member], points: Sequence[Point]) -> dict[str, Fact]:
        """Without noise, each member holds each point of the sample."""
        return {
            f"{m.name}_{x[0]}": replace(
                self.fact(m.may_hold(x), *m.shape.unfolds), reasons=(m.name, f"shared_{x[0]}")
            )
            for m in members
            for x in points
            if self.noiseless
        }

    def _split(self, case: ProofCase, probe: Probe, room: int) -> Steps:
        """Probe where the point is a good one, and go on without it where it is not."""
        name, point = f"escapes{next(self.numbers)}", probe.point
        outside = every(self.outline.in_domain(point), Not(within("radius", point)))
        merits = [merit for merit in probe.merits if not self._follows(case, merit)]
        good = every(outside, *(member.holds(point) for member in case.members), *merits)
        if self._follows(case, good):
            return self._probe(case, point, outside, room)
        unfolds = "Outline.Escapes", *_unfolds(case.members)
        holds, fails = ({name: self.fact(f, *unfolds)} for f in (good, Not(good)))
        first = self._probe(case.given(holds), point, outside, room)
        if name not in first.uses:
            return first
        second = self.refute(replace(case.given(fails), splits=case.splits + 1), room)
        if name not in second.uses:
            return second
        listed = ", ".join(member.lean() for member in case.members)
        opening = f"by_cases {name} : outline.Escapes domain radius [{listed}] {lean_point(point)}"
        opening += "".join(f" ∧ ({lean_formula(merit)})" for merit in merits)
        return by_cases([first, second]).after(
            [opening], variables_of(good, *point, *(p for m in case.members for p in m.parameters))
        )

    def _probe(self, case: ProofCase, point: Point, outside: Formula, room: int) -> Steps:
        name, shapes = f"member{next(self.numbers)}", self.outline.shapes
        parameters = self._variables("p", max(len(shape.parameters) for shape in shapes))
        branches = []
        for shape in shapes:
            member = Member(name, shape, parameters[: len(shape.parameters)])
            allowed = shape.at(shape.allowed, member.parameters)
            facts = {
                f"{name}_allowed": self.fact(allowed, *shape.unfolds),
                f"{name}_lacks": self.fact(Not(member.holds(point)), *shape.unfolds),
                **self._holding([member], case.shared),
            }
            inner = replace(case.given(facts), members=(*case.members, member), splits=0)
            steps = self.refute(inner, room - 1).deriving(facts)
            if steps.uses.isdisjoint([name, *facts, *parameters]):
                return steps
            branches.append(steps)
            counted(sum(branch.cases for branch in branches))
        is_outside = self._arithmetic(case, outside)
        patterns = " | ".join(shape.pattern(parameters) for shape in shapes)
        opening = [
            f"obtain ⟨{patterns}, {name}, {name}_allowed, {name}_lacks⟩ :=",
            f"  excess.probe {lean_point(point)} (by {is_outside.lines[0]})",
        ]
        return by_cases(branches).after(opening, is_outside.uses | variables_of(*point))

    def _variables(self, letter: str, size: int) -> tuple[str, ...]:
        return tuple(names(f"{letter}{next(self.numbers)}_", size))


def _arith(facts: Mapping[str, Fact]) -> str:
    return arith((definition for fact in facts.values() for definition in fact.unfolds), facts)


def _unfolds(members: Sequence[Member]) -> list[str]:
    return [name for member in members for name in member.shape.unfolds]


def prove_upper_bound(
    outline: Outline, part: Part, ceiling: Ceiling, shared: Sequence[isl.Set]
) -> LeanProof:
    """`shared` are the finite sets that the subfamilies of the lines share."""
    search = _Search(outline, ceiling, shared)
    least = 10 + 4 * max(outline.largest, outline.period, Patch.of(search.landmarks).radius)
    facts = {
        "large": search.fact(Comparison(least, "<=", "radius")),
        "beyond": search.fact(Comparison(combine((_FAR, "radius")), "<=", "far")),
        "periodic": search.fact(Comparison(Remainder("far", outline.period), "==", 0)),
    }
    steepest = 0 if ceiling.noiseless else max((line.slope for line in ceiling.lines), default=0)
    for spare in range(1, _SPARE_MEMBERS + 1):
        try:
            steps = search.refute(ProofCase(facts), steepest + spare)
            break
        except _TooDeep:
            continue
    else:
        raise CannotCertify("the search for a proof found none")
    proof = [
        *["intro n"] * (not ceiling.noiseless),
        f"refine presents.upper_bound {least} fun S radius large excess => ?_",
        f"obtain ⟨far, beyond, periodic⟩ := exists_far ({_FAR} * radius) {outline.period}",
        *steps.lines,
    ]
    patches = (
        p.lean(name, outline.point) for p, name in search.patches.items() if name in steps.uses
    )
    texts = [*patches, part.proved_by(proof)]
    return LeanProof("\n\n".join(texts), ("Patches", "UpperBounds"))
