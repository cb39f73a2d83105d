"""What an analysis says in each format, where its assumptions stand, and what it may write."""

import pickle

import pytest

import limitcheck as lc
from limitcheck.checkers.kinds import Analysis, Decision, dimension_search, notion_facts
from limitcheck.questions.analysis_result import ClassAnalysis
from limitcheck.questions.class_analysis import findings
from limitcheck.spec import INF
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.formats.documents import validate
from limitcheck.spec.generation import NOTIONS, Bounds, FiniteClass, Infinite
from limitcheck.spec.kinds.witnesses import Line, ListedPoints
from support.errors import refusal


def overlap(shared=2):
    """f = {0, 1, 2, 4, …} and g = {0, 1, 3, 5, …}, with NC_n = 2n + 2."""
    rows = [(["f", "g"], shared), (["f"], "inf"), (["g"], "inf")]
    return parse_class({"regions": [{"in": inside, "size": size} for inside, size in rows]})


class Scripted(FiniteClass):
    """The class `overlap`, with an engine and rules that say what they are told to."""

    def __init__(self, *snapshots, facts=()):
        super().__init__(overlap().universe, overlap().members)
        self.snapshots, self.facts = snapshots, facts


dimension_search.register(Scripted)(lambda hypotheses, levels: iter(hypotheses.snapshots))
notion_facts.register(Scripted)(lambda hypotheses, analysis, known: hypotheses.facts)


def test_witnesses_are_listed_up_to_ten_thousand_points():
    result = lc.analyze(overlap(), [0, 2, 4999, 5000])
    zero, two, long, longer = (level.witness for level in result.levels)
    assert (zero, two, len(long), longer) == ((0, 1), (0, 1, 3, 5, 2, 4), 10_000, None)
    assert (result.cardinality, list(result.notions)) == (2, list(NOTIONS))


def test_an_infinite_dimension_has_an_example_and_zero_has_the_empty_witness():
    result = lc.analyze("lemma-3.5", noise=[0, 1])
    assert [(level.witness, len(level.sample or ())) for level in result.levels] == [
        ((), 0),
        (None, 4),
    ]
    assert result.cardinality is Infinite.COUNTABLE


def test_the_z3_engine_keeps_its_queries_and_owns_up_to_them(tmp_path):
    result = lc.analyze(overlap(), noise=1, engine="z3", smt2=tmp_path / "queries")
    assert result.nc(1) == 4 and list(tmp_path.rglob("analyze*.smt2"))
    assert [phrase[:11] for phrase in result.assumes] == ["Z3's answer"]


@pytest.mark.parametrize(
    ("size", "points"),
    [(2, (2, 4)), (3, (2, 3)), (200, tuple(range(200)))],
    ids=["false", "short", "long"],
)
def test_a_witness_that_does_not_replay_gives_no_verdict(size, points):
    wrong = Scripted(Analysis({0: Bounds(), 1: Bounds(size, INF, ListedPoints(points))}, {}))
    message = refusal(list, findings(wrong, [1]), error=InternalError)
    assert message.endswith("does not replay at noise 1")


def test_a_later_snapshot_never_takes_an_answer_back():
    facts = [("uniform", Decision(True, ("Given.",)))]
    news = findings(Scripted(Analysis.unknown(()), Analysis.unknown(()), facts=facts), [0])
    answers = [each["notions"]["uniform"].holds for each in news if "notions" in each]
    assert answers == [None, True, True]


def test_a_simple_answer_is_brief_and_the_proofs_are_one_flag_away(capsys):
    result = lc.analyze("evens-odds")
    assert repr(result) == "<NC_n = 2n; 6 of 9 notions hold>"
    assert str(result).startswith("Result: NC_n = 2n;") and len(str(result).split()) < 150
    result.show(explain=True)
    full = " ".join(capsys.readouterr().out.split())
    assert "misses at most n points" in full and "The notion uniform implies non-uniform" in full


@pytest.mark.parametrize(
    ("name", "phrase", "notion"),
    [
        ("rows-and-columns", "no higher line", "uniform-noise-dependent"),
        ("two-noisy-points", "meets every open siege", "in-the-limit"),
    ],
)
def test_each_assumption_is_listed_and_is_said_once(name, phrase, notion):
    result = lc.analyze(name)
    assert phrase in result.data()["assumes"][0] and "1 assumption" in repr(result)
    assert result.notions[notion].assumes == result.assumes
    assert max(map(len, str(result).splitlines())) <= 100
    for text in (str(result), result.latex()):
        (caveat,) = " ".join(text.split()).split("Assumes")[1:]
        assert phrase in caveat and notion in caveat


def test_only_the_line_that_gives_c_matters_beside_an_infinite_nc_1():
    levels = {0: Bounds(4, 4), 1: Bounds(INF, INF, "endless")}
    analysis = Analysis(levels, {Line(1, 4): "flat", Line(2, 0): "steep"})
    assert analysis.grounds == {"flat": Line(1, 4), "endless": None}
    assert analysis.at(7) == levels[1]


def test_long_witnesses_show_their_noisy_points():
    assert "that for n = 0, with {101, 100}" in str(lc.analyze(overlap(100)))
    assert "7, … 86 more …, 94, 95, 96, 97, 98, 99, 101, 100}" in str(lc.analyze(overlap(100), [1]))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("spine-and-ribs", "at no level"),
        ("two-noisy-points", "up to level 1, and not from 2 on"),
        ("evens-odds", "at every level"),
    ],
)
def test_the_answer_reads_back_from_its_json_and_from_a_pickle(name, answer):
    result = lc.analyze(load_class(name))
    for again in (validate(ClassAnalysis, result.data()), pickle.loads(pickle.dumps(result))):
        assert again.data() == result.data() and again.known_noise.answer == answer
        assert again.settled and again.headline == result.headline


def test_a_class_that_no_file_describes_is_analyzed_too():
    result = lc.analyze(Scripted(Analysis.of_lines({}, (), assumes=(), complete=False)))
    assert (result.formula, result.success) == (None, None)
    result = lc.analyze(load_class("tails").consistent([3], 0))
    assert result.formula == "NC_n = 0" and "members" in result.pictures


def test_the_trap_of_a_union_replays_although_a_family_was_renamed(tmp_path):
    blocks = {"point": "a, b", "families": {"spine": {"block": "c", "blocks": "a == c"}}}
    lc.analyze(parse_class(blocks) | load_class("spine-and-ribs"), [0]).save(tmp_path / "trap.json")
    replayed = lc.replay(tmp_path / "trap.json")
    assert replayed.confirmed and "not generatable in the limit" in str(replayed)


def test_nothing_is_written_over_the_class_file(tmp_path):
    path = tmp_path / "notions.svg"
    path.write_text(text := '[hypotheses]\nevens = "x % 2 == 0"\n')
    result = lc.analyze(path)
    for write in (
        result.save,
        result.certify,
        result.pictures["notions"].save,
        lambda path: lc.analyze(path, lean=path),
        lambda path: lc.analyze(path, svg=path.parent),
    ):
        assert "is an input" in refusal(write, path)
    assert path.read_text() == text
