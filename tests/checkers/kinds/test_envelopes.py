from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.kinds.envelopes import entry_intercepts, envelope
from limitcheck.spec.kinds.witnesses import Line

LINES = st.lists(st.builds(Line, st.integers(1, 6), st.integers(0, 12)), max_size=8)
LEVELS = range(15)


def values(lines):
    return [max((line.at(n) for line in lines), default=None) for n in LEVELS]


def leaders(lines):
    return [max(((line.at(n), line.slope) for line in lines), default=None) for n in LEVELS]


@given(LINES)
def test_the_envelope_keeps_every_value_and_needs_every_line(lines):
    kept = envelope(lines)
    assert values(kept) == values(lines)
    assert [line.slope for line in kept] == sorted({line.slope for line in kept})
    assert all(values(set(kept) - {line}) != values(kept) for line in kept)
    assert envelope(lines[::-1]) == kept


def test_a_line_that_leads_only_between_two_levels_is_dropped():
    assert envelope([Line(2, 7), Line(3, 5), Line(6, 0)]) == [Line(2, 7), Line(6, 0)]
    assert envelope([Line(2, 5), Line(3, 4), Line(5, 2)]) == [Line(2, 5), Line(5, 2)]
    assert envelope([Line(2, 9), Line(4, 7), Line(9, 0)]) == [Line(2, 9), Line(9, 0)]


def test_lines_may_cross_far_out():
    lines = [Line(2, 10**18), Line(3, 0)]
    assert envelope(lines) == lines


@given(LINES)
def test_a_new_line_leads_somewhere_exactly_from_the_entry_intercept(lines):
    for slope, least in enumerate(entry_intercepts(lines, 7)):
        assert leaders([*lines, Line(slope, least)]) != leaders(lines)
        assert least == 0 or leaders([*lines, Line(slope, least - 1)]) == leaders(lines)
