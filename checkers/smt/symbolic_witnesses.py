"""The definition of a witness for NC_n, for one concrete finite class and one noise level."""

from collections.abc import Sequence

from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec import INF, Size
from limitcheck.spec.kinds.finite.finite_witnesses import RegionCounts


class SymbolicSample:
    """An unknown sample whose closure is finite and not ⊥, as a count for each Venn region.

    The `consistent` hypotheses miss at most n of its points, and no infinite region lies in all of
    them. Any others that miss so few can only make the closure smaller.
    """

    def __init__(
        self, names: Sequence[str], regions: Sequence[tuple[frozenset[str], Size]], noise: int
    ) -> None:
        self.problem = problem = Problem(f"witness-at-noise-{noise}")
        self.regions = [tuple(name for name in names if name in inside) for inside, _ in regions]
        self.taken = [problem.natural(f"taken{index}") for index in range(len(regions))]
        self.consistent = {name: problem.boolean(f"ok{i}") for i, name in enumerate(names)}
        self.size = problem.sum(self.taken)
        missed: dict[str, list[Symbolic]] = {name: [] for name in names}
        for taken, (inside, size) in zip(self.taken, regions, strict=True):
            outside = [name for name in names if name not in inside]
            for name in outside:
                missed[name].append(taken)
            if size is INF:
                problem.require(problem.any(self.consistent[name] for name in outside))
            else:
                problem.require(taken <= size)
        for name, consistent in self.consistent.items():
            problem.require(problem.implies(consistent, problem.sum(missed[name]) <= noise))
        # A consistent hypothesis lacks all of an infinite region, so at most n of it are taken.
        self.ceiling = sum(noise if size is INF else size for _, size in regions)

    def same_hypotheses(self, model: Sat) -> list[Symbolic]:
        """Facts that keep the model's choice of consistent hypotheses."""
        return [chosen == model.truth(chosen) for chosen in self.consistent.values()]

    def tie_breaks(self) -> list[Symbolic]:
        """Terms which, made least in turn, leave one sample of a given size."""
        chosen = [self.problem.choose(ok, 1, 0) for ok in reversed(self.consistent.values())]
        return [*chosen, *self.taken]

    def counts(self, model: Sat) -> RegionCounts:
        taken = zip(self.regions, map(model.integer, self.taken), strict=True)
        return RegionCounts(tuple((inside, count) for inside, count in taken if count))
