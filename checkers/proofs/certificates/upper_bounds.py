"""The search for a proof of an upper bound, by the two rules of UpperBounds.lean.

Z3 gives a model of the facts so far. If some of its members share too few points, the rule `share`
rules it out. If not, they all hold a point outside the box, and `probe` gives a member that lacks
it, with one case for each family. A case ends when its facts have no model. Steps that its
contradiction does not need are then dropped. The rules are not known to be complete.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations, count, islice

import islpy as isl

from limitcheck.checkers.proofs.certificates.arithmetic import (
    before,
    combine,
    every,
    some,
    variables_of,
    within,
)
from limitcheck.checkers.proofs.certificates.instances import Solver, fixed
from limitcheck.checkers.proofs.certificates.outlines import Outline
from limitcheck.checkers.proofs.certificates.parts import CannotCertify, Ceiling, Part, Proof
from limitcheck.checkers.proofs.certificates.printing import (
    arith,
    bullet,
    lean_formula,
    lean_point,
    theorem,
    unpacked,
)
from limitcheck.checkers.proofs.certificates.probes import Member, Point, Probe, Probes
from limitcheck.checkers.proofs.certificates.sets import PATCHES, Patch
from limitcheck.checkers.smt.gateway import Symbolic
from limitcheck.spec.sets import presburger
from limitcheck.spec.sets.presburger import solutions
from limitcheck.spec.sets.terms import Comparison, Formula, Not, Remainder

MOST_CASES = 2_000
MOST_COUNTED = 24
"""The most shared points that one step names one by one."""

_FEW = 3
_FAR = 8
_NEARER = 4
_SCALES = 5
_SPARE_MEMBERS = 5
_SPLITS = 30
_ALL_SUBSETS = 6


class _TooDeep(Exception):
    """A case is still open, and has as many members as this round of the search allows."""


@dataclass(frozen=True)
class _Fact:
    encoded: Symbolic
    unfolds: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Case:
    """What is known at one place in the proof."""

    facts: Mapping[str, _Fact]
    members: tuple[Member, ...] = ()
    shared: tuple[Point, ...] = ()
    """The points that `share` has given, the latest first."""
    sampled: tuple[tuple[str, ...], ...] = ()
    """Without noise: the points of the sample that have names."""
    splits: int = 0


@dataclass(frozen=True)
class _Steps:
    """The proof of one case, and the names of the facts, members and variables that it uses."""

    lines: list[str]
    uses: frozenset[str]
    cases: int = 1


@dataclass
class _Search:
    outline: Outline
    ceiling: Ceiling
    landmarks: Sequence[isl.Set]
    """Finite sets that subfamilies are known to share. Their points need not be counted out."""
    solver: Solver = field(default_factory=Solver)
    patches: dict[Patch, str] = field(default_factory=dict)
    numbers: Iterator[int] = field(default_factory=lambda: count(1))

    def __post_init__(self) -> None:
        self.probes = Probes(self.outline, noiseless=self.ceiling.noiseless)
        core = reduce(isl.Set.intersect, (closures.core for closures in self.probes.closures))
        self.core = core if presburger.is_finite(core) else core.subtract(core)
        self.landmark = reduce(isl.Set.union, self.landmarks, self.core).coalesce()

    def fact(self, formula: Formula, *unfolds: str) -> _Fact:
        return _Fact(self.solver.encoded(formula), unfolds)

    def refute(self, case: _Case, room: int, width: int) -> _Steps:
        """Close the case with at most `room` more members, trying `width` probes at each step."""
        encoded = {name: fact.encoded for name, fact in case.facts.items()}
        names = ["radius", "far", *variables_of(*(x for point in case.shared for x in point))]
        names += (name for member in case.members for name in member.parameters)
        model = self.solver.model(encoded.values(), names)
        if model is None:
            needed = self.solver.needed(encoded)
            unfolded = (name for fact in needed for name in case.facts[fact].unfolds)
            return _Steps([arith(unfolded, needed)], frozenset(needed))
        if sparse := self._sharing_too_few(case, model):
            return self._share(case, *sparse, room, width)
        if room and case.splits < _SPLITS:
            # Each probe is nearer than the last, so no member is met just where its support begins.
            far = combine((_NEARER ** (min(room, _SCALES) - 1), "far"))
            for probe in islice(
                self.probes.candidates(case.members, case.shared, model, far), width
            ):
                try:
                    return self._split(case, probe, room, width)
                except _TooDeep:
                    continue
        raise _TooDeep

    def _sharing_too_few(
        self, case: _Case, model: Mapping[str, int]
    ) -> tuple[Sequence[Member], isl.Set] | None:
        """Members that share fewer points of the box than they must, and those points."""
        point, members = self.outline.point, case.members
        box = self.outline.space.intersect(solutions(within(model["radius"], point), point))
        held = {m: fixed(m.shape.possible_points, m.values(model)) for m in members}

        def common(group: Sequence[Member]) -> isl.Set:
            return reduce(lambda points, m: points.intersect(held[m]).coalesce(), group, box)

        def too_few(group: Sequence[Member], size: int) -> bool:
            most = self.ceiling.shared(size)
            return most is not None and presburger.count(common(group)) <= most

        if self.ceiling.noiseless and not case.sampled:
            return (), self.core
        if not members or not too_few(members, 1):
            return None
        if self.ceiling.noiseless:
            return members, common(members)
        if len(members) > _ALL_SUBSETS:
            for member in members:
                if too_few(rest := tuple(m for m in members if m != member), 1):
                    members = rest
            if too_few(members, len(members)):
                return members, common(members)
        sizes = range(1, min(len(members), _ALL_SUBSETS) + 1)
        groups = (group for size in sizes for group in combinations(members, size))
        return next(((g, common(g)) for g in groups if too_few(g, len(g))), None)

    def _share(
        self, case: _Case, group: Sequence[Member], common: isl.Set, room: int, width: int
    ) -> _Steps:
        most, noiseless = self.ceiling.shared(len(group)) or 0, self.ceiling.noiseless
        known = Patch.of(self.core)
        is_concrete = bool(group) and not any(member.parameters for member in group)
        if is_concrete:
            known = Patch.of(common)
        elif most - known.size >= _FEW:
            known = Patch.of(common.intersect(self.landmark))
        wanted = most + 1 - known.size
        wanted = 1 if is_concrete else wanted if group else min(wanted, 2 * _FEW)
        if wanted > MOST_COUNTED:
            raise CannotCertify(
                f"the proof would have to name more than {MOST_COUNTED} shared points"
            )
        name = self.patches.setdefault(known, f"known{len(self.patches) + 1}")
        points = [self._variables("x", len(self.outline.point)) for _ in range(wanted)]
        facts: dict[str, _Fact] = {}
        for index, x in enumerate(points):
            near = every(self.outline.in_domain(x), within("radius", x), Not(known.holds(x)))
            facts[f"near_{x[0]}"] = self.fact(near, "Near", name, *PATCHES)
            if index:
                facts[f"order_{x[0]}"] = self.fact(before(points[index - 1], x))
            if not noiseless:
                facts[f"shared_{x[0]}"] = self.fact(every(*(m.may_hold(x) for m in group)))
        sampled = tuple(points) if noiseless else ()
        holding = self._holding(case.members, sampled)
        facts |= {key: fact for key, (fact, _, _) in holding.items()}
        inner = self.refute(
            replace(
                case,
                facts={**case.facts, **facts},
                shared=(*points, *case.shared),
                sampled=case.sampled + sampled,
            ),
            room,
            width,
        )
        inner = _with_holding(inner, holding)
        used = [
            i
            for i, x in enumerate(points)
            if inner.uses & {*x, *(f"{k}_{x[0]}" for k in ("near", "order", "shared"))}
        ]
        if not used:
            return inner
        points = points[: used[-1] + 1]
        listed, consistent = (
            ", ".join(m.lean() for m in group),
            "".join(f"{m.name}, " for m in group),
        )
        rule = "sample" if noiseless else f"share [{listed}] ⟨{consistent}trivial⟩"
        source = f"(excess.{rule} {name}_size {len(points)} (by fits_under_bound)).first"
        lines = []
        for index, x in enumerate(points):
            order = f"order_{x[0]}, " * (index > 0)
            lines.append(
                f"obtain ⟨{unpacked(x)}, ⟨near_{x[0]}, shared_{x[0]}⟩, {order}rest⟩ := {source}"
            )
            source = "rest.next"
        uses = inner.uses | {name, *(member.name for member in group if not noiseless)}
        return _Steps([*lines, "clear rest", *inner.lines], uses, inner.cases)

    def _holding(
        self, members: Sequence[Member], sampled: Sequence[Sequence[str]]
    ) -> dict[str, tuple[_Fact, str, str]]:
        """Without noise, that each member holds each point of the sample, and why."""
        return {
            f"{m.name}_{x[0]}": (self.fact(m.may_hold(x)), m.name, f"shared_{x[0]}")
            for m in members
            for x in sampled
        }

    def _split(self, case: _Case, probe: Probe, room: int, width: int) -> _Steps:
        """Probe where the members hold the point, and go on without it where they do not."""
        name, point = f"escapes{next(self.numbers)}", probe.point
        outside = every(self.outline.in_domain(point), Not(within("radius", point)))
        merits = [merit for merit in probe.merits if not self._follows(case, merit)]
        escapes = every(outside, *(member.holds(point) for member in case.members), *merits)
        holds, fails = (self.fact(f, "Outline.Escapes") for f in (escapes, Not(escapes)))
        if self._follows(case, escapes):
            return self._probe(case, point, outside, room, width)
        first = self._probe(
            replace(case, facts={**case.facts, name: holds}), point, outside, room, width
        )
        if name not in first.uses:
            return first
        other = replace(case, facts={**case.facts, name: fails}, splits=case.splits + 1)
        second = self.refute(other, room, width)
        if name not in second.uses:
            return second
        listed = ", ".join(member.lean() for member in case.members)
        opening = f"by_cases {name} : outline.Escapes domain radius [{listed}] {lean_point(point)}"
        opening += "".join(f" ∧ ({lean_formula(merit)})" for merit in merits)
        uses = variables_of(*point, *merits) | {
            p for member in case.members for p in member.parameters
        }
        return _cases([opening], [first, second], uses)

    def _follows(self, case: _Case, formula: Formula) -> bool:
        facts = [fact.encoded for fact in case.facts.values()]
        return self.solver.model([*facts, self.solver.encoded(Not(formula))]) is None

    def _probe(self, case: _Case, point: Point, outside: Formula, room: int, width: int) -> _Steps:
        name, shapes = f"member{next(self.numbers)}", self.outline.shapes
        parameters = self._variables("p", max(len(shape.parameters) for shape in shapes))
        branches = []
        for shape in shapes:
            member = Member(name, shape, parameters[: len(shape.parameters)])
            holding = self._holding([member], case.sampled)
            facts = {
                f"{name}_allowed": self.fact(shape.at(shape.allowed, member.parameters)),
                f"{name}_lacks": self.fact(
                    some(Not(outside), Not(member.holds(point))), "Outline.Lacks"
                ),
                **{key: fact for key, (fact, _, _) in holding.items()},
            }
            inner = replace(
                case, facts={**case.facts, **facts}, members=(*case.members, member), splits=0
            )
            steps = _with_holding(self.refute(inner, room - 1, width), holding)
            if not steps.uses & {name, *facts, *parameters}:
                return steps
            branches.append(steps)
        patterns = " | ".join(shape.pattern(parameters) for shape in shapes)
        found = f"⟨{patterns}, {name}, {name}_allowed, {name}_lacks⟩"
        opening = f"obtain {found} := excess.probe {lean_point(point)}"
        return _cases([opening], branches, variables_of(*point))

    def _variables(self, letter: str, size: int) -> tuple[str, ...]:
        number = next(self.numbers)
        return tuple(f"{letter}{number}_{axis}" for axis in range(size))


def _with_holding(steps: _Steps, holding: Mapping[str, tuple[_Fact, str, str]]) -> _Steps:
    used = {key: reasons for key, (_, *reasons) in holding.items() if key in steps.uses}
    lines = [
        f"have {key} := holds_of_no_misses {' '.join(reasons)}" for key, reasons in used.items()
    ]
    return _Steps(lines + steps.lines, steps.uses.union(*used.values()), steps.cases)


def _cases(opening: list[str], branches: Sequence[_Steps], uses: set[str]) -> _Steps:
    lines = (
        branches[0].lines if len(branches) == 1 else [x for b in branches for x in bullet(b.lines)]
    )
    cases = sum(branch.cases for branch in branches)
    if cases > MOST_CASES:
        raise CannotCertify(f"its proof has more than {MOST_CASES:,} cases")
    return _Steps(opening + lines, frozenset(uses).union(*(b.uses for b in branches)), cases)


def prove_upper_bound(
    outline: Outline, part: Part, ceiling: Ceiling, landmarks: Sequence[isl.Set]
) -> Proof:
    search = _Search(outline, ceiling, landmarks)
    least = 10 + 4 * max(outline.largest, outline.period, Patch.of(search.landmark).radius)
    facts = {
        "large": search.fact(Comparison(least, "<=", "radius")),
        "beyond": search.fact(Comparison(combine((_FAR, "radius")), "<=", "far")),
        "periodic": search.fact(Comparison(Remainder("far", outline.period), "==", 0)),
    }
    steepest = (
        max((line.slope for line in ceiling.lines), default=0) if not ceiling.noiseless else 0
    )
    for spare in range(1, _SPARE_MEMBERS + 1):
        try:
            steps = search.refute(_Case(facts), steepest + spare, 2)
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
    texts = [
        p.lean(name, outline.point) for p, name in search.patches.items() if name in steps.uses
    ]
    texts.append(theorem(f"{part.name} : {part.proposition}", proof))
    return Proof("\n\n".join(texts), ("Patches", "UpperBounds"))
