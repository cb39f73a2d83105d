"""The drawings show the sets that the spec computes, and users' text stays text."""

from collections import defaultdict
from xml.etree import ElementTree

import pytest

import limitcheck as lc
from limitcheck.render.pictures.canvas import FAINT
from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import region_class


def drawn(hypotheses):
    return {k: ElementTree.fromstring(p.svg) for k, p in lc.analyze(hypotheses).pictures.items()}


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
    # The last grid is the closure, whose one point is (2, 1).
    assert [row[8:] for row in dots(picture)[-3:]] == ["........", "..#.....", "........"]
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


def test_an_empty_closure_shows_a_member_that_misses_the_witness():
    *members, witness, closure = dots(drawn(load_class("tails"))["members"])
    assert "#" not in closure and any(row[witness.index("#")] == "." for row in members)


@pytest.mark.parametrize("name", ["residues", "rows-and-columns", "at-most-once"])
def test_a_picture_fits_a_phone_and_takes_its_colours_from_the_page(name):
    for svg in drawn(load_class(name)).values():
        width = int(svg.get("width"))
        assert width <= 340 and int(svg.get("font-size")) >= 12
        assert all(0 <= float(dot.get("cx")) < width for dot in svg.findall(".//{*}circle"))
        assert svg.get("fill") == "currentColor" and b"white" not in ElementTree.tostring(svg)
