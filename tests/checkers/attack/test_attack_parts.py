"""The moves keep the rules, and the judge agrees with a referee for each member."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import limitcheck as lc
from limitcheck.checkers.attack.judge import Judge
from limitcheck.checkers.attack.players import as_player
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.generation import Guarantee, Round, StreamRule, calls, play
from limitcheck.strategies.moves import Moves
from limitcheck.strategies.moves_board import Board, Reach, size

SQUARE = parse_class(
    {
        "families": {
            "L": {
                "parameters": "p, q",
                "where": "0 <= p < 4 and 0 <= q < 4",
                "support": "x % 4 == p or x % 4 == q and x > 5",
            }
        }
    }
)
MEMBERS = list(SQUARE)
POINTS = st.integers(0, 11)


@given(st.lists(st.tuples(POINTS, st.integers(12, 15)), max_size=16), st.integers(0, 3), st.data())
def test_the_judge_finds_a_wronged_target_exactly_when_there_is_one(pairs, noise, data):
    target = data.draw(st.sampled_from(MEMBERS))
    terms, transcript = Guarantee(data.draw(st.integers(1, 5)), noise), []
    for example, output in pairs:
        if target.misses([example, *(move.example for move in transcript)]) <= noise:
            transcript.append(Round(example, output))
    wrong = {c.number for h in MEMBERS for c in calls(transcript, h, terms) if c.owed and c.fault}
    judge = Judge(SQUARE, terms, [target])
    found = {len(mistake.transcript) for mistake in map(judge.take, transcript) if mistake}
    assert found == wrong
    assert judge.complete


def test_each_repeat_of_a_noisy_example_uses_up_noise():
    parity = lc.family("x % 2 == p", parameters="p", where="0 <= p < 2")

    def wronged(examples):
        judge = Judge(parity, Guarantee(3, 2), [parity.member("L(p=0)")])
        return judge.first_mistake(Round(x, 100) for x in examples)

    assert wronged([0, 2, 1]).target.name == "L(p=1)"
    assert wronged([0, 0, 2, 1]) is None


@pytest.mark.parametrize(
    "name",
    [
        "planes",
        "tails-or-negatives",
        "progressions",
        "residues",
        "cofinite",
        "unions-of-columns",
        "shuffle-ideals",
        "all-shuffle-ideals",
    ],
)
def test_moves_keep_to_the_noise_and_the_reach_and_arrive_at_the_length(name):
    hypotheses, reach, sizes = load_class(name), Reach(largest=10**40, longest=900), []
    board = Board(hypotheses)
    for seed in range(8):
        random, noise, scale = Random(seed), seed % 4, [10, 1000, 10**20][seed % 3]
        target = board.member(random, scale)
        moves = Moves(board, target, noise, 9, random, scale=scale, reach=reach, repeats=False)
        examples = moves.examples()
        assert hypotheses.member(target.name).support == target.support
        assert target.misses(examples) <= noise
        assert 9 <= len(examples) == len(set(examples))
        assert all(x in hypotheses.universe for x in examples)
        sizes += map(size, examples)
    assert (30 if "shuffle" in name else 10**15) < max(sizes) <= reach.largest


class OwnOutputs(StreamRule):
    def allows(self, tally):
        return tally.examples[-1] in tally.target.support or tally.examples[-1] in tally.outputs


def test_a_stream_rule_sees_earlier_outputs_and_the_moves_keep_it():
    hypotheses, rule, noisy = load_class("evens-odds"), OwnOutputs(), 0
    evens = hypotheses.member("evens")
    assert rule.allows_all([0, 7], evens, [7, 9])
    assert not rule.allows_all([0, 7], evens, [9, 7])
    for seed in range(20):
        moves = Moves(Board(hypotheses), evens, 1, 6, Random(seed), rule=rule)
        game = play(lambda examples: max(examples) + 1, moves)
        examples = [move.example for move in game]
        assert rule.allows_all(examples, evens, [move.output for move in game])
        noisy += evens.misses(examples)
    assert noisy


def test_the_numbers_in_a_generator_and_its_helpers_are_found():
    def helper(examples, window=77):
        return [x for x in examples[-window:] if x != 4242]

    assert {77, 4242, 10**9} <= set(as_player(lambda xs: max(helper(xs)) + 1e9).numbers)
