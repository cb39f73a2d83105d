"""What the document of an analysis says, and where each assumption stands in every format."""

from dataclasses import replace

import pytest

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.decisions import Decision
from limitcheck.checkers.kinds.summaries import class_summaries, nothing_known
from limitcheck.questions.class_analysis import AnalysisDocument
from limitcheck.questions.saved_witnesses import SavedWitnesses
from limitcheck.render.analysis_view import analysis_steps, show_analysis
from limitcheck.render.latex import paragraph
from limitcheck.spec import INF, Outcome
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.formats.documents import validate
from limitcheck.spec.generation import Bounds
from limitcheck.spec.kinds.witnesses import Line

LINES = {Line(1, 4): "Flat.", Line(2, 0): "Steep."}
ENDLESS = Bounds(INF, INF, "Endless.")


def document(levels, notions=()):
    summary = nothing_known([0, 1])
    summary = replace(
        summary, analysis=Analysis(levels, LINES), notions={**summary.notions, **dict(notions)}
    )
    return AnalysisDocument.of(summary, [1], "mine")


def analyzed(hypotheses, levels=(0, 1)):
    *_, summary = class_summaries(hypotheses, levels)
    return AnalysisDocument.of(summary, levels, "mine")


def test_an_assumption_stands_with_the_notion_that_uses_it(capsys):
    trusting = {"in-the-limit": Decision(True, ("Given.",), ("a bound",))}
    shown = document({0: ENDLESS, 1: ENDLESS}, trusting)
    data = shown.data()
    assert (data["explanation"], data["assumes"]) == (["∞: Endless."], ["a bound"])
    assert data["notions"]["in-the-limit"]["assumes"] == ["a bound"]
    show_analysis(shown)
    for text in (capsys.readouterr().out, " ".join(paragraph(analysis_steps(shown)).split())):
        assert "Given. Assumes a bound." in text and text.count("Assumes") == 1


def test_only_the_line_that_gives_c_matters_beside_an_infinite_nc_1():
    shown = document({0: Bounds(4, 4, assumes=("a bound",)), 1: ENDLESS})
    assert shown.explanation == ("n + 4: Flat.", "∞: Endless.", "Assumes a bound.")


def test_long_witnesses_show_their_noisy_points(capsys):
    regions = [(["f", "g"], 100), (["f"], "inf"), (["g"], "inf")]
    hypotheses = parse_class({"regions": [{"in": names, "size": size} for names, size in regions]})
    show_analysis(analyzed(hypotheses))
    assert "that for n = 0, with {101, 100}" in capsys.readouterr().out
    show_analysis(analyzed(hypotheses, [1]))
    assert "7, … 86 more …, 94, 95, 96, 97, 98, 99, 101, 100}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("spine-and-ribs", "at no level"),
        ("two-noisy-points", "up to level 1, and not from 2 on"),
        ("evens-odds", "at every level"),
    ],
)
def test_the_document_reads_back_what_it_writes(name, answer):
    data = analyzed(load_class(name)).data()
    again = validate(AnalysisDocument, data)
    assert again.data() == data and again.known_noise.answer == answer


def test_a_class_that_no_file_describes_is_analyzed_too():
    shown = analyzed(load_class("tails").consistent([3], 0))
    assert (shown.hypotheses, shown.formula) == (None, "NC_n = 0")


def test_the_trap_of_a_union_replays_although_a_family_was_renamed():
    blocks = {"point": "a, b", "families": {"spine": {"block": "c", "blocks": "a == c"}}}
    union = parse_class(blocks) | load_class("spine-and-ribs")
    summary = next(summary for summary in class_summaries(union, [0]) if summary.trap)
    saved = validate(SavedWitnesses, SavedWitnesses.of(summary, []).data())
    ((title, judgement),) = saved.replay()
    assert "Definition A.3" in title and judgement.outcome is Outcome.HOLDS
