"""Finite classes of regular sets of strings."""

from typing import Any

from hypothesis import strategies as st

from limitcheck.spec import InputError
from limitcheck.spec.formats import parse_class
from limitcheck.spec.generation import HypothesisClass


def regular_classes(
    *, alphabet: str = "ab", min_size: int = 1, max_size: int = 4
) -> st.SearchStrategy[HypothesisClass]:
    """Classes of regexes, shuffle ideals and their Boolean combinations.

    Each hypothesis is made infinite by a loop, and many have little else, so that finite
    intersections are common. `class_data` gives the class file of each.
    """
    if not alphabet.isalnum() or len(set(alphabet)) != len(alphabet):
        raise InputError(f"the alphabet must be distinct letters or digits, not {alphabet!r}")
    if not 1 <= min_size <= max_size:
        raise InputError("the sizes must satisfy 1 <= min_size <= max_size")
    word = st.text(alphabet, max_size=2)
    loops = st.builds("{}({})*{}".format, word, st.text(alphabet, min_size=1, max_size=2), word)
    short = st.integers(0, 3).map(".{{0,{}}}".format)
    regexes = st.lists(loops | short | word, min_size=1, max_size=2).map("|".join)
    elements = st.sampled_from([*alphabet, f"[{alphabet[:2]}]"])
    patterns = st.lists(elements, min_size=1, max_size=3).map("".join)
    anything: st.SearchStrategy[dict[str, Any]] = st.recursive(
        st.fixed_dictionaries({"regex": regexes}) | st.fixed_dictionaries({"shuffle": patterns}),
        lambda parts: (
            st.fixed_dictionaries({"not": parts})
            | st.fixed_dictionaries({"all": st.lists(parts, min_size=2, max_size=2)})
        ),
        max_leaves=3,
    )
    infinite = st.one_of(
        st.fixed_dictionaries({"regex": loops}),
        st.builds(lambda loop, rest: {"any": [{"regex": loop}, rest]}, loops, anything),
        st.fixed_dictionaries({"shuffle": patterns}),
    )

    def build(supports: list[Any]) -> HypothesisClass:
        named = {f"h{index}": support for index, support in enumerate(supports)}
        return parse_class({"alphabet": alphabet, "hypotheses": named})

    return st.lists(infinite, min_size=min_size, max_size=max_size).map(build)
