"""Classes of eventually periodic sets, whose thresholds and moduli differ between members."""

from collections.abc import Sequence

from hypothesis import strategies as st

from limitcheck.spec import InputError
from limitcheck.spec.generation import FiniteClass
from limitcheck.spec.sets.periodic import PeriodicSet
from limitcheck.spec.sets.region_sets import RegionSet

# Residues modulo coprime numbers always meet, so finite intersections need common factors.
_MODULI = st.sampled_from([(2, 4), (3, 6), (4, 6), (2, 4, 8), (4, 6, 12), (1, 2, 3, 5, 6, 10)])


@st.composite
def periodic_sets(draw: st.DrawFn, moduli: Sequence[int]) -> PeriodicSet:
    """Infinite sets with one of these moduli, which hold most points below a threshold up to 9."""
    threshold, modulus = draw(st.integers(0, 9)), draw(st.sampled_from(moduli))
    below = frozenset(range(threshold)) - draw(st.frozensets(st.integers(0, 8), max_size=4))
    residues = draw(st.lists(st.integers(0, modulus - 1), min_size=1, max_size=modulus // 2 + 1))
    return PeriodicSet(threshold, below, modulus, frozenset(residues))


@st.composite
def periodic_supports(draw: st.DrawFn, *, max_size: int = 5) -> list[PeriodicSet]:
    """Two to `max_size` such sets, and at times one of them once more, written differently."""
    sets = draw(st.lists(periodic_sets(draw(_MODULI)), min_size=2, max_size=max_size))
    if draw(st.integers(0, 3)) == 3:
        twin = draw(st.sampled_from(sets))
        sets.append(twin.rewritten(twin.threshold + draw(st.integers(0, 3)), twin.modulus * 2))
    return sets


def as_periodic(hypotheses: FiniteClass) -> Sequence[PeriodicSet]:
    """The supports of a class in region form, point for point, as eventually periodic sets."""
    if not isinstance(hypotheses.universe, RegionSet):
        raise InputError("only a class in region form can be presented this way")
    layout = hypotheses.universe.layout
    threshold, modulus = layout.starts[-1], len(layout.infinite)
    return [
        PeriodicSet(
            threshold,
            frozenset(x for x in range(threshold) if x in h.support),
            modulus,
            frozenset(x % modulus for x in range(threshold, threshold + modulus) if x in h.support),
        )
        for h in hypotheses.members
    ]
