"""The drawings show the sets that the spec computes, and users' text stays text."""

from collections import defaultdict
from xml.etree import ElementTree

from limitcheck.checkers.kinds.summaries import class_summaries
from limitcheck.questions.class_analysis import AnalysisDocument
from limitcheck.render.pictures import pictures
from limitcheck.render.pictures.canvas import FAINT
from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import region_class


def drawn(hypotheses):
    *_, summary = class_summaries(hypotheses)
    document = AnalysisDocument.of(summary, [0, 1, 2, 3], "class")
    return {p.name: ElementTree.fromstring(p.svg) for p in pictures(hypotheses, document)}


def dots(svg):
    """Each row of dots from the top, with # for a point of the set."""
    rows = defaultdict(str)
    for dot in sorted(svg.findall(".//{*}circle"), key=lambda dot: float(dot.get("cx"))):
        rows[float(dot.get("cy"))] += "." if dot.get("fill") == FAINT else "#"
    return [rows[y] for y in sorted(rows)]


def words(svg):
    return [text.text for text in svg.findall(".//{*}text")]


def test_a_finite_class_on_a_line():
    found = drawn(load_class("residues"))
    assert [row[:9] for row in dots(found["members"])] == [
        "###.##.##",
        "####.##.#",
        "#####.##.",
        "######...",  # the witness at noise 1
        "###......",  # its closure
    ]
    assert dots(found["regions"]) == ["###.", "##.#", "#.##"]
    assert words(found["regions"])[3:8] == ["points", "3", "∞", "∞", "∞"]
    assert {"Definition D.1: no", "Definition 2.5: yes"} <= set(words(found["notions"]))
    assert len(found["notions"].findall(".//{*}line")) == 10


def test_a_class_in_the_plane():
    cross = parse_class({"point": "a, b", "hypotheses": {"row": "b == 1", "column": "a == 2"}})
    picture = drawn(cross)["members"]
    # The second row of grids holds only the closure, whose one point is (2, 1).
    assert dots(picture)[-3:] == ["........", "..#.....", "........"]
    assert "its size is 1" in picture.get("aria-label")


def test_a_family_has_members_but_no_regions():
    assert set(drawn(load_class("rows-and-columns"))) == {"notions", "members"}


def test_strings_have_regions_but_no_coordinates():
    assert set(drawn(load_class("at-most-once"))) == {"notions", "regions"}


def test_a_large_class_is_cut_short_and_names_stay_text():
    names = ["<b>&\x00", *(f"h{i}" for i in range(40))]
    found = drawn(region_class(([name], INF) for name in names))
    assert words(found["regions"])[0] == "<b>&\\x00"
    assert "Only the first 12 of 41" in found["regions"].get("aria-label")
