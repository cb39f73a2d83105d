"""The symbolic class and its samples say what the spec says."""

from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.smt.gateway import Problem, Sat, Unsat
from limitcheck.checkers.smt.symbolic_classes import SymbolicSample, any_class, names
from limitcheck.spec import INF, InputError
from limitcheck.spec.generation import is_witness, region_class
from limitcheck.spec.kinds.finite.brute_dimension import minimal_subfamilies


@given(
    st.lists(st.sampled_from([0, 1, 2, INF, INF]), min_size=8, max_size=8),
    st.lists(st.sampled_from([0, 0, 0, 1, 2]), min_size=8, max_size=8),
    st.integers(0, 2),
)
def test_a_fixed_class_and_sample_read_the_same_both_ways(sizes, wanted, noise):
    symbolic, _ = any_class("fixed", 3)
    problem, sample = symbolic.problem, SymbolicSample.free(symbolic)
    counts = list(map(min, wanted, sizes))
    for region, size in enumerate(sizes):
        problem.require(symbolic.infinite[region] == (size is INF))
        problem.require(size is INF or symbolic.sizes[region] == size)
        problem.require(sample.counts[region] == counts[region])
    cores = [symbolic.core_size(family) for family in symbolic.regions]
    model = problem.solve()
    try:
        is_class = region_class((names(r), size) for r, size in enumerate(sizes)).cardinality() == 3
    except InputError:
        is_class = False
    assert isinstance(model, Sat) == is_class
    if is_class:
        hypotheses = symbolic.read(model)
        points = sample.read(model, hypotheses)
        assert len(points) == sum(counts)
        assert model.truth(sample.is_witness(noise)) == is_witness(hypotheses, points, noise)
        minimal = {tuple(names(v)) for v in symbolic.regions if model.truth(symbolic.minimal(v))}
        assert minimal == {subfamily.members for subfamily in minimal_subfamilies(hypotheses)}
        for family in symbolic.regions:
            size = (
                INF if model.truth(symbolic.infinite_core(family)) else model.integer(cores[family])
            )
            assert size == hypotheses.only(names(family)).core().size()


def test_direct_questions_forget_their_extras_and_keep_their_facts():
    problem = Problem("direct")
    x = problem.natural("x")
    assert isinstance(problem.solve(x < 0, direct=True), Unsat)
    first = problem.solve(x == 3, direct=True)
    branch = problem.branch("above 5")
    branch.require(x > 5)
    problem.require(x < 5)
    assert isinstance(problem.solve(x == 7, direct=True), Unsat)
    assert problem.solve(x > 3, direct=True).integer(x) == 4
    assert branch.solve(x < 7, direct=True).integer(x) == 6
    assert first.integer(x) == 3
