"""NC_n of a finite class from the definition alone, one noise level at a time.

Z3 proposes ever larger witnesses, which the spec replays, and then proves that none is larger.
Nothing here knows of minimal subfamilies, so this is a second opinion on the closed form.
"""

from collections.abc import Iterator, Sequence

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic, Unsat
from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.generation import Bounds, FiniteClass, HypothesisClass
from limitcheck.spec.kinds.finite.regions import RegionCounts, venn_regions
from limitcheck.spec.kinds.witnesses import InvalidWitness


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


NONE_LARGER = "Z3's answer that no larger sample has a finite closure (the query is ours)"


def raw_engine(hypotheses: HypothesisClass, levels: Sequence[int], /) -> Iterator[Analysis]:
    """The search by the raw definition. It bounds the given levels, and finds no lines."""
    if (finite := hypotheses.listed()) is None:
        raise InputError("counting points by Venn region needs a finite class")
    levels = sorted({0, 1, *levels})
    if not hypotheses.core().is_finite():
        # Every closure holds the core, so nothing is a witness.
        yield Analysis(dict.fromkeys(levels, Bounds(0, 0)), {})
        return
    names = [h.name for h in finite.members]
    regions = [(region.inside, region.points.size()) for region in venn_regions(finite)]
    known = dict.fromkeys(levels, Bounds())
    for noise in levels:
        for bounds in _tighten(finite, SymbolicSample(names, regions, noise), noise):
            known[noise] = bounds
            yield Analysis(dict(known), {})


def _tighten(hypotheses: FiniteClass, sample: SymbolicSample, noise: int) -> Iterator[Bounds]:
    """Improving bounds at one level. They meet unless Z3 gives up."""

    def replayed(model: Sat, upper: int, *assumes: str) -> Bounds:
        witness = sample.counts(model)
        try:
            return Bounds(witness.certify(hypotheses, noise), upper, witness, assumes)
        except InvalidWitness as reason:
            raise InternalError(f"Z3 proposed {witness}, but {reason}") from None

    problem, best, size = sample.problem, None, 0
    yield Bounds(0, sample.ceiling)
    while isinstance(answer := problem.solve(sample.size > size), Sat):
        best = _fill(sample, answer)
        size = best.integer(sample.size)
        yield replayed(best, sample.ceiling)
    if not isinstance(answer, Unsat):
        return
    if best is None:
        yield Bounds(0, 0, None, (NONE_LARGER,))
        return
    yield replayed(best, size, NONE_LARGER)
    # Models vary from run to run, so the witness that stays is the least of the largest.
    problem.require(sample.size == size)
    yield replayed(problem.minimise(best, sample.tie_breaks())[0], size, NONE_LARGER)


def _fill(sample: SymbolicSample, model: Sat) -> Sat:
    """A large sample with the same consistent hypotheses. Bisection copes with huge regions."""
    same, too_many = sample.same_hypotheses(model), sample.ceiling + 1
    while (size := model.integer(sample.size)) + 1 < too_many:
        wanted = (size + too_many) // 2
        if isinstance(answer := sample.problem.solve(*same, sample.size >= wanted), Sat):
            model = answer
        else:
            too_many = wanted
    return model
