"""Patterns, distributions and oracle noise, leaning to rare letters and close calls."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import TypeVar

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from limitcheck.spec.errors import InputError
from limitcheck.spec.shuffle.distributions import IID, Distribution, Law, Markov, Product
from limitcheck.spec.shuffle.instances import Instance
from limitcheck.spec.shuffle.patterns import Pattern
from limitcheck.spec.shuffle.queries import POSITIVE, Contains, LetterAt
from limitcheck.strategies import shuffle_tasks
from limitcheck.strategies.shuffle_tasks import Task, nearly_fixed

__all__ = [
    "Task",
    "error_bounds",
    "iid_distributions",
    "iid_tasks",
    "instances",
    "laws",
    "markov_distributions",
    "markov_tasks",
    "noises",
    "patterns",
    "product_distributions",
    "product_tasks",
    "skipping_instances",
]

T = TypeVar("T")

_ALPHABETS = st.sampled_from(["ab", "abc"])
_TINY = st.sampled_from([Fraction(1, 10**digits) for digits in (60, 18, 6)])
_WEIGHTS = st.sampled_from([1, 2, 3, 5, 9, 30, 200, 5000])


@cache  # Hypothesis validates each new strategy, which costs more than a draw
def patterns(
    alphabet: str, *, min_size: int = 1, max_size: int = 4, principal: bool = False
) -> SearchStrategy[Pattern]:
    """Patterns over an alphabet. Most elements are single letters; all are, if `principal`."""
    letters = st.sampled_from(alphabet)
    single = letters.map(frozenset)
    elements = single if principal else st.one_of(single, st.frozensets(letters, min_size=1))
    return st.lists(elements, min_size=min_size, max_size=max_size).map(tuple)


@st.composite
def laws(draw: DrawFn, outcomes: Sequence[T]) -> dict[T, Fraction]:
    """Positive probabilities for the outcomes, from uniform to thousands to one."""
    weights = {outcome: draw(_WEIGHTS) for outcome in outcomes}
    return {outcome: Fraction(w, sum(weights.values())) for outcome, w in weights.items()}


@st.composite
def iid_distributions(draw: DrawFn, *, max_length: int = 6) -> IID:
    """I.i.d. distributions on two or three letters."""
    return IID(draw(laws(draw(_ALPHABETS))), draw(st.integers(1, max_length)))


@st.composite
def markov_distributions(draw: DrawFn, *, max_length: int = 6) -> Markov:
    """Chains on two or three letters, with every transition and every length from 1 possible."""
    alphabet, lengths = draw(_ALPHABETS), range(1, draw(st.integers(1, max_length)) + 1)
    letters = laws(alphabet)
    return Markov(draw(letters), {a: draw(letters) for a in alphabet}, draw(laws(lengths)))


@cache
def _positions(alphabet: str) -> SearchStrategy[Law]:
    fixed = st.builds(nearly_fixed, st.just(alphabet), st.sampled_from(alphabet), _TINY)
    return st.one_of(laws(alphabet), fixed)


@st.composite
def product_distributions(draw: DrawFn, *, max_length: int = 5) -> Product:
    """Product distributions on two or three letters, where a position may be all but fixed."""
    alphabet, length = draw(_ALPHABETS), draw(st.integers(1, max_length))
    return Product([draw(_positions(alphabet)) for _ in range(length)])


@st.composite
def instances(draw: DrawFn, distributions: SearchStrategy[Distribution]) -> Instance:
    """A distribution and a target that fits in its strings, principal under a Markov chain."""
    distribution = draw(distributions)
    size, principal = min(distribution.n, 4), isinstance(distribution, Markov)
    target = draw(patterns(distribution.alphabet, max_size=size, principal=principal))
    return Instance(target, distribution)


@st.composite
def skipping_instances(draw: DrawFn) -> Instance:
    """Product instances of length up to 6, built so that Theorem 4's learner has to skip.

    The target has an element that any letter matches, or starts with the letter that the second
    position almost surely holds, or both. Either way, the next letter says next to nothing.
    """
    alphabet = draw(_ALPHABETS)
    wildcard, certain = draw(st.sampled_from([(True, False), (False, True), (True, True)]))
    target = list(draw(patterns(alphabet, min_size=wildcard + certain, max_size=2)))
    positions: list[Law] = [draw(laws(alphabet)) for _ in range(draw(st.integers(len(target), 3)))]
    if wildcard:
        target.insert(-1, frozenset(alphabet))
        positions.append(draw(laws(alphabet)))
    if certain:
        letter = draw(st.sampled_from(alphabet))
        target.insert(0, frozenset(letter))
        positions[:0] = [draw(laws(alphabet)), nearly_fixed(alphabet, letter, draw(_TINY))]
    return Instance(tuple(target), Product(positions))


def error_bounds(instance: Instance) -> SearchStrategy[Fraction]:
    """Values of ε that no constant hypothesis meets, if there are any.

    They lie on the learners' thresholds, where noise decides a test, or just under the error of
    some prefix of the target, where stopping one element early is a failure.
    """
    distribution, positive = instance.distribution, instance.probability(POSITIVE)
    constant, under = min(positive, 1 - positive), Fraction(99, 100)
    values = [Fraction(1, 10), constant / 2, constant * under]
    for size in range(1, len(instance.target)):
        if reached := instance.probability((Contains(instance.target[:size]),)):
            doubt = 1 - positive / reached
            values += [doubt, 2 * doubt, (reached - positive) * under]
    for letter in distribution.alphabet:
        share = instance.probability((LetterAt(1, letter),))
        values.append(2 * len(distribution.alphabet) * distribution.n * share)
    return st.sampled_from([epsilon for epsilon in values if 0 < epsilon < constant] or values[:1])


def _tasks(build: shuffle_tasks.Builder, max_letters: int, max_length: int) -> SearchStrategy[Task]:
    if not 2 <= max_letters <= len(shuffle_tasks.LETTERS) or max_length < 1:
        raise InputError("max_letters must be from 2 to 8, and max_length at least 1")
    sizes = st.integers(2, max_letters), st.integers(1, max_length)
    return st.builds(build, st.randoms(use_true_random=False), *sizes, st.just(Instance))


def iid_tasks(*, max_letters: int = 5, max_length: int = 8) -> SearchStrategy[Task]:
    """I.i.d. instances with an ε ≤ 1/2, whose letters and labels lie on a learner's thresholds."""
    return _tasks(shuffle_tasks.iid_task, max_letters, max_length)


def markov_tasks(*, max_letters: int = 3, max_length: int = 5) -> SearchStrategy[Task]:
    """Markov instances with an ε ≤ 1/2 at which noise decides one of the learner's tests."""
    return _tasks(shuffle_tasks.markov_task, max_letters, max_length)


def product_tasks(*, max_letters: int = 3, max_length: int = 6) -> SearchStrategy[Task]:
    """Product instances with an ε ≤ 1/2 and a budget, at which a skip just ends or just goes on."""
    return _tasks(shuffle_tasks.product_task, max_letters, max_length)


def noises(*, max_size: int = 12) -> SearchStrategy[tuple[Fraction, ...]]:
    """Entries for `shifting`: multiples of the tolerance, most of them at its very ends."""
    shifts = st.sampled_from([Fraction(k, 2) for k in (0, 2, -2, 2, -2, 2, -2, 1, -1)])
    return st.lists(shifts, min_size=1, max_size=max_size).map(tuple)
