"""`limitcheck play`."""

from typing import Annotated, Any

import typer

from limitcheck.cli import options


def play(
    name: options.ClassName,
    noise: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=0, help="The noise level.  [default: 1, or what a trap needs]"
        ),
    ] = None,
    stream: Annotated[
        str | None,
        typer.Option(metavar="JSON", help="Your own examples, in place of the adversary's."),
    ] = None,
    target: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The stream's hypothesis, such as 'column(p=3)'."),
    ] = None,
    generator: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="appendix-e, appendix-f, appendix-g, algorithm-1, core or membership.",
        ),
    ] = "appendix-e",
    rounds: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Go on to this round.  [default: until owed]"),
    ] = None,
    mistakes: Annotated[
        int | None,
        typer.Option(
            metavar="K", min=1, help="On a class with a trap, force this many.  [default: 3]"
        ),
    ] = None,
    json: options.Json = False,
    save: options.Save = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Play a generator against an adversary or a stream, round by round."""
    from limitcheck import outputs
    from limitcheck.checkers.attack.playing import against_adversary, against_stream
    from limitcheck.checkers.runner.processes import call
    from limitcheck.questions.played_game import PlayedGame, SavedGame
    from limitcheck.render.game_view import show_game, status_of
    from limitcheck.render.progress import Progress
    from limitcheck.spec.errors import located
    from limitcheck.spec.formats import load_class
    from limitcheck.typed_points import parse_points

    if stream is not None and target is None:
        raise typer.BadParameter("--stream needs --target, the hypothesis that it presents")
    if mistakes is not None and target is not None:
        raise typer.BadParameter("--mistakes is for the adversary, which picks its own target")

    def played() -> tuple[PlayedGame, dict[str, Any] | None]:
        hypotheses, player = load_class(name), generator.lower()
        if target is None:
            record = against_adversary(hypotheses, player, noise, rounds, mistakes)
        else:
            with located("--target"):
                member = hypotheses.member(target)
            examples = parse_points(stream or "[]", hypotheses, "--stream")
            record = against_stream(hypotheses, player, member, examples, noise, rounds)
        saved = SavedGame.of(hypotheses, record, timeout).data() if save else None
        return PlayedGame.of(record, timeout), saved

    with Progress("playing", timeout) as progress:
        game, saved = call(progress.deadline, played)
    if save:
        outputs.write_json(save, saved)
    if json:
        outputs.print_json(game.data())
    else:
        show_game(game)
    raise typer.Exit(status_of(game))
