"""The other commands as functions. Each does its work in a process that can be stopped."""

from collections.abc import Iterable
from typing import Any

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.attack.playing import against_adversary, against_stream
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.played_game import PlayedGame, SavedGame
from limitcheck.render.game_view import game_steps
from limitcheck.spec import InputError
from limitcheck.spec.formats.codecs import read_point
from limitcheck.spec.generation import Point
from limitcheck.wrapped import Wrapped, deadline_of


def _text(given: object, what: str) -> str:
    if not isinstance(given, str):
        raise InputError(f"{what} is a string, not {given!r:.60}")
    return given


def play(
    hypotheses: ClassOrName,
    *,
    noise: int | None = None,
    generator: str = "appendix-e",
    target: str | None = None,
    stream: Iterable[Point] = (),
    rounds: int | None = None,
    mistakes: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Wrapped:
    """A game against the adversary, or on your `stream` of examples of the member `target`.

    The answer has `rounds`, `target`, `forced_rounds` and `outcome`.
    """
    examples = list(stream)
    if (examples and target is None) or (mistakes is not None and target is not None):
        raise InputError("give either a target with its stream, or the mistakes to be forced")

    def played() -> tuple[PlayedGame, dict[str, Any]]:
        chosen = as_class(hypotheses)
        if target is None:
            record = against_adversary(chosen, generator, noise, rounds, mistakes)
        else:
            points = [read_point(point, chosen.universe) for point in examples]
            member = chosen.member(_text(target, "the name of a target"))
            record = against_stream(chosen, generator, member, points, noise, rounds)
        return PlayedGame.of(record, timeout), SavedGame.of(chosen, record, timeout).data()

    game, saved = call(deadline_of(timeout), played)
    return Wrapped(" ".join(game.conclusion), game_steps(game), game, saved=saved)
