from itertools import combinations
from xml.etree.ElementTree import fromstring

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.claims.claim_reports import Report, Result, Scope, Verdict
from limitcheck.checkers.claims.papers import NumberedResult
from limitcheck.checkers.claims.standings import Review
from limitcheck.questions.analysis_entries import LevelEntry
from limitcheck.render.report.chart import chart
from limitcheck.render.report.graph import HEIGHT, WIDTH, draw


def claim(name, *rests_on, verdict=Verdict.TESTED):
    return Report(name, "", verdict, Result(verdict, Scope("some")), rests_on=rests_on)


def drawn_from(results):
    review = Review(claim for parts in results.values() for claim in parts)
    return draw(review.papers["p"].results)


def level(noise, lower, upper):
    value = lower if lower == upper else None
    return LevelEntry(noise=noise, value=value, lower=lower, upper=upper, witness=None)


def test_an_implied_arrow_is_left_out_unless_it_starts_at_a_refuted_step():
    step = claim("p/a/step", verdict=Verdict.REFUTED)
    results = {"p/a": [claim("p/a", "p/a/step"), step], "p/b": [claim("p/b", "p/a", "q/absent")]}
    results["p/c"] = [claim("p/c", "p/a", "p/b")]
    results["p/d"] = [claim("p/d", "p/a/step", "p/b")]
    arrows = {(arrow.basis, arrow.result): arrow.broken for arrow in drawn_from(results).arrows}
    intact = [("p/a", "p/b"), ("p/b", "p/c"), ("p/b", "p/d")]
    assert arrows == dict.fromkeys(intact, False) | {("p/a", "p/d"): True}


@given(
    st.lists(st.lists(st.sets(st.integers(0, 7), max_size=2), min_size=1), min_size=1, max_size=8)
)
def test_boxes_never_overlap_and_the_arrows_keep_every_dependency_even_in_cycles(bases):
    results = {
        f"p/{r}": [claim(f"p/{r}/{n}", *(f"p/{b}/0" for b in on)) for n, on in enumerate(parts)]
        for r, parts in enumerate(bases)
    }
    drawing = drawn_from(results)
    for box in drawing.boxes:
        assert 0 <= box.x <= drawing.width - WIDTH
        assert 0 <= box.y <= drawing.height - HEIGHT
    for a, b in combinations(drawing.boxes, 2):
        assert abs(a.x - b.x) > WIDTH or a.y + HEIGHT < b.y or b.y + HEIGHT < a.y
    links = {(f"p/{b}", f"p/{r}") for r, parts in enumerate(bases) for on in parts for b in on}
    links = {(basis, result) for basis, result in links if basis in results and basis != result}
    drawn = nx.DiGraph([(arrow.basis, arrow.result) for arrow in drawing.arrows])
    assert set(drawn.edges) <= links
    assert all(nx.has_path(drawn, *link) for link in links)


def plotted(*levels):
    """The labels beside each dot, and those at which dashes end."""
    svg = fromstring(chart(levels).svg)
    texts = svg.findall(".//{*}text")
    across = {float(t.get("x")): t.text for t in texts if t.get("text-anchor") == "middle"}
    up = {round(float(t.get("y")) - 4, 1): t.text for t in texts if t.get("text-anchor") == "end"}
    dots = [(float(c.get("cx")), float(c.get("cy"))) for c in svg.findall(".//{*}circle")]
    dashes = [path.get("d") for path in svg.findall(".//{*}path[@stroke-dasharray]")]
    return [(across[x], up[y]) for x, y in dots], [up[float(d.split("V")[1])] for d in dashes]


def test_dots_stand_at_their_labels_and_an_unknown_level_spans_its_bounds():
    drawn = plotted(level(2, "inf", "inf"), level(0, 4, 4), level(1, 6, "inf"))
    assert drawn == ([("0", "4"), ("1", "6"), ("2", "∞")], ["∞"])


@pytest.mark.parametrize(
    ("value", "label"), [(0, "0"), (5 * 10**18, "5.0e18"), (10**400, "1.0e400")]
)
def test_values_of_any_size_can_be_plotted(value, label):
    assert plotted(level(0, value, value)) == ([("0", label)], [])


def test_results_are_named_as_in_a_paper():
    assert NumberedResult("lemma-c.2", "").title == "Lemma C.2"
