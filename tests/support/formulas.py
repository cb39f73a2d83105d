"""Formulas as a user types them, with Python itself as the judge of what they mean."""

from hypothesis import strategies as st

from limitcheck.spec.logic.reading import parse_formula
from limitcheck.spec.logic.solving import solutions
from limitcheck.spec.sets.presburger import PresburgerSet

TERMS = st.recursive(
    st.sampled_from(["a", "b", "0", "1", "-2", "5"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from("+-"), inner),
        st.builds("({} {} {})".format, inner, st.sampled_from(["*", "%", "//"]), st.integers(1, 4)),
    ),
    max_leaves=3,
)
FORMULAS = st.recursive(
    st.builds("{} {} {}".format, TERMS, st.sampled_from(["==", "!=", "<", "<=", ">", ">="]), TERMS),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner),
        st.builds("(not {})".format, inner),
    ),
    max_leaves=4,
)


def truth(text, a, b):
    return eval(text, {"a": a, "b": b})


def points_of(text, variables=("a", "b")):
    return PresburgerSet(solutions(parse_formula(text, variables), variables))
