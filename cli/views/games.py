"""A game, for the terminal."""

from typing import Any

from limitcheck.checkers.documents.games import PlayedGame
from limitcheck.checkers.games.playing import Record
from limitcheck.cli.render.terminal import say, show_table
from limitcheck.cli.status import Status
from limitcheck.spec import Outcome
from limitcheck.spec.generation.referee import scoresheet


def status_of(game: PlayedGame) -> Status:
    if game.outcome is Outcome.VIOLATED:
        return Status.FAILED
    return Status.OK if game.outcome is Outcome.HOLDS or game.forced else Status.UNKNOWN


def show_game(game: PlayedGame) -> None:
    for sentence in game.setting:
        say(sentence)
    say()
    show_table(scoresheet(game.rounds), indent=2, styles={"right": "green"})
    say()
    for sentence in game.conclusion:
        say(sentence)


def game_json(record: Record, generator: str) -> dict[str, Any]:
    return PlayedGame.of(record).data()
