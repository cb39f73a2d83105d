"""Every class of q hypotheses at once: a Boolean "infinite" and a size for each Venn region.

A set of hypotheses is a bit mask, and so is the region of the points in exactly those hypotheses.
Nothing is bounded but q. The raw definition speaks of samples, and the closed form of `minimal`
and `core_size`; the claim noisy/definition-3.2/closed-form proves that the two agree.
"""

from collections.abc import Callable, Mapping
from copy import copy
from functools import wraps
from itertools import combinations

from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec import INF, Size
from limitcheck.spec.generation import FiniteClass, Point, region_class
from limitcheck.spec.kinds.finite.regions import venn_regions


def singles(mask: int) -> list[int]:
    """The mask of each hypothesis in a set."""
    return [1 << index for index in range(mask.bit_length()) if mask >> index & 1]


def names(mask: int) -> list[str]:
    """The names of the hypotheses in a set: h1, h2 and so on."""
    return [f"h{single.bit_length()}" for single in singles(mask)]


def _remembered(
    method: Callable[["SymbolicClass", int], Symbolic],
) -> Callable[["SymbolicClass", int], Symbolic]:
    """A cache with no cycle of references, which would keep each large Z3 context alive."""

    @wraps(method)
    def cached(self: "SymbolicClass", family: int, /) -> Symbolic:
        if (key := (method.__name__, family)) not in self._known:
            self._known[key] = method(self, family)
        return self._known[key]

    return cached


class SymbolicClass:
    """Any class of `count` distinct hypotheses with infinite supports."""

    def __init__(self, problem: Problem, count: int) -> None:
        self.problem = problem
        self.everyone = (1 << count) - 1
        self.regions = range(1 << count)
        self.infinite = [problem.boolean(f"infinite_{region}") for region in self.regions]
        self.sizes = [problem.natural(f"size_{region}") for region in self.regions]
        """The size of a region counts only if the region is not infinite."""
        self._known: dict[tuple[str, int], Symbolic] = {}

        hypotheses = singles(self.everyone)
        occupied = [problem.any([self.infinite[r], self.sizes[r] >= 1]) for r in self.regions]
        problem.require(*map(self.infinite_core, hypotheses))
        for one, other in combinations(hypotheses, 2):
            apart = (r for r in self.regions if bool(r & one) != bool(r & other))
            problem.require(problem.any(occupied[region] for region in apart))

    def branch(self, name: str) -> "SymbolicClass":
        """The same class in a `branch` of its problem."""
        other = copy(self)
        other.problem, other._known = self.problem.branch(name), dict(self._known)
        return other

    def within(self, family: int) -> list[int]:
        """The regions that make up the intersection of a subfamily."""
        return [region for region in self.regions if region & family == family]

    @_remembered
    def infinite_core(self, family: int) -> Symbolic:
        """Whether the intersection of a subfamily is infinite."""
        return self.problem.any(self.infinite[region] for region in self.within(family))

    @_remembered
    def core_size(self, family: int) -> Symbolic:
        """The size of the intersection of a subfamily, if that is finite."""
        size = self.problem.integer(f"core_{family}")
        self.problem.require(size == self.problem.sum(self.sizes[r] for r in self.within(family)))
        return size

    @_remembered
    def minimal(self, family: int) -> Symbolic:
        """Whether the intersection is finite, and infinite when any one member is left out."""
        finite = self.problem.negation(self.infinite_core(family))
        without_one = (self.infinite_core(family - single) for single in singles(family))
        return self.problem.all([finite, *without_one])

    def given(self, witnessed: Symbolic, conclusion: Symbolic) -> Symbolic:
        """A conclusion about witnesses, whose premise becomes a fact and is thus shown satisfiable.

        A class of one hypothesis has no witness, and there that is the thing to prove.
        """
        if self.everyone == 1:
            return self.problem.negation(witnessed)
        self.problem.require(witnessed)
        return conclusion

    def bulk(self) -> list[Symbolic]:
        """What a small class has few of: infinite regions, and then points in finite ones."""
        problem = self.problem
        infinite = problem.sum(problem.choose(flag, 1, 0) for flag in self.infinite)
        return [infinite, problem.sum(self.sizes)]

    def read(self, model: Sat) -> FiniteClass:
        """The class that a model describes."""
        sizes: dict[int, Size] = {
            region: INF if model.truth(self.infinite[region]) else model.integer(self.sizes[region])
            for region in sorted(self.regions, key=lambda region: (region.bit_count(), region))
        }
        hypotheses = region_class((names(r), size) for r, size in sizes.items() if size != 0)
        return hypotheses.only(names(self.everyone))


def any_class(name: str, count: int) -> tuple[SymbolicClass, Symbolic]:
    """A new problem about any class of `count` hypotheses and any noise level."""
    problem = Problem(name)
    return SymbolicClass(problem, count), problem.natural("noise")


class SymbolicSample:
    """A finite set of points, given by how many it takes from each region."""

    def __init__(self, hypotheses: SymbolicClass, counts: Mapping[int, Symbolic]) -> None:
        problem = self.problem = hypotheses.problem
        self.hypotheses = hypotheses
        self.counts = {region: problem.lift(count) for region, count in counts.items()}
        self.size = problem.sum(counts.values())
        self._misses = {
            single: problem.sum(count for region, count in counts.items() if not region & single)
            for single in singles(hypotheses.everyone)
        }

    @classmethod
    def free(cls, hypotheses: SymbolicClass, name: str = "sample") -> "SymbolicSample":
        """Any sample of the class."""
        problem = hypotheses.problem
        sample = cls(hypotheses, {r: problem.integer(f"{name}_{r}") for r in hypotheses.regions})
        problem.require(*sample.available())
        return sample

    def available(self) -> list[Symbolic]:
        """The facts which say that each region has as many points as are taken from it."""
        infinite, sizes = self.hypotheses.infinite, self.hypotheses.sizes
        fits = (
            self.problem.any([infinite[r], count <= sizes[r]]) for r, count in self.counts.items()
        )
        return [*(count >= 0 for count in self.counts.values()), *fits]

    def version_space(self, noise: Symbolic) -> dict[int, Symbolic]:
        """For each hypothesis, whether it misses at most `noise` points of the sample."""
        return {single: missed <= noise for single, missed in self._misses.items()}

    def is_witness(
        self, noise: Symbolic, members: Mapping[int, Symbolic] | None = None
    ) -> Symbolic:
        """Definition 3.2: the closure is not ⊥, and holds no infinite region.

        `members` says which hypotheses belong to the class, if not all do.
        """
        problem, consistent = self.problem, self.version_space(noise)
        if members is not None:
            consistent = {h: problem.all([members[h], fits]) for h, fits in consistent.items()}
        excluded = (
            problem.implies(flag, problem.any(fits for h, fits in consistent.items() if not r & h))
            for r, flag in enumerate(self.hypotheses.infinite)
        )
        return problem.all([problem.any(consistent.values()), *excluded])

    def read(self, model: Sat, hypotheses: FiniteClass) -> list[Point]:
        """The sample in a model, as the first points of each region of the model's class."""
        taken = {frozenset(names(r)): model.integer(count) for r, count in self.counts.items()}
        parts = (r.points.first(taken.get(r.inside, 0)) for r in venn_regions(hypotheses))
        return sorted(point for part in parts for point in part)


def line_sample(hypotheses: SymbolicClass, family: int, noise: Symbolic) -> SymbolicSample:
    """The witness for a minimal subfamily: all that it shares, and n points that each member lacks.

    Those n come from the first infinite region that lies in all the other members.
    """
    problem = hypotheses.problem
    counts = {region: hypotheses.sizes[region] for region in hypotheses.within(family)}
    for single in singles(family):
        none_yet = problem.lift(True)
        for region in hypotheses.within(family - single):
            if not region & single:
                infinite = hypotheses.infinite[region]
                counts[region] = problem.choose(problem.all([none_yet, infinite]), noise, 0)
                none_yet = problem.all([none_yet, problem.negation(infinite)])
    return SymbolicSample(hypotheses, counts)
