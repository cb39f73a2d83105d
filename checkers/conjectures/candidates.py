"""The one list of particular classes on which a statement is tried, in the order of trying."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from limitcheck.checkers import class_grammar as grammar
from limitcheck.checkers.class_grammar import ClassData, builtin_files
from limitcheck.checkers.conjectures.given import from_file, operate, union
from limitcheck.checkers.conjectures.language import Conjecture
from limitcheck.spec.generation import HypothesisClass

GIVEN, BUILT_IN, GENERATED = "your", "built-in", "generated"

DRAWN = 40
"""How many pairs the seed draws from the whole grammar."""

FEW_PARTS, MOST_PARTS = 4, 8
"""A few parts are shared out in every way, and more without overlaps. The rest stay together."""

Case = dict[str, HypothesisClass]


class Candidate(NamedTuple):
    """Classes on one space, or the families of one class, to share out among the variables."""

    files: Sequence[ClassData]
    origin: str
    source: str
    """Where they come from, as a scope says it."""

    def cases(self, variables: Sequence[str]) -> Iterator[tuple[str, Case]]:
        """Each case after its source. Raises `InputError` unless the files are on one space."""
        first, *others = parts = list(map(from_file, self.files))
        if others:
            if all(other.universe == first.universe for other in others):
                yield from ((self.source, case) for case in _shared_out(parts, variables))
            return
        yield self.source, dict.fromkeys(variables, first)
        if self.origin == GENERATED and len(variables) == 1:
            return  # Its parts are candidates too.
        parts = list(operate(first, "split"))
        if first.listed() and len(parts) > FEW_PARTS:
            return
        if len(parts) > MOST_PARTS:
            parts[MOST_PARTS - 1 :] = [union(*parts[MOST_PARTS - 1 :])]
        count = len(parts)
        for size in range(1, count + 1) if count <= FEW_PARTS else (1, count):
            for some in combinations(parts, size):
                for case in _shared_out(some, variables):
                    if size < count or len(set(map(id, case.values()))) > 1:
                        yield f"parts of {self.source}", case


def _shared_out(parts: Sequence[HypothesisClass], variables: Sequence[str]) -> Iterator[Case]:
    """Each way to give every part to some variables, those with fewer shared parts first."""
    masks = range(1, 2 ** len(variables))
    holders = [mask for mask in masks if len(parts) <= FEW_PARTS or mask.bit_count() == 1]
    for way in sorted(
        product(holders, repeat=len(parts)), key=lambda w: sum(map(int.bit_count, w))
    ):
        shares = {
            name: [part for part, mask in zip(parts, way, strict=True) if mask >> index & 1]
            for index, name in enumerate(variables)
        }
        if all(shares.values()):
            yield {name: union(*share) for name, share in shares.items()}


def given(classes: Mapping[str, ClassData], variables: int) -> Iterator[Candidate]:
    """The user's classes: alone, with each other, and beside simple classes on their space."""
    for names in (some for n in range(variables) for some in combinations(classes, n + 1)):
        yield Candidate(
            [classes[n] for n in names], GIVEN, f"{' and '.join(names)}, which you gave"
        )
    for name, data in classes.items() if variables > 1 else ():
        source = f"{name}, which you gave, and a generated class"
        yield from (Candidate((data, other), GENERATED, source) for other in _beside(data))


def ours(conjecture: Conjecture, seed: int) -> Iterator[Candidate]:
    """Built-in and generated classes. The plainest come first, since the first to fit is shown."""
    variables, random = len(conjecture.classes), Random(seed)
    source = "generated classes" if variables > 1 else "a generated class"
    plain, simple = grammar.simple(changes=[""]), grammar.simple()
    first_pairs = list(combinations(plain, 2)) if variables > 1 else []
    yield from (Candidate(pair, GENERATED, source) for pair in first_pairs)
    files = {f"the built-in class {name}": data for name, data in builtin_files().items()}
    yield from (Candidate([data], BUILT_IN, name) for name, data in files.items())
    if conjecture.definitions:
        simple += (*grammar.countable_unions(), *grammar.small_venn_diagrams())
    generated: list[Sequence[ClassData]] = [[data] for data in simple]
    if variables > 1:
        for name, data in files.items():
            for other in _beside(data)[:1]:
                yield Candidate((data, other), BUILT_IN, f"{name}, and a single hypothesis")
        pairs = combinations(grammar.simple(changes=["", "optional"]), 2)
        generated += (pair for pair in pairs if pair not in first_pairs)
    generated += random.sample(
        list(product(grammar.simple() + grammar.compound(), grammar.simple())), DRAWN
    )
    if variables > 2:
        generated += random.sample(list(combinations(plain, 3)), DRAWN // 2)
    yield from (Candidate(parts, GENERATED, source) for parts in generated)


def _beside(data: ClassData) -> list[ClassData]:
    """The simple classes on the same points, if those are integers. The first has one member."""
    if not data.keys() & {"families", "hypotheses"} or "alphabet" in data:
        return []
    space = {key: data[key] for key in ("point", "domain") if key in data}
    axes = grammar.coordinates(space)
    return [other for axis in axes for other in grammar.simple(space, axis, ["", "optional"])]
