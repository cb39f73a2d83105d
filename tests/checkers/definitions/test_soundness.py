"""Generated definitions on generated classes, against readings that share no code with ours."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations

import pytest
import z3
from hypothesis import given, settings

from limitcheck.checkers.class_grammar import countable_unions
from limitcheck.checkers.definitions.comparing import truth_of
from limitcheck.checkers.definitions.decided import decided
from limitcheck.checkers.definitions.proving import impossible
from limitcheck.checkers.kinds.families.extents import OutOfSteps, limited
from limitcheck.spec import INF
from limitcheck.spec.definitions.family_positions import FamilyPosition
from limitcheck.spec.definitions.region_positions import RegionPosition
from limitcheck.spec.definitions.statements import denied, quantifiers
from limitcheck.spec.definitions.theorems import theorems
from limitcheck.spec.errors import Unsettled
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.kinds import families_around, families_inside
from limitcheck.spec.kinds.finite.regions import region_class
from limitcheck.strategies.drawn_families import family_classes
from support.definitions import (
    LIBRARY,
    by_brute_force,
    by_z3,
    drawn_definition,
    drawn_regions,
    family_class,
)


@pytest.fixture
def rounds(thorough):
    return lambda count: map(random.Random, range(count * (20 if thorough else 1)))


def test_finite_classes_agree_with_python_running_the_definition(rounds):
    answers = Counter()
    for chooser in rounds(150):
        rows, text = drawn_regions(chooser), drawn_definition(chooser, sets=1)
        holds = decided(region_class(rows), LIBRARY.find(text)).holds
        assert holds == by_brute_force(text, rows), (text, rows)
        answers[holds] += 1
    assert min(answers[True], answers[False]) > answers.total() / 4


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        (
            "any(size(T) == 2 and size(X - L - T) == 1 for L in H for T in finite_subsets(X - L))",
            {3},
        ),
        (
            "any(all(any(U < T and size(T - U) == 2 and size(U) == 2 for U in finite_subsets(T)) "
            "for T in finite_subsets(X - L) if X - L <= T) for L in H)",
            {4},
        ),
    ],
)
def test_a_finite_set_that_must_be_neither_large_nor_small_is_found(text, sizes):
    for size in range(1, 9):
        hypotheses = region_class([("f", INF), ("", size)])
        assert decided(hypotheses, LIBRARY.find(text)).holds == (size in sizes)


SUPPORTS = {
    "x >= p": lambda p, x: x >= p,
    "x != p": lambda p, x: x != p,
    "True": lambda p, x: z3.BoolVal(True),
    "x < 2 or x > p": lambda p, x: z3.Or(x < 2, x > p),
    "x <= p or x > 2 * p": lambda p, x: z3.Or(x <= p, x > 2 * p),
    "x == p or x >= 3": lambda p, x: z3.Or(x == p, x >= 3),
}


@pytest.mark.slow
def test_families_agree_with_z3_on_the_same_sentence(rounds):
    answers = Counter()
    for chooser in rounds(60):
        supports, text = (
            chooser.sample(list(SUPPORTS), chooser.choice([1, 2])),
            drawn_definition(chooser),
        )
        definition = LIBRARY.find(text)
        holds = decided(family_class(*supports), definition).holds
        if all(len(q.trend) < 2 for q in quantifiers(definition.statement) if q.name[0] == "T"):
            assert holds is not None, (text, supports)
            theirs = by_z3(text, [SUPPORTS[support] for support in supports])
            assert theirs in (holds, None), (text, supports)
            answers[theirs] += 1
    assert min(answers[True], answers[False]) > max(5, answers[None])


FINITE_FAMILIES = [
    {"parameters": "p", "where": "0 <= p <= 2", "support": "x > p"},
    {"parameters": "p", "where": "0 <= p <= 1", "support": "x % 2 == p or x < 2"},
    {"support": "x >= 2", "optional": "x < 2"},
    {
        "parameters": "p",
        "where": "1 <= p <= 2",
        "support": "x % 2 == 0",
        "optional": "x == 2*p - 1",
    },
    {"support": "x >= 3", "block": "c", "blocks": "0 <= c <= 1 and c <= x <= c + 1"},
]


def test_what_boxes_and_bounds_are_sure_of_is_true_of_the_listed_members(rounds):
    """This covers finite sets that are not monotone, optional points and blocks."""
    pairs = [*combinations(FINITE_FAMILIES, 1), *combinations(FINITE_FAMILIES[:4], 2)]
    classes = [parse_class({"families": dict(zip("fg", pair, strict=False))}) for pair in pairs]
    classes.append(classes[2].consistent([0, 1], 1))
    listed = [RegionPosition.start(hypotheses.first(20)) for hypotheses in classes]
    sure = Counter()
    for chooser in rounds(150):
        index, text = chooser.randrange(len(classes)), drawn_definition(chooser, sets=1)
        statement = LIBRARY.find(text).statement
        names = frozenset(some.name for some in quantifiers(statement))
        start = FamilyPosition.start(
            families_inside(classes[index]), families_around(classes[index]), names
        )
        exact = replace(listed[index], allowance=iter(range(2_000)))
        for holds, goal in ((True, statement), (False, denied(statement))):
            with suppress(OutOfSteps, Unsettled):  # A few generated sentences take minutes.
                if not limited(500_000, partial(start.where, goal, sure=True)).is_empty():
                    assert not exact.where(goal, sure=True).is_empty(), (text, classes[index])
                    sure[holds] += 1
    assert min(sure[True], sure[False]) > 40


@pytest.mark.slow
def test_z3_never_denies_what_a_class_shows(rounds):
    """No pair is both proved and refuted, since no truth values of one class are contradictory."""
    classes = [*map(parse_class, countable_unions()[::4]), *map(load_class, builtin_classes())]
    contradictions = 0
    for chooser in rounds(25):
        hypotheses = chooser.choice(
            [*classes, *(region_class(drawn_regions(chooser)) for _ in range(9))]
        )
        definitions = [LIBRARY.find(drawn_definition(chooser)) for _ in range(3)]
        definitions += chooser.sample(list(LIBRARY.named.values()), 2)
        truths = {d: decided(hypotheses, d, 0.3).holds for d in definitions}
        known = {definition: holds for definition, holds in truths.items() if holds is not None}
        assert impossible(known) is None, (hypotheses, [d.text for d in known])
        contradictions += bool(impossible({d: not t for d, t in known.items()}, thorough=False))
    assert contradictions > 10, "Z3 does find proofs about such definitions"


@pytest.mark.slow
def test_no_candidate_class_refutes_a_proved_implication_between_named_definitions():
    pairs = permutations(LIBRARY.named.values(), 2)
    proved = [(a, b) for a, b in pairs if impossible({a: True, b: False}, thorough=False)]
    assert len(proved) == 29
    for data in countable_unions()[::6]:
        hypotheses = parse_class(data)
        holds = {d: decided(hypotheses, d, explain=False).holds for d in LIBRARY.named.values()}
        assert not [(a.name, b.name) for a, b in proved if holds[a] and holds[b] is False], data


@pytest.mark.slow
@settings(max_examples=25)
@given(family_classes())
def test_the_theorems_agree_with_the_analysis_of_generated_classes(hypotheses):
    for premise, conclusion, reason in theorems():
        if premise != "finite" and truth_of(premise, hypotheses, 0.3).holds:
            assert truth_of(conclusion, hypotheses, 0.3).holds is not False, reason
