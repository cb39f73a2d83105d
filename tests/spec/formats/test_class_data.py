"""A class from its data, back to data, and into words."""

import pytest

from limitcheck.spec import INF, Table, limits
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.descriptions import describe_class, show_names
from limitcheck.spec.generation import region_class
from support.errors import refusal

ASSUMPTION = "but every support must be infinite (Assumption 2.1)"
F = {"in": ["f"], "size": "inf"}


def starts(hypotheses):
    return [(h.name, h.support.first(8)) for h in hypotheses.members]


def family(**entry):
    return {"families": {"f": {"parameters": "p", "support": "x >= p", **entry}}}


def test_a_file_is_preferred_to_the_built_in_class_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tails").write_text('\n {"hypotheses": {"mine": "x > 5"}}')
    (tmp_path / "residues").mkdir()
    assert load_class("tails").member("mine").support.first(1) == [6]
    assert load_class("residues").cardinality() == load_class("RESIDUES").cardinality() == 3


def test_a_name_that_leads_to_no_class_is_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.JSON").write_text("[1]")
    assert refusal(load_class, "tail") == (
        "unknown file or built-in class 'tail'; did you mean 'tails'?"
    )
    for name in ("tail.toml", "folder/tail"):
        assert refusal(load_class, name) == f"{name}: cannot be read: No such file or directory"
    assert refusal(load_class, "list.JSON") == (
        "list.JSON: a class is a table with the key 'hypotheses', 'families' or 'regions'"
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "the class is empty; give it 'hypotheses', 'families' or 'regions'"),
        ({"region": []}, "unknown key 'region'; did you mean 'regions'?"),
        ({"alphabets": []}, "unknown key 'alphabets'; did you mean 'alphabet'?"),
        ({"regions": [F], "members": ["g"]}, "members: unknown hypothesis 'g'; choose from f"),
        (
            {**family(), "members": ["f"]},
            "members: only a class without families can list its members",
        ),
        (
            {"regions": [F, {"in": [], "size": 1}, F]},
            "regions[3]: regions[1] lies in the same hypotheses; give each region once",
        ),
        (
            {"regions": [{"in": "f", "size": 1}]},
            'regions[1].in: list the hypotheses in brackets, as in ["f", "g"]',
        ),
        (
            {"regions": [{"in": [" "], "size": 1}]},
            "regions[1].in[1]: ' ' cannot be a name: it is blank or has control characters",
        ),
        (
            {"regions": [{"in": ["a\nb"], "size": 1}]},
            r"regions[1].in[1]: 'a\nb' cannot be a name: it is blank or has control characters",
        ),
        ({"hypotheses": {"f": True, "f ": True}}, "hypotheses: the name 'f' is given twice"),
        ({"hypotheses": {"f": ""}}, "hypotheses.f: the formula is empty"),
        (
            {"hypotheses": {"f": "x < 2"}},
            f"hypothesis 'f' has the finite support {{0, 1}}, {ASSUMPTION}",
        ),
        ({"point": ""}, 'point: name at least one coordinate, as in "x" or "a, b"'),
        ({"domain": ""}, "domain: the formula is empty"),
        ({"domain": "x == 1"}, f"domain: it holds just the points {{1}}, {ASSUMPTION}"),
        (family(parameters="x"), "families.f.parameters: 'x' is already a coordinate of the point"),
        (family(where=""), "families.f.where: the formula is empty"),
        (family(support=""), "families.f.support: the formula is empty"),
        (family(optional=""), "families.f.optional: the formula is empty"),
        (family(where=False), "families.f.where: this never holds, so the family has no member"),
        (
            family(support="x < 1 or p != 2", optional="x == 5"),
            f"families.f: f(p=2) has the finite support {{0}}, {ASSUMPTION}",
        ),
        (
            {**family(), "hypotheses": {"f": True}},
            "'f' names both a hypothesis and a family; rename one",
        ),
        (
            {**family(), "hypotheses": {"few": True, "f(1)": True}},
            "'f(1)' reads as a member of 'f'; rename one",
        ),
        (
            {"families": {"f": {"support": True}, "f with g": {"support": True}}},
            "'f with g' reads as a member of 'f'; rename one",
        ),
    ],
)
def test_a_bad_class_is_refused_with_the_place_and_the_cause(data, message):
    assert refusal(parse_class, data).partition(". To study")[0] == message


def test_every_form_is_held_to_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "HYPOTHESES", 1)
    monkeypatch.setattr(limits, "REGIONS", 1)
    assert parse_class({"Regions": [F]}).cardinality() == 1
    assert refusal(parse_class, {"regions": [F, F]}) == "2 regions is over the limit of 1"
    for data in ({"regions": [{**F, "in": ["f", "g"]}]}, {**family(), "hypotheses": {"g": True}}):
        assert refusal(parse_class, data) == "2 hypotheses is over the limit of 1"


def test_the_data_of_a_class_is_what_was_given_in_its_plainest_spelling():
    hypotheses = parse_class({"REGIONS": [{"In": [" f", "g"], "size": "∞"}]})
    plain = {"regions": [{"in": ["f", "g"], "size": "inf"}]}
    assert class_data(hypotheses) == plain
    assert class_data(hypotheses.only("gg")) == {**plain, "members": ["g"]}


def test_regions_built_in_python_are_written_as_they_stand():
    assert class_data(region_class([("f", INF), ("fg", 2), ("g", INF)])) == {
        "regions": [F, {"in": ["f", "g"], "size": 2}, {"in": ["g"], "size": "inf"}]
    }


@pytest.mark.parametrize(
    "hypotheses",
    [
        region_class([("f", INF), ("g", INF)]).only("gf"),
        region_class([("f", INF), ("f", INF), ("f", 2), ("g", INF)]),
        region_class([("f", 1), ("f", INF), ("g", INF), ("g", 2), ("g", 1)]),
        region_class([(["other1"], INF), (["other1"], 1), (["other2"], INF)]),
        region_class([("fg", 2), ("f", INF), ("g", INF), ("h", INF)]).only("f"),
    ],
)
def test_order_and_points_survive_even_if_two_regions_lie_in_the_same_hypotheses(hypotheses):
    assert starts(parse_class(class_data(hypotheses))) == starts(hypotheses)


@pytest.mark.parametrize("name", ["tails", "evens-odds"])
def test_a_derived_class_of_formulas_has_no_data(name):
    assert refusal(class_data, load_class(name).consistent([0], 0)) == (
        "this class was made in Python, and no class file describes it"
    )


def test_regions_are_described_with_their_points():
    assert describe_class(region_class([("fg", INF), ("f", 0), ("", 2), ("g", 1)])) == (
        "The class is {f, g}, on the natural numbers, with these Venn regions:",
        Table(
            ("in exactly", "size", "points"),
            (("f, g", "∞", "{x : x >= 3}"), ("none", "2", "{0, 1}"), ("g", "1", "{2}")),
        ),
    )


def test_formulas_are_described_with_their_default_ranges_spelt_out():
    families = {
        "f": {"parameters": "p q", "support": "a == p + q", "optional": "b == 0"},
        "g": {"parameters": "p", "where": " TRUE", "support": "a >= p"},
        "h": {"support": "a == b"},
    }
    data = {"point": ["a", "b"], "hypotheses": {"e": "a == 0"}, "families": families}
    assert describe_class(parse_class(data)) == (
        "Points are the tuples of integers (a, b) with a >= 0 and b >= 0. The class is:",
        Table(
            ("hypothesis", "support", "with any subset of", "for"),
            (
                ("e", "a == 0", "", ""),
                ("f(p, q)", "a == p + q", "b == 0", "p >= 0 and q >= 0"),
                ("g(p)", "a >= p", "", "every integer p"),
                ("h", "a == b", "", ""),
            ),
        ),
    )


def test_a_description_omits_empty_columns_and_hypotheses_that_are_not_members():
    data = {"domain": True, "hypotheses": {"f": "x > 0", "g": "x < 0"}, "members": ["g"]}
    assert describe_class(parse_class(data)) == (
        "Points are the integers x. The class is:",
        Table(("hypothesis", "support"), (("g", "x < 0"),)),
    )


@pytest.mark.parametrize(
    ("regions", "rows", "last"),
    [(24, 24, ("f", "1", "{22}")), (30, 25, ("… and 6 more", "", ""))],
)
def test_a_table_is_cut_after_24_rows(regions, rows, last):
    _, table = describe_class(region_class([("f", INF), *[("f", 1)] * (regions - 1)]))
    assert (len(table.rows), table.rows[-1]) == (rows, last)


def test_a_list_is_cut_after_12_names():
    twelve = "a, b, c, d, e, f, g, h, i, j, k, l"
    assert show_names(list("abcdefghijkl")) == twelve
    assert show_names(list("abcdefghijklm")) == f"{twelve}, … (13 in all)"
