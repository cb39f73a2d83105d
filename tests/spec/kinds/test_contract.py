"""What every kind of class promises, and what a class of no kind, or of an outsider's, gets."""

import json
import re
from dataclasses import asdict, dataclass
from importlib.metadata import EntryPoint
from itertools import combinations, islice
from pathlib import Path

import pytest

from limitcheck.checkers import Claim, Exhaust, Verdict, analyze, nc
from limitcheck.checkers.kinds import Analysis, dimension_search
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.checkers.kinds.deciding import decide_notions
from limitcheck.questions.sample_closure import Closure
from limitcheck.spec import Outcome
from limitcheck.spec.formats import (
    Case,
    ClassFile,
    StoredClass,
    class_data,
    describe_class,
    kinds,
    load_class,
    parse_class,
)
from limitcheck.spec.formats.codecs import read_witness
from limitcheck.spec.formats.documents import validate
from limitcheck.spec.generation import HypothesisClass, Unsettled, closure, is_witness
from limitcheck.spec.kinds import MinimalSubfamily, families_of, stand_in
from support.errors import refusal

TAILS = {"families": {"tail": {"parameters": "p", "support": "x >= p"}}}
BLOCKS = {"support": "x % 2 == 0", "block": "c", "blocks": "4*c <= x < 4*c + 4"}
EXAMPLES = {
    "formulas": [
        "residues",
        "tails-with-core",
        "cofinite",
        "unions-of-columns",
        {"hypotheses": {"odds": "x % 2 == 1"}, "families": {"f": BLOCKS}},
    ],
    "regions": [{"regions": [{"in": [h], "size": "inf"} for h in "fg"]}],
    "strings": ["at-most-once"],
    "union": [
        {"kind": "union", "parts": [TAILS, {"hypotheses": {"tail": "x % 2 == 0"}}]},
        {"kind": "union", "parts": [{"kind": "multiples"}, TAILS]},
    ],
    "intersection": [{"kind": "intersection", "parts": [{"kind": "progressions"}, TAILS]}],
    "multiples": ["multiples", {"kind": "multiples", "remove_finite": True}],
    "progressions": ["progressions", {"kind": "progressions", "add_finite": True}],
    "all-shuffle-ideals": ["all-shuffle-ideals"],
}
EVERY = pytest.mark.parametrize(
    "given",
    [pytest.param(x, id=f"{tag}-{i}") for tag, xs in EXAMPLES.items() for i, x in enumerate(xs)],
)


def built(given):
    return load_class(given) if isinstance(given, str) else parse_class(given)


def test_every_kind_has_an_example():
    assert {*EXAMPLES, "indexed"} == set(kinds.kind_tags())


@EVERY
def test_a_class_is_written_described_and_finds_its_members(given):
    hypotheses = built(given)
    again = parse_class(json.loads(json.dumps(class_data(hypotheses))))
    assert again == hypotheses
    assert hash(again) == hash(hypotheses)
    assert describe_class(hypotheses)
    assert " at 0x" not in repr(hypotheses)
    members = list(islice(hypotheses, 5))
    assert [again.member(h.name) for h in members] == members
    assert not any(h.support.is_finite() for h in members)
    assert not any(f.support == g.support for f, g in combinations(members, 2))
    assert refusal(hypotheses.member, "no such member")


@EVERY
@pytest.mark.parametrize("noise", [0, 1])
def test_a_closure_is_what_the_consistent_members_share(given, noise):
    hypotheses = built(given)
    window = hypotheses.universe.first(9)
    sample = next(iter(hypotheses)).support.first(4)[2:] + window[5:6] * noise
    consistent, common = hypotheses.consistent(sample, noise), closure(hypotheses, sample, noise)
    for h in islice(consistent, 4):
        assert h.misses(set(sample)) <= noise
        assert common.is_subset(h.support)
    for point in window:
        lacking = consistent.lacking(point)
        assert (lacking is None) == (point in common)
        if lacking is not None:
            assert point not in lacking.support
            assert lacking.misses(set(sample)) <= noise
            assert hypotheses.member(lacking.name) == lacking
    saved = json.loads(json.dumps(Closure.of(hypotheses, sample, noise).data()))
    ((_, judgement),) = validate(Closure, saved).replay()
    assert judgement.outcome is Outcome.HOLDS


@pytest.mark.parametrize(
    ("name", "sample", "change", "holds"),
    [
        ("evens-odds", [], {"members": ["odds", "evens"]}, True),
        ("evens-odds", [], {"members": ["odds"]}, False),
        ("evens-odds", [0], {"members": ["odds"]}, False),
        ("tails", [1], {"members": ["tail(p=1)", "tail(p=0)"]}, True),
        ("tails", [1], {"members": ["tail(p=1)", "tail(p=1)"]}, False),
        ("tails", [1], {"members": ["tail(p=1)"], "cardinality": None}, True),
        ("tails", [1], {"members": ["tail(p=1)"], "cardinality": 1}, False),
        ("cofinite", [1], {"members": ["all without {70}"]}, True),
        ("cofinite", [1], {"members": ["all without {1}"]}, False),
        ("cofinite", [1], {"cardinality": "uncountable"}, False),
    ],
)
def test_a_saved_version_space_is_judged_by_what_it_says(name, sample, change, holds):
    saved = json.loads(json.dumps(Closure.of(built(name), sample, 0).data()))
    saved["version_space"] |= change
    ((_, judgement),) = validate(Closure, saved).replay()
    assert judgement.outcome is (Outcome.HOLDS if holds else Outcome.VIOLATED)


def test_after_a_long_sample_one_member_of_an_infinite_version_space_is_named():
    document = Closure.of(built("cofinite"), range(200), 0)
    assert (document.size, document.version_space.members) == (200, ("all",))


@EVERY
@pytest.mark.slow
def test_witnesses_are_saved_and_certified(given):
    hypotheses = built(given)
    for noise, bounds in analyze(hypotheses, [2]).levels.items():
        if bounds.lower != 0:
            witness = read_witness(json.loads(json.dumps(asdict(bounds.witness))), hypotheses)
            assert witness.certify(hypotheses, noise) == bounds.lower
            sample = witness.sample(hypotheses, noise, min(bounds.lower, 5))
            assert is_witness(hypotheses, sample, noise)


class Own(HypothesisClass):
    """A user's class, which happens to have the members of another."""

    def __init__(self, inner):
        self.inner, self.universe = inner, inner.universe

    def consistent(self, sample, noise):
        return Own(self.inner.consistent(sample, noise))

    def core(self):
        return self.inner.core()

    def lacking(self, point):
        return self.inner.lacking(point)

    def member(self, name):
        return self.inner.member(name)

    def cardinality(self):
        return self.inner.cardinality()

    def __iter__(self):
        return iter(self.inner)


class OneClass(Case):
    hypotheses: StoredClass


def test_a_class_of_no_kind_gets_unknown():
    own = Own(load_class("evens-odds"))
    assert (own.listed(), families_of(own), stand_in(own)) == (None, None, None)
    with pytest.raises(Unsettled):
        nc(own, 1)
    assert {d.holds for d in decide_notions(own, analyze(own)).values()} == {None}


@pytest.mark.parametrize(
    ("check", "verdict"),
    [
        (lambda _, case: nc(case.hypotheses, 1) == 2, Verdict.UNKNOWN),
        (lambda _, case: closure(case.hypotheses, [0, 1], 0) is not None, Verdict.REFUTED),
    ],
)
def test_a_class_of_no_kind_can_be_the_case_of_a_claim(check, verdict):
    search = Exhaust(lambda _: [OneClass(hypotheses=Own(load_class("evens-odds")))], "one class")
    claim = Claim("mine/own", "It holds.", subject=None, check=check, case=OneClass, search=search)
    assert claim.verify().result.verdict is verdict


def test_such_a_case_says_why_another_run_cannot_read_it():
    assert "no registered kind" in refusal(validate, OneClass, {"hypotheses": {"python": "Gone()"}})


class Outsider(Own):
    pass


@dataclass(frozen=True)
class Pair(MinimalSubfamily):
    kind: str = "pair"


class OutsiderFile(ClassFile):
    like: str

    def build(self):
        return Outsider(load_class(self.like))

    def certificates(self):
        return *super().certificates(), Pair


@dimension_search.register(Outsider)
def _search(hypotheses, levels):
    witness = Pair(("evens", "odds"))
    yield Analysis.of_lines({witness.line(hypotheses): witness}, levels, assumes=("my word",))


def test_an_entry_point_adds_a_kind(monkeypatch):
    entries = [
        EntryPoint("Mine", f"{__name__}:OutsiderFile", kinds.ENTRY_POINTS),
        EntryPoint("broken", "no_such_package:File", kinds.ENTRY_POINTS),
    ]
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: entries)
    monkeypatch.setattr(kinds, "_installed", kinds._installed.__wrapped__)
    data = {"kind": "mine", "like": "evens-odds"}
    hypotheses = parse_class(data)
    assert (class_data(hypotheses), nc(hypotheses, 3)) == (data, 6)
    witness = Pair(("evens", "odds"))
    assert read_witness(asdict(witness), hypotheses) == witness
    assert "unknown kind of witness" in refusal(read_witness, asdict(witness), load_class("tails"))
    assert "cannot be loaded" in refusal(parse_class, {"kind": "broken"})
    assert refusal(parse_class, {"kind": "multiple"}).endswith("did you mean 'multiples'?")


def test_a_cached_answer_names_the_members_of_its_own_class():
    first = class_cache(4)(lambda hypotheses: hypotheses.members[0].name)
    one, other = (parse_class({"hypotheses": {name: "True"}}) for name in "fg")
    assert one == other
    assert (first(one), first(other)) == ("f", "g")


def test_no_cache_takes_an_equal_class_for_the_same():
    cached = re.compile(
        r"@(?:lru_)?cache\b.*\n\s*def \w+\([^)]*: \"?(Hypothesis|Finite|Family)Class"
    )
    sources = (Path(__file__).parents[3] / "checkers").rglob("*.py")
    assert [path.name for path in sources if cached.search(path.read_text(encoding="utf-8"))] == []
