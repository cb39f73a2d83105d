"""A game, as steps for any renderer and for the terminal."""

from limitcheck.cli.status import Status
from limitcheck.questions.played_game import PlayedGame
from limitcheck.render.terminal import say, show_table
from limitcheck.spec import Outcome, Step
from limitcheck.spec.generation.referee import scoresheet


def status_of(game: PlayedGame) -> Status:
    if game.outcome is Outcome.VIOLATED:
        return Status.FAILED
    return Status.OK if game.outcome is Outcome.HOLDS or game.forced else Status.UNKNOWN


def game_steps(game: PlayedGame) -> tuple[Step, ...]:
    """The setting, a table of the rounds, and the conclusion."""
    return (*game.setting, scoresheet(game.rounds), *game.conclusion)


def show_game(game: PlayedGame) -> None:
    for step in game_steps(game):
        if isinstance(step, str):
            say(step)
        else:
            say()
            show_table(step, indent=2, styles={"right": "green"})
            say()
