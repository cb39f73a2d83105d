"""Files, JSON, TOML, and the integers, sizes, points and fractions that they hold."""

import json
import math
import os
from fractions import Fraction

import pytest

from limitcheck.spec import INF
from limitcheck.spec.formats import Case, StoredClass, StoredFraction, StoredPoint, load_class
from limitcheck.spec.formats.codecs import read_point
from limitcheck.spec.formats.descriptions import describe_class
from limitcheck.spec.formats.documents import (
    Document,
    Natural,
    StoredSize,
    parse_json,
    parse_toml,
    portable,
    read_integer,
    read_text,
    validate,
)
from limitcheck.spec.formats.files import write_file
from support.errors import refusal

LINE, GRID = load_class("evens-odds"), load_class("columns")


class Box(Document):
    size: StoredSize


class Shelf(Document):
    boxes: list[Box] = []
    height: Natural = 0


class Weighted(Case):
    hypotheses: StoredClass
    point: StoredPoint
    weight: StoredFraction


def test_text_is_read_without_its_byte_order_mark_and_carriage_returns(tmp_path):
    (tmp_path / "f").write_bytes("\ufeff∞\r\n".encode())
    assert read_text(tmp_path / "f", limit=2) == "∞\n"


def test_a_file_that_cannot_be_read_is_explained(tmp_path):
    path = tmp_path / "f"
    assert refusal(read_text, path) == "cannot be read: No such file or directory"
    path.write_text("x", encoding="utf-16")
    assert refusal(read_text, path) == "this is not UTF-8 text; save the file as UTF-8"
    path.write_text("x" * (2**20 + 1))
    assert refusal(read_text, path, 2**20) == "the file is over the limit of 1 MiB"


@pytest.mark.parametrize(
    ("parse", "text", "ending"),
    [
        (parse_json, '{"a": 1, "a": 2}', "the key 'a' is given twice"),
        (parse_json, "{", "line 1 column 2 (char 1)"),
        (parse_toml, "a = “x”", 'column 5); use straight quotes ("), not curly ones'),
        (parse_toml, "a = x", "column 5); formulas and names go in quotes"),
        (parse_toml, "X b", "(at line 1, column 3)"),
    ],
)
def test_bad_syntax_is_explained(parse, text, ending):
    assert refusal(parse, text).endswith(ending)


def test_deep_nesting_is_no_crash():
    assert refusal(parse_json, "[" * 10**5) == "the JSON is nested too deeply"
    assert refusal(parse_toml, "a = " + "[" * 10**5) == "the TOML is nested too deeply"


def test_integers_that_a_double_would_round_are_saved_as_strings():
    data = {"a": (2**53 - 1, 2**53, -(2**53)), "b": [INF, "x", None]}
    assert portable(data) == {
        "a": [9007199254740991, "9007199254740992", "-9007199254740992"],
        "b": ["inf", "x", None],
    }


def test_an_integer_is_a_number_or_its_digits():
    assert [read_integer(raw) for raw in (7, "7", " -70 ")] == [7, 7, -70]
    for raw in (True, 1.0, "1e3", "x" * 28):
        assert refusal(read_integer, raw) == f"expected an integer, not {raw!r}"
    assert refusal(read_integer, "x" * 999).endswith(f"not '{'x' * 12}...{'x' * 13}'")


@pytest.mark.parametrize("raw", [INF, math.inf, "inf", " Infinity ", "INFINITE", "∞"])
def test_the_spellings_of_infinity(raw):
    assert validate(Box, {"size": raw}).size is INF


def test_keys_may_be_in_any_letter_case():
    assert validate(Shelf, {" Boxes ": [{"SIZE": " 12"}, {"size": 0}]}) == Shelf(
        boxes=[Box(size=12), Box(size=0)]
    )


NO_SIZE = 'a size is a natural number in plain digits, or "inf", not'


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"boxes": [{"size": 1}, {}]}, "boxes[2].size: this key is missing"),
        ({"boxes": [{"size": -1}]}, f"boxes[1].size: {NO_SIZE} -1"),
        ({"boxes": [{"size": "²"}]}, f"boxes[1].size: {NO_SIZE} '²'"),
        ({"boxes": [3]}, "boxes[1]: expected a table of keys, not 3"),
        ({"height": -1}, "height: input should be greater than or equal to 0"),
        ({"hight": 1}, "unknown key 'hight'; did you mean 'height'?"),
        ({"height": 1, "Height": 2}, "the key 'height' is given twice"),
    ],
)
def test_a_message_gives_the_place_and_then_the_cause(data, message):
    assert refusal(validate, Shelf, data) == message


def test_a_point_has_the_shape_of_its_space():
    assert read_point("12", LINE.universe) == 12
    assert read_point([1, "2"], GRID.universe) == (1, 2)
    assert read_point("ab", load_class("shuffle-ideals").universe) == "ab"
    assert (
        refusal(read_point, [1], LINE.universe) == "[1] is not a point; a point here is an integer"
    )
    for raw in (3, "12", [1], [1, -2], {}):
        assert refusal(read_point, raw, GRID.universe).startswith(f"{raw!r} is not a point")


def test_a_case_survives_json():
    case = Weighted(hypotheses=GRID, point=(0, 2**60), weight=Fraction(-2, 30))
    data = json.loads(json.dumps(case.data()))
    assert (data["point"], data["weight"]) == ([0, str(2**60)], "-1/15")
    again = validate(Weighted, data)
    assert (again.point, again.weight) == (case.point, case.weight)
    assert again.introduction() == describe_class(GRID)


def test_a_fraction_is_exact_or_refused():
    data = {"hypotheses": LINE, "point": 0}
    assert validate(Weighted, {**data, "weight": 3}).weight == 3
    for raw in (0.5, "1/0"):
        message = refusal(validate, Weighted, {**data, "weight": raw})
        assert message == f"weight: expected an integer, not {raw!r}"


def test_a_point_needs_a_class_before_it():
    class Stray(Case):
        point: StoredPoint

    message = refusal(validate, Stray, {"point": 0})
    assert message == "point: a point must follow the class that it belongs to"


def test_writing_replaces_the_file_behind_a_link_and_leaves_no_draft(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    write_file(real, b"\xff")
    assert real.read_bytes() == b"\xff"
    link.symlink_to(real)
    with real.open("rb") as earlier:
        write_file(link, "∞\udc80")
        assert earlier.read() == b"\xff"
    assert real.read_text(encoding="utf-8") == r"∞\udc80"
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(tmp_path / "pipe", "text")
        assert reader.read() == b"text"


def test_a_file_that_cannot_be_written_is_explained(tmp_path):
    path = tmp_path / "missing" / "f"
    assert refusal(write_file, path, "") == f"{path}: cannot be written: No such file or directory"
