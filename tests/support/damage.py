"""Damaging JSON data, to fuzz whatever reads it."""

import copy

from hypothesis import strategies as st

ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 3, 10**400, 0.5, "", "inf", "1/0", "\ud800", [], [[]], [0], {}]
)


@st.composite
def damaged(draw, data, values=ODD_VALUES):
    """A copy of the data with one part, at any depth, replaced."""
    part = whole = copy.deepcopy(data)
    while True:
        key = draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and part[key] and draw(st.integers(0, 7))):
            break
        part = part[key]
    part[key] = draw(values)
    return whole
