from fractions import Fraction
from math import comb

from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.spec.shuffle import IID, Instance, Markov, Product, principal
from limitcheck.spec.shuffle import queries as q
from limitcheck.spec.shuffle.distributions import uniform
from limitcheck.strategies import shuffle

NUMBERS = st.integers(-1, 5)
LETTERS = st.sampled_from("abc")
SETS = st.frozensets(LETTERS)
PATTERNS = shuffle.patterns("abc", min_size=0, max_size=2)
SKIPS = st.builds(lambda h, k: q.Skip(h, h + k), st.integers(0, 2), st.integers(-1, 2))
ROUTES = st.lists(SETS | SKIPS, max_size=3).map(tuple)
FACTS = st.one_of(
    st.just(q.Positive()),
    st.builds(q.Contains, ROUTES, st.none() | NUMBERS),
    st.builds(q.Follows, PATTERNS, LETTERS),
    st.builds(q.Theta, PATTERNS, LETTERS),
    st.builds(q.LetterAt, NUMBERS, LETTERS),
    st.builds(q.Only, SETS),
    st.builds(q.Length, NUMBERS),
)
WITH_EMPTY_STRING = Markov(
    uniform("ab"),
    {"a": {"a": Fraction(0), "b": Fraction(1)}, "b": uniform("ab")},
    {0: Fraction(1, 3), 3: Fraction(2, 3)},
)
DISTRIBUTIONS = st.one_of(
    shuffle.iid_distributions(max_length=4),
    shuffle.markov_distributions(max_length=4),
    shuffle.product_distributions(max_length=4),
    st.just(WITH_EMPTY_STRING),
)


@settings(max_examples=3 * settings.default.max_examples)
@given(shuffle.instances(DISTRIBUTIONS), st.lists(FACTS, max_size=3).map(tuple))
def test_tables_agree_with_the_sum_over_all_strings(instance, event):
    fast = TabulatedInstance(instance.target, instance.distribution)
    for part in (event, event + q.POSITIVE, *((fact,) for fact in event)):
        assert fast.probability(part) == instance.probability(part)


SKEWED = [{"a": Fraction(k, 9), "b": Fraction(8 - k, 9), "c": Fraction(1, 9)} for k in range(1, 8)]
ONLY_A = {"a": Fraction(1), "b": Fraction(0), "c": Fraction(0)}
LONG = st.sampled_from(
    [
        Product([*SKEWED[:3], ONLY_A, SKEWED[5], ONLY_A, ONLY_A]),
        Markov(
            SKEWED[0],
            {"a": ONLY_A, "b": SKEWED[2], "c": ONLY_A},
            {0: Fraction(1, 6), 2: Fraction(1, 3), 4: Fraction(1, 4), 7: Fraction(1, 4)},
        ),
        Markov(SKEWED[0], {"a": ONLY_A, "b": SKEWED[2], "c": ONLY_A}, {7: Fraction(1)}),
    ]
)
"""Too many strings for the masks, though most have probability 0 and cost the spec nothing."""


@settings(max_examples=4 * settings.default.max_examples)
@given(
    LONG,
    shuffle.patterns("abc", max_size=3),
    st.lists(FACTS, max_size=3).map(tuple),
    st.integers(0, 7),
)
def test_sweeps_agree_with_the_sum_over_all_strings(law, target, event, h):
    slow, fast = Instance(target, law), TabulatedInstance(target, law)
    pinned = q.next_letter((q.Skip(0, min(h, 2)), *target[1:]), h, "a")
    for part in (event, event + q.POSITIVE, pinned + q.POSITIVE, pinned[:1] + event):
        assert fast.probability(part) == slow.probability(part)


def test_every_short_route_agrees_with_the_sum_over_all_strings():
    moves = [*principal("ab"), *(q.Skip(h, k) for h in range(3) for k in range(4))]
    slow = Instance(principal("ab"), WITH_EMPTY_STRING)
    fast = TabulatedInstance(slow.target, slow.distribution)
    for route in [(first, second) for first in moves for second in moves]:
        for at in (None, 0, 2, 3):
            event = (q.Contains(route, at),)
            assert fast.probability(event) == slow.probability(event)


def test_the_size_of_the_papers_experiment_is_within_reach():
    instance = TabulatedInstance(principal("badcafe"), IID(uniform("abcdefgh"), 56))
    tail = sum(Fraction(comb(56, k) * 7 ** (56 - k), 8**56) for k in range(7, 57))
    assert instance.probability(q.POSITIVE) == tail


def test_targets_share_a_table_only_while_the_distribution_stays_the_same():
    letters = uniform("ab")
    law = IID(letters, 2)

    def positive(word):
        return TabulatedInstance(principal(word), law).probability(q.POSITIVE)

    assert [positive("a"), positive("ab")] == [Fraction(3, 4), Fraction(1, 4)]
    letters.update(a=Fraction(1, 3), b=Fraction(2, 3))
    assert [positive("a"), positive("ab")] == [Fraction(5, 9), Fraction(2, 9)]
