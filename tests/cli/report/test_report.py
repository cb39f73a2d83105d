import copy
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright

from limitcheck.cli.report.contents import Contents
from limitcheck.cli.report.documents import read_run
from limitcheck.cli.report.page import render
from limitcheck.cli.status import Status
from limitcheck.spec import InputError
from support.commands import run, run_json
from support.damage import damaged
from support.programs import program

FINDING = "noisy/theorem-3.3/generator-as-printed"
HOLDING = "noisy/theorem-3.9/empty-window"
HOSTILE = "</title></text></svg></style><img src=x><script>document.write('<hr>')</script>\"'&lt;"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def documents():
    return {
        "verify": run_json("verify", FINDING, HOLDING, "--jobs", 1),
        "analyze": run_json("analyze", "evens-odds"),
        "play": run_json("play", "evens-odds"),
    }


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a local page offline, and insists that it asks for nothing else."""
    context, requests = browser.new_context(offline=True), []

    def open_page(path):
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: requests.append(message.text))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()]
        return page

    yield open_page
    context.close()


def contents(*documents):
    return Contents([read_run(json.dumps(document), "saved.json") for document in documents])


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def assert_fits_and_links(page):
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    links = page.evaluate("[...document.querySelectorAll('a')].map(a => a.getAttribute('href'))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => '#' + e.id)")
    assert len(ids) == len(set(ids))
    assert set(links) <= set(ids)


def test_a_fresh_report_has_claims_findings_the_graph_and_classes(visit, tmp_path, documents):
    path = tmp_path / "report.html"
    run("report", path, "evens-odds", "--claims", FINDING, "--claims", HOLDING, "--seed", 0)
    page = visit(path)
    assert_fits_and_links(page)
    claims = documents["verify"]["claims"]
    assert texts(page, ".claim .verdict") == [f"{c['verdict']} {c['scope']}" for c in claims]
    (finding,) = texts(page, ".finding")
    for part in (
        "The theorem survives",
        claims[0]["finding"]["repair"],
        claims[0]["explanation"][-1],
    ):
        assert part in finding
    page.locator(".graph a:has(.cross)").click()
    assert page.locator(".finding:target").count() == 1
    assert texts(page, ".formula") == ["NC_n = 2n"]
    assert texts(page, ".chart title") == [f"NC_{n}: {2 * n}" for n in range(6)]
    assert texts(page, ".levels td")[3:6] == ["1", "2", "{1, 0}"]
    assert len(texts(page, ".notion")) == 9
    assert len(texts(page, "#class-1 > .scroll tbody tr")) == len(documents["play"]["rounds"])
    (runs,) = texts(page, "#runs")
    assert "seed 0, thorough false" in runs
    assert f"z3-solver {documents['verify']['versions']['z3-solver']}" in runs
    assert "re-checked" not in page.content()
    assert any(". The findings say" in note for note in texts(page, ".note"))


def test_saved_results_are_labelled_and_their_text_stays_text(visit, tmp_path, documents):
    fixed = {"kind", "verdict", "expected", "outcome", "upper"}

    def poisoned(data):
        if isinstance(data, dict):
            return {key: value if key in fixed else poisoned(value) for key, value in data.items()}
        if isinstance(data, list):
            return list(map(poisoned, data))
        return data + HOSTILE if isinstance(data, str) else data

    files = [tmp_path / f"{kind}.json" for kind in documents]
    for file, document in zip(files, documents.values(), strict=True):
        file.write_text(json.dumps(poisoned(document), indent=1), encoding="utf-8-sig")
    run("report", tmp_path / "report.html", "--title", HOSTILE, "--from", *files)
    page = visit(tmp_path / "report.html")
    assert_fits_and_links(page)
    assert page.locator("img, script, hr").count() == 0
    assert page.title() == HOSTILE
    assert HOSTILE in texts(page, ".graph a:has(.cross) title")[0]
    assert "play.json were saved earlier and are not re-checked" in texts(page, ".notice")[0]
    assert page.locator("[id^=class-]").count() == 1


def test_a_surviving_control_or_an_unknown_is_never_shown_as_a_pass(documents):
    document = copy.deepcopy(documents["verify"])
    refuted, holding = document["claims"]
    assert contents(document).status is Status.OK
    refuted.update(verdict="unknown", counterexample=None, scope="time ran out")
    page = render(contents(document), "")
    assert contents(document).status is Status.UNKNOWN
    assert "Left unknown" in page
    assert refuted["finding"]["repair"] not in page
    holding["controls"][0].update(verdict="tested", counterexample=None)
    page = render(contents(document), "")
    assert contents(document).status is Status.FAILED
    assert "Not as expected" in page
    assert ">survived<" in page


@pytest.mark.parametrize(
    ("kind", "damage", "message"),
    [
        ("verify", lambda d: d.update(format=2), "this is format 2"),
        ("verify", lambda d: d.update(kind="witnesses"), "prints with --json"),
        ("verify", lambda d: d["claims"][1].update(scope=" "), "claims[2].scope"),
        ("verify", lambda d: d["claims"][1].update(verdict="true"), "claims[2].verdict"),
        ("verify", lambda d: d["claims"][0].update(counterexample=None), "comes with a counter"),
        ("verify", lambda d: d["claims"].append(d["claims"][0]), "is given 2 times"),
        ("analyze", lambda d: d["levels"][1].update(upper="inf"), "levels[2]: the value does not"),
    ],
)
def test_damaged_results_are_refused(documents, kind, damage, message):
    document = copy.deepcopy(documents[kind])
    damage(document)
    with pytest.raises(InputError, match=re.escape(message)):
        contents(document)


@given(data=st.data())
def test_any_change_to_saved_results_gives_a_page_or_an_input_error(documents, data):
    document = data.draw(st.sampled_from(list(documents.values())).flatmap(damaged))
    with suppress(InputError):
        assert render(contents(document), "").encode().endswith(b"</html>")


def test_a_timeout_still_writes_the_page_with_what_is_unknown(tmp_path):
    path = tmp_path / "report.html"
    run("report", path, "evens-odds", "--no-claims", "--timeout", 0.001, status=3)
    assert "unknown (at least 0)" in path.read_text(encoding="utf-8")


def test_a_class_file_is_never_taken_for_the_page(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("kept")
    assert ".html" in run("report", path, status=2).stderr
    assert path.read_text() == "kept"
