"""Patterns, distributions and oracle noise, leaning to rare letters and close calls."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from limitcheck.spec.shuffle.distributions import IID, Distribution, Markov, Product
from limitcheck.spec.shuffle.instances import Instance
from limitcheck.spec.shuffle.patterns import Pattern

T = TypeVar("T")

_ALPHABETS = st.sampled_from(["ab", "abc"])
_WEIGHTS = st.sampled_from([1, 2, 3, 5, 9, 30, 200, 5000])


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


@st.composite
def product_distributions(draw: DrawFn, *, max_length: int = 5) -> Product:
    """Product distributions on two or three letters, where a position may be all but fixed."""
    alphabet = draw(_ALPHABETS)

    def nearly_fixed(letter: str, digits: int) -> dict[str, Fraction]:
        rest = Fraction(1, 10**digits)
        return {a: 1 - (len(alphabet) - 1) * rest if a == letter else rest for a in alphabet}

    fixed = st.builds(nearly_fixed, st.sampled_from(alphabet), st.sampled_from([6, 18, 60]))
    length = draw(st.integers(1, max_length))
    return Product([draw(st.one_of(laws(alphabet), fixed)) for _ in range(length)])


@st.composite
def instances(draw: DrawFn, distributions: SearchStrategy[Distribution]) -> Instance:
    """A distribution and a target that fits in its strings, principal under a Markov chain."""
    distribution = draw(distributions)
    size, principal = min(distribution.n, 4), isinstance(distribution, Markov)
    target = draw(patterns(distribution.alphabet, max_size=size, principal=principal))
    return Instance(target, distribution)


def noises(*, max_size: int = 12) -> SearchStrategy[tuple[Fraction, ...]]:
    """Entries for `shifting`: multiples of the tolerance, most of them at its very ends."""
    shifts = st.sampled_from([Fraction(k, 2) for k in (0, 2, -2, 2, -2, 2, -2, 1, -1)])
    return st.lists(shifts, min_size=1, max_size=max_size).map(tuple)
