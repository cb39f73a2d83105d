import copy
import json
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright

import limitcheck as lc
from limitcheck.checkers.claims.claim_reports import Finding, Report, Result, Scope, Verdict
from limitcheck.checkers.claims.papers import NumberedResult, Paper
from limitcheck.questions.report_contents import Contents, read_run
from limitcheck.questions.verification import Verification
from limitcheck.render.report.page import render
from limitcheck.spec import InputError, Table
from support.commands import ROOT, run, run_json, run_until
from support.damage import damaged
from support.programs import program

HOSTILE = "</title></text></svg></style><img src=x><script>document.write('<hr>')</script>\"'&lt;"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HOLDS = Result(Verdict.TESTED, Scope("small cases", 40))
FAILS = Result(
    Verdict.REFUTED, Scope("first of some"), (), ("k = 3.", Table(("k",), (("3",),))), {"k": 3}
)


def paper(name):
    """A paper and its reports, with a repaired main theorem and a variant of ours."""

    def holding(key, *rests_on):
        return Report(
            key, "It holds.", Verdict.TESTED, HOLDS, {"wrong": FAILS}, rests_on, states_result=True
        )

    def failing(key, kind):
        finding = Finding("A step.", True, "Mend the step.", (theorem,), kind=kind)
        return Report(
            key, "It fails.", Verdict.REFUTED, FAILS, finding=finding, covered_by=(theorem,)
        )

    lemma, theorem = f"{name}/lemma-1", f"{name}/theorem-2"
    results = (
        NumberedResult("lemma-1", "Sums are small."),
        NumberedResult("theorem-2", "Every class is learnable.", main=True),
    )
    title = f"On the Learning of {name} Under Restricted Distributions (2014), appendix"
    reports = [holding(lemma), holding(theorem, lemma), failing(f"{theorem}/printed", "algorithm")]
    reports.append(failing(f"{theorem}/variant", "ours"))
    return Paper(
        name, title, claims=(), results=results, caveats=[f"We read half of {name}."]
    ), reports


def verification(change=lambda report: report):
    (first, some), (second, more) = paper("p"), paper("q")
    reports = [*map(change, some), *more]
    return json.loads(
        json.dumps(Verification(reports, [first, second], [r.id for r in reports]).data())
    )


@pytest.fixture(scope="module")
def documents():
    played = {kind: run_json(kind, "evens-odds") for kind in ("analyze", "play")}
    return {"verify": verification(), **played}


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a local page offline, and insists that it asks for nothing else."""
    context, requests = browser.new_context(offline=True), []

    def open_page(document=None):
        path = tmp_path / "report.html"
        if document is not None:
            path.write_text(render(contents(document), "A report"), encoding="utf-8")
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: requests.append(message.text))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()]
        assert_fits_and_links(page)
        return page

    yield open_page
    context.close()


def contents(*documents):
    return Contents([read_run(document, "saved.json") for document in documents])


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def assert_fits_and_links(page):
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    links = page.evaluate("[...document.querySelectorAll('a')].map(a => a.getAttribute('href'))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => '#' + e.id)")
    assert len(ids) == len(set(ids))
    assert set(links) <= set(ids)
    unlinked = """[...document.querySelectorAll('main .card, main section')].filter(card =>
        !card.querySelector(':scope > header .back') ||
        card.querySelector(':scope > header a').getAttribute('href') != '#' + card.id).length"""
    assert page.evaluate(unlinked) == 0


@pytest.mark.slow
def test_the_first_screen_gives_each_conclusion_and_findings_carry_the_caveats(visit):
    page = visit(verification())
    assert [text[:21] for text in texts(page, ".main")] == ["No main theorem fails"] * 2
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 640})
        box = page.locator(".main").last.bounding_box()
        assert box["y"] + box["height"] <= 640
    assert page.locator("#paper-1 .graph-list").inner_text() == "Theorem 2 rests on Lemma 1."
    assert texts(page, "#paper-1 .results .badge") == ["stands", "repaired"]
    slip, variant = texts(page, "#paper-1 .finding")
    assert "Theorem 2 survives" in slip and "We read half of p." in slip
    assert "Our own variant" in variant and "survives" not in variant


@pytest.mark.slow
def test_the_keyboard_reaches_a_card_and_comes_back_without_entering_the_graph(visit):
    page = visit(verification())
    focused = "document.activeElement.getAttribute('href')"
    for _ in range(30):
        page.keyboard.press("Tab")
        assert not page.evaluate("document.activeElement.closest('svg')")
    for _ in range(30):
        if page.evaluate(focused) != "#result/p/theorem-2":
            page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert texts(page, ".result:target h4") == ["Theorem 2 repaired"]
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    assert page.evaluate(focused) == "#paper-1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "status", "notice", "conclusion"),
    [
        (
            {"result": Result(Verdict.UNKNOWN, Scope("time ran out"))},
            3,
            "Left unknown",
            "does not show",
        ),
        ({"controls": {"wrong": HOLDS}}, 1, "Not as expected", "does not show"),
        ({"result": FAILS}, 1, "Not as expected", "A main theorem fails as stated: Theorem 2."),
    ],
)
def test_an_unknown_or_unexpected_verdict_is_never_shown_as_a_pass(
    visit, change, status, notice, conclusion
):
    document = verification(lambda r: replace(r, **change) if r.id == "p/theorem-2" else r)
    assert contents(document).success is {1: False, 3: None}[status]
    page = visit(document)
    assert notice in texts(page, "#top")[0]
    assert conclusion in texts(page, ".main")[0]
    assert "survives" not in texts(page, "#paper-1")[0]
    assert "repaired" not in texts(page, "#paper-1 .results .badge")


@pytest.mark.slow
def test_a_fresh_report_stands_alone(visit, tmp_path):
    claims = ["shuffle/theorem-4/algorithm-as-printed", "noisy/theorem-c.3/for-definition-2.4"]
    classes = ["evens-odds", "tails-or-negatives"]
    written = lc.report(tmp_path / "report.html", *classes, claims=claims, jobs=1)
    assert written.success and str(written).endswith("report.html.")
    page = visit()
    first = texts(page, ".conclusion")[1]
    assert "1 is false (Theorem 4)" in first and "unknown" not in first
    page.get_by_text("See the counterexample to Theorem 4.").click()
    shown = page.locator(".finding:target").inner_text()
    assert (
        "bbabba" in shown
        and "without loss of generality" in shown
        and "query" not in shown.split("Caveats")[0]
    )

    evens, trapped = (f"[id='class/{name}']" for name in classes)
    assert texts(page, f"{evens} .formula") == ["NC_n = 2n"]
    assert texts(page, ".chart title") == [f"NC_{n}: {2 * n}" for n in range(6)]
    assert texts(page, f"{evens} .attack .badge") == ["tested", "refuted"]
    assert "no overlapping" in " ".join(texts(page, f"{evens} .decision"))
    assert texts(page, f"{trapped} .game h3") == ["The trap, as a game"]
    assert "nothing to plot" in texts(page, f"{trapped} .no-chart")[0]
    assert "weak_angluin" in texts(page, ".comparison svg")[0]

    (text,), (cited,), (terms,) = (texts(page, part) for part in ("main", "#cited", "#terms"))
    assert (
        {*re.findall(r"noisy/[\w.-]+/lean", text)}
        == {*re.findall(r"noisy/[\w.-]+/lean", cited)}
        != set()
    )
    assert "The class co-singletons" in cited and "Theorem 3.3 of" in cited
    assert all(term in terms.lower() for term in ("trap", "decoy", "host", "bait", "siege"))
    assert not re.search(r" --[a-z]|I_⟨|re-checked", text)
    assert "seed 0, thorough false" in texts(page, "#runs")[0] and "z3-solver" in text

    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(color_scheme="dark")
    lettering = """[...document.querySelectorAll('.picture text')].map(text =>
        [parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
         getComputedStyle(text).fill])"""
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert all(size >= 11 and fill == ink for size, fill in page.evaluate(lettering))


@pytest.mark.slow
def test_saved_attacks_decisions_and_comparisons_are_shown():
    answers = [
        lc.attack("tails", lambda xs: min(xs), levels=0),
        lc.decide("tails", "angluin"),
        lc.compare("angluin", "weak_angluin", jobs=1),
    ]
    arranged = contents(*(json.loads(json.dumps(answer.data())) for answer in answers))
    page = render(arranged, "")
    assert all(f'class="{part}"' in page for part in ("attack", "claim decision", "comparison"))
    assert arranged.success is False


def test_what_the_last_release_printed_still_opens(tmp_path):
    stored = sorted(ROOT.glob("tests/cli/report/printed/*.json"))
    assert len(stored) == 3 and lc.report(tmp_path / "old.html", saved=stored).success
    page = (tmp_path / "old.html").read_text(encoding="utf-8")
    assert "Lemma 7 survives, but only as restated" in page and "A game, round by round" in page


@pytest.mark.slow
def test_saved_results_are_labelled_and_their_text_stays_text(visit, tmp_path, documents):
    fixed = {
        "kind",
        "verdict",
        "expected",
        "outcome",
        "upper",
        "status",
        "fate",
        "clock",
        "adversary",
    }

    def poisoned(data):
        if isinstance(data, dict):
            return {key: value if key in fixed else poisoned(value) for key, value in data.items()}
        if isinstance(data, list):
            return list(map(poisoned, data))
        if isinstance(data, str) and data != "inf":
            return "/".join(
                part + HOSTILE.replace("/", "") * (part not in ("p", "q"))
                for part in data.split("/")
            ) + HOSTILE * (" " in data)
        return data

    files = [tmp_path / f"{kind}.json" for kind in documents]
    for file, document in zip(files, documents.values(), strict=True):
        file.write_text(json.dumps(poisoned(document), indent=1), encoding="utf-8-sig")
    run("report", tmp_path / "report.html", "--title", HOSTILE, "--from", *files)
    page = visit()
    assert page.locator("img, script, hr").count() == 0
    assert page.title() == HOSTILE
    assert HOSTILE in texts(page, ".box title")[0]
    assert "play.json were saved earlier and are not re-checked" in texts(page, ".notice")[0]
    assert page.locator("[id^='class/']").count() == 1


def test_a_file_of_the_first_release_gains_the_caveats_and_says_that_nothing_survives():
    finding = {"fails": "A step.", "theorem_survives": True, "repair": "Mend it.", "credit": ""}
    claim = {"statement": "It holds.", "scope": "some", "cases": None, "assumes": []}
    claim |= {"explanation": [], "rests_on": [], "controls": []}
    repair = claim | {"id": "shuffle/lemma-3", "expected": "tested", "verdict": "tested"}
    variant = claim | {"id": "shuffle/lemma-3/any-position", "expected": "refuted"}
    variant |= {"verdict": "refuted", "counterexample": {}}
    claims = [
        repair | {"counterexample": None, "finding": None},
        variant | {"finding": finding | {"repaired_by": [repair["id"]]}},
    ]
    old = {
        "format": 1,
        "kind": "verify",
        "versions": {},
        "seed": 0,
        "budgets": {},
        "claims": claims,
    }
    page = render(contents(old), "")
    assert "1 refuted claim is our own variant" in page and "only the appendix" in page
    assert "Lemma 3 survives" not in page


def test_a_saved_class_is_described_in_words_beside_its_pictures(documents):
    arranged = contents(documents["analyze"], documents["play"])
    page = render(arranged, "")
    assert "<td>x % 2 == 0</td>" in page and page.count('class="picture"') == 4
    assert arranged.success


@pytest.mark.parametrize(
    ("kind", "damage", "message"),
    [
        ("verify", lambda d: d.update(format=2), "this is format 2"),
        ("verify", lambda d: d.update(kind="witnesses"), "prints with --json"),
        ("verify", lambda d: d["claims"][1].update(scope=" "), "claims[2]: scope"),
        ("verify", lambda d: d["claims"][1].update(verdict="true"), "claims[2]: verdict"),
        ("verify", lambda d: d["claims"][2].update(counterexample=None), "comes with a counter"),
        ("verify", lambda d: d["claims"].append(d["claims"][0]), "is given twice"),
        ("analyze", lambda d: d["levels"][1].update(upper="inf"), "levels[2]: the value does not"),
    ],
)
def test_damaged_results_are_refused(documents, kind, damage, message):
    document = copy.deepcopy(documents[kind])
    damage(document)
    with pytest.raises(InputError, match=re.escape(message)):
        contents(document)


@pytest.mark.slow
@given(data=st.data())
def test_any_change_to_saved_results_gives_a_page_or_an_input_error(documents, data):
    document = data.draw(st.sampled_from(list(documents.values())).flatmap(damaged))
    with suppress(InputError):
        assert render(contents(document), "").encode().endswith(b"</html>")


@pytest.mark.slow
def test_a_timeout_still_writes_the_page_with_what_is_unknown(tmp_path):
    path = tmp_path / "report.html"
    run_until("True", "report", path, "evens-odds", "--no-claims")
    assert "unknown (at least 0)" in path.read_text(encoding="utf-8")


def test_a_class_file_is_never_taken_for_the_page(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("kept")
    assert ".html" in run("report", path, status=2).stderr
    assert path.read_text() == "kept"
