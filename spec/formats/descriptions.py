"""A class in words and tables, so that an argument about it can be checked by hand."""

from limitcheck.spec.formats.class_files import file_of
from limitcheck.spec.generation.classes import FiniteClass, HypothesisClass
from limitcheck.spec.judgements import Step, Table
from limitcheck.spec.sets.region_sets import RegionSet

_MOST_ROWS = 24


def describe_class(hypotheses: HypothesisClass) -> tuple[Step, ...]:
    """The definition of a class, with every range that it uses spelt out."""
    finite = hypotheses.listed()
    if finite is not None and isinstance(finite.universe, RegionSet):
        return _describe_regions(finite, finite.universe)
    file = file_of(hypotheses)
    steps = (f"The class is {hypotheses!r}.",) if file is None else file.describe()
    return tuple(_table(s.columns, list(s.rows)) if isinstance(s, Table) else s for s in steps)


def _table(columns: tuple[str, ...], rows: list[tuple[str, ...]]) -> Table:
    if len(rows) > _MOST_ROWS:
        rest = (f"… and {len(rows) - _MOST_ROWS:,} more", *[""] * (len(columns) - 1))
        rows = [*rows[:_MOST_ROWS], rest]
    return Table(columns, tuple(rows))


def show_names(names: list[str] | tuple[str, ...]) -> str:
    """A list of hypotheses, cut short if it is long."""
    rest = f", … ({len(names):,} in all)" if len(names) > 12 else ""
    return ", ".join(names[:12]) + rest


def _describe_regions(hypotheses: FiniteClass, universe: RegionSet) -> tuple[Step, ...]:
    rows: list[tuple[str, ...]] = []
    regions = [region for region, size in enumerate(universe.layout.sizes) if size != 0]
    for region in regions[:_MOST_ROWS]:
        points = RegionSet(universe.layout, frozenset([region]))
        point = next(iter(points))
        inside = [h.name for h in hypotheses.members if point in h.support]
        rows.append((show_names(inside) or "none", str(points.size()), str(points)))
    rows += [("", "", "")] * (len(regions) - len(rows))
    names = show_names([h.name for h in hypotheses.members])
    return (
        f"The class is {{{names}}}, on the natural numbers, with these Venn regions:",
        _table(("in exactly", "size", "points"), rows),
    )
