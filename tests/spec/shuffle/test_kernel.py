from hypothesis import given
from hypothesis import strategies as st

from limitcheck.spec.shuffle.subsequence_kernel import kernel, subsequences

strings = st.text("abc", max_size=8)


def test_reference_values():
    assert (kernel("abab", "baba"), kernel("abab", "abab"), kernel("", "ab")) == (9, 12, 1)


@given(strings, strings)
def test_the_recurrence_counts_the_distinct_common_subsequences(x, y):
    assert kernel(x, y) == len(subsequences(x) & subsequences(y))
