"""Lines and schemes of a class of families, as short proofs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce, wraps
from itertools import chain, islice
from operator import and_
from typing import Any

import islpy as isl

from limitcheck.checkers.kinds.explanations import Subfamily, explain, line_proof, shown
from limitcheck.checkers.kinds.families.asymptotics import image_of, moved
from limitcheck.checkers.kinds.families.extents import (
    STEPS_PER_SECOND,
    OutOfSteps,
    limited,
    steps_within,
)
from limitcheck.checkers.kinds.families.selections import (
    MemberChoice,
    NoShortProof,
    block_names,
    fewest,
    freedoms,
    members_text,
    readable,
    single_members,
)
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.judgements import Math, Sentence
from limitcheck.spec.kinds.families.family_classes import FamilyClass
from limitcheck.spec.kinds.families.family_witnesses import (
    Blocks,
    Escape,
    Progression,
    family_class,
)
from limitcheck.spec.kinds.families.member_names import fresh
from limitcheck.spec.kinds.witnesses import line_parts
from limitcheck.spec.logic import solving
from limitcheck.spec.logic.rewriting import every, names
from limitcheck.spec.logic.solving import Vector, pieces, vectors
from limitcheck.spec.logic.terms import Comparison
from limitcheck.spec.sets.presburger import PresburgerSet

_SET, _IN, _OUT = isl.dim_type.set, isl.dim_type.in_, isl.dim_type.out
_STEPS = 2 * STEPS_PER_SECOND
_SHORT = 60
_SHORT_DRIFTS = 13
_LEAST_SIZES = (1, 2, 4)


def _proof_of(kind: type) -> Callable[[Callable[..., Iterator[str]]], Any]:
    """Register a proof. Where it takes too much work or room, the witness describes itself."""

    def register(proof: Callable[..., Iterator[str]]) -> Any:
        @wraps(proof)
        def bounded(witness: object, hypotheses: HypothesisClass, /) -> tuple[str, ...]:
            try:
                return limited(_STEPS, lambda: tuple(proof(witness, hypotheses)))
            except (OutOfSteps, NoShortProof):
                return (str(witness),)

        return explain.register(kind)(bounded)

    return register


@_proof_of(Blocks)
def _line(witness: Blocks, hypotheses: HypothesisClass) -> Iterator[str]:
    """Each subfamily is cut down for as long as all together share nothing new."""
    families = family_class(hypotheses)
    universe = families.universe
    groups = [families.consistent(held, 0) for held in witness.held()]
    shared = reduce(and_, (group.core() for group in groups))
    shared = universe.like(shared.points.coalesce())
    # Members must hold the shared points, which may be optional. They need not hold the blocks.
    holding = families.consistent(_optional(families, shared), 0).families
    chosen = [
        [
            MemberChoice.of(family, fitting.allowed)
            for family, fitting in zip(holding, group.families, strict=True)
            if not fitting.allowed.is_empty()
        ]
        for group in groups
    ]

    def common(selections: Sequence[MemberChoice]) -> PresburgerSet:
        lacked = (s.values.apply(s.family.absent(s.family.certain)) for s in selections)
        return universe.like(reduce(isl.Set.subtract, lacked, universe.points).coalesce())

    for index, group in enumerate(chosen):
        others = reduce(and_, map(common, chosen[:index] + chosen[index + 1 :]), universe)

        def enough(selections: list[MemberChoice], others: PresburgerSet = others) -> bool:
            return (common(selections) & others).is_subset(shared)

        single = next(filter(enough, single_members(group)), None)
        chosen[index] = single or fewest(group, enough)
    cores = list(map(common, chosen))
    exactly, lacked = line_parts(universe, cores)
    if exactly != shared or any(part.is_finite() for part in lacked):
        raise NoShortProof
    subfamilies, unnamed = [], []
    for group, core, part in zip(chosen, cores, lacked, strict=True):
        assert isinstance(part, PresburgerSet)
        if len(group) == 1 and (name := group[0].only_member()):
            subfamilies.append(Subfamily(str(name), _plain(part)))
        else:
            subfamilies.append(Subfamily(members_text(group), _plain(part), core))
            unnamed += group
    *steps, conclusion = line_proof(shared, subfamilies)
    kept = "" if shared.is_empty() else "holds the shared points"
    notes = block_names(hypotheses, list(chain(*chosen)))
    yield from (*steps, *notes, *freedoms(unnamed, kept), conclusion)


def _optional(families: FamilyClass, shared: PresburgerSet) -> list[Any]:
    """The shared points that some member is free to leave out."""
    free = [
        family.allowed.apply(family.possible.subtract(family.certain))
        for family in families.families
        if family.has_options
    ]
    return list(shared & shared.like(reduce(isl.Set.union, free))) if free else []


def _plain(points: PresburgerSet) -> PresburgerSet:
    """An infinite set, or an infinite part of it that is easier to read."""
    if len(str(points)) <= _SHORT:
        return points
    parts = pieces(points.points.compute_divs().coalesce().detect_equalities())
    endless = (part for part in map(points.like, parts) if not part.is_finite())
    return min(endless, key=lambda part: len(str(part)))


@_proof_of(Progression)
def _progression(witness: Progression, hypotheses: HypothesisClass) -> Iterator[str]:
    families = _undemanding(hypotheses)
    starts = witness.starts(hypotheses, 1)
    start, drift = _start(starts)
    m = _letter("mkN", families)
    step = witness.direction
    second, before = ([a + sign * v for a, v in zip(start, step, strict=True)] for sign in (1, -1))
    growth = [d + v for d, v in zip(drift, step, strict=True)]
    points = f"{_affine(start, drift, m)}, {_affine(second, drift, m)}, …, "
    points += _affine(before, growth, m)
    first = moved(start, drift, "m")
    counted = every(Comparison(0, "<=", "t"), Comparison("t", "<", "m"))
    sample = image_of(["m"], moved(first, step, "t"), counted, "t")

    def proof(least: int) -> tuple[str, ...]:
        cases = image_of(["m"], first, Comparison("m", ">=", least)).wrap().flatten()
        if not cases.is_subset(starts):
            raise NoShortProof
        sizes = cases.project_out(_SET, 1, len(start))
        fitting = (
            relation.project_out(_IN, 1, len(start)).wrap().flatten()
            for relation in witness.consistent(hypotheses, cases)
        )
        chosen, shared = _needed(families, sizes, list(fitting), sample)
        rest = None
        if not shared.is_empty():
            axes = families.universe.coordinates
            formula = readable(shared.gist_domain(sizes).reverse().wrap().flatten(), (*axes, m))
            point = axes[0] if len(axes) == 1 else f"({', '.join(axes)})"
            rest = Sentence(Math(f"{{{point} : {formula}}}"))
        return (
            Sentence(
                *("for any ", Math(f"{m} ≥ {least}"), ", take the ", Math(m), " points "),
                *(Math(points), "."),
            ),
            *_conclusion(hypotheses, chosen, members_text(chosen, sizes, m), witness.level, rest),
        )

    proofs = []
    for least in _LEAST_SIZES:
        with suppress(NoShortProof):
            proofs.append(proof(least))
    if not proofs:
        raise NoShortProof
    yield from min(proofs, key=lambda steps: sum(map(len, steps)))


@_proof_of(Escape)
def _escape(witness: Escape, hypotheses: HypothesisClass) -> Iterator[str]:
    families = _undemanding(hypotheses)
    m, t = _letter("mkN", families), _letter("tij", families)
    fitting = [relation.range() for relation in witness.consistent(hypotheses)]
    nothing = isl.Map.from_range(families.universe.points.subtract(families.universe.points))
    chosen, shared = _needed(families, solving.everything(0), fitting, nothing)
    rest = None if shared.is_empty() else shown(families.universe.like(shared.range()))
    indices = ", ".join(map(str, witness.indices(4)))
    yield Sentence(
        *("for any ", Math(m), ", take the first ", Math(m), " points "),
        *(Math(_affine(witness.offset, witness.direction, t)), " with "),
        *(Math(f"{t} = {indices}, …"), ", where ", Math(_affine((1,), (witness.ratio,), t))),
        *(" follows ", Math(t), "."),
    )
    yield from _conclusion(hypotheses, chosen, members_text(chosen), 1, rest)


def _conclusion(
    hypotheses: HypothesisClass,
    chosen: list[MemberChoice],
    members: str,
    level: int,
    rest: str | None,
) -> Iterator[str]:
    """The end of a scheme's proof. `rest` is what the members share outside the sample."""
    fit = "miss at most one point of" if level else "hold"
    yield Sentence(f"These members {fit} that sample: ", members, ".")
    yield from block_names(hypotheses, chosen)
    yield from freedoms(chosen, "misses at most one" if level else "holds the sample")
    share = ("no point",) if rest is None else ("at most the finite set ", rest)
    yield Sentence(
        *("Outside the sample they share ", *share, ". So samples of every size have a finite "),
        f"closure at noise {level}, and at every higher level.",
    )


def _undemanding(hypotheses: HypothesisClass) -> FamilyClass:
    """In a version space, earlier examples limit the optional points, and no name shows that."""
    families = family_class(hypotheses)
    if any(family.demands for family in families.families):
        raise NoShortProof
    return families


def _needed(
    families: FamilyClass, sizes: isl.Set, fitting: list[isl.Set], sample: isl.Map
) -> tuple[list[MemberChoice], isl.Map]:
    """Few of the members that fit the sample of each size, and what they share outside it."""
    count = sizes.dim(_SET)
    outside = isl.Map.from_domain_and_range(sizes, families.universe.points).subtract(sample)

    def shared(selections: Sequence[MemberChoice]) -> isl.Map:
        """A size with no member keeps the whole space, which is infinite."""
        common = outside
        for selection in selections:
            values = isl.Map.from_range(selection.values).move_dims(_IN, 0, _OUT, 0, count)
            lacked = values.apply_range(selection.family.absent(selection.family.required))
            common = solving.simplified(common.subtract(solving.simplified(lacked)))
        return common

    selections = [
        MemberChoice.of(family, values)
        for family, values in zip(families.families, fitting, strict=True)
        if not values.is_empty()
    ]
    chosen = fewest(selections, lambda rest: solving.with_infinite_image(shared(rest)).is_empty())
    return chosen, shared(chosen)


def _start(starts: isl.Set) -> tuple[Vector, Vector]:
    """Vectors a and d such that, for all m ≥ 2, a progression of m points can start at a + m·d.

    They exist: the pairs (m, start) hold a ray along which m grows, and a start that serves for
    some length serves for every shorter one.
    """
    axes = names("a", starts.dim(_SET) - 1)
    short = islice(vectors(solving.everything(len(axes))), _SHORT_DRIFTS)
    for drift in chain(short, _drifts(starts)):
        pairs = image_of(axes, ["m", *moved(axes, drift, "m")], Comparison("m", ">=", 2), "m")
        for start in vectors(pairs.subtract_range(starts).domain().complement()):
            return start, drift
    raise NoShortProof


def _drifts(starts: isl.Set) -> Iterator[Vector]:
    """For each convex piece in which m is unbounded, a direction that stays inside it."""
    for piece in pieces(starts.compute_divs()):
        rising = steps_within(piece).lower_bound_val(_SET, 0, solving.value(1))
        yield from (step[1:] for step in islice(vectors(rising), 1))


def _letter(choices: str, families: FamilyClass) -> str:
    """A name that the class does not use."""
    taken = {*families.universe.coordinates, *chain(*(f.parameters for f in families.families))}
    return next((x for x in choices if x not in taken), None) or fresh(choices[0], taken)


def _affine(constant: Sequence[int], factors: Sequence[int], name: str) -> str:
    """A point such as (m + 1, 2m)."""
    coordinates = []
    for number, factor in zip(constant, factors, strict=True):
        term = {1: name, -1: f"-{name}"}.get(factor, f"{factor}{name}")
        rest = f" {'+-'[number < 0]} {abs(number)}" if number else ""
        coordinates.append(term + rest if factor else str(number))
    return coordinates[0] if len(coordinates) == 1 else f"({', '.join(coordinates)})"
