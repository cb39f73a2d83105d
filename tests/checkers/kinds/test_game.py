import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.kinds.finite import solved_games as game
from limitcheck.checkers.kinds.finite.solved_games import game_graph, game_threshold
from limitcheck.spec import INF, InputError
from limitcheck.spec.formats import load_class
from limitcheck.spec.generation import region_class
from limitcheck.strategies import finite_classes, planted_classes

SMALL = finite_classes(max_regions=5) | planted_classes().map(lambda planted: planted.hypotheses)


@given(SMALL, st.integers(0, 2))
def test_the_least_threshold_is_one_more_than_the_dimension(hypotheses, noise):
    assert game_threshold(hypotheses, noise) == analyze(hypotheses, [noise]).levels[noise].value + 1


def test_evens_and_odds():
    hypotheses = load_class("evens-odds")
    assert [game_threshold(hypotheses, noise) for noise in range(4)] == [1, 3, 5, 7]
    graph = game_graph(hypotheses, 1)
    assert set(graph) == {(even, odd) for even in range(3) for odd in range(3)} - {(2, 2)}
    assert {p for p, lost in graph.nodes(data="lost") if lost} == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_shared_point_is_safe_until_it_has_been_shown():
    graph = game_graph(region_class([("f", INF), ("g", INF), ("fg", 2)]), 0)
    assert [p for p, lost in graph.nodes(data="lost") if lost] == [(2, 0, 0)]


def test_a_game_with_too_many_positions_is_refused(monkeypatch):
    monkeypatch.setattr(game, "POSITIONS", 100)
    with pytest.raises(InputError, match="positions of the game"):
        game_threshold(region_class([("f", INF), ("g", INF), ("fg", 10**18)]), 0)
