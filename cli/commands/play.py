"""`limitcheck play`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from limitcheck.cli import options

if TYPE_CHECKING:
    from limitcheck.checkers.games.playing import Record


def _compute(
    name: str,
    generator: str,
    noise: int,
    stream: str | None,
    target: str | None,
    rounds: int | None,
) -> tuple[dict[str, Any], "Record"]:
    from limitcheck.checkers.games.playing import PLAYERS, against_adversary, against_stream
    from limitcheck.checkers.samples import parse_points
    from limitcheck.spec.errors import InputError, located, unknown
    from limitcheck.spec.formats import class_data, load_class

    if generator not in PLAYERS:
        raise InputError(unknown("generator", generator, PLAYERS))
    player, hypotheses = PLAYERS[generator], load_class(name)
    if target is None:
        return class_data(hypotheses), against_adversary(hypotheses, player, noise, rounds)
    with located("--target"):
        member = hypotheses.member(target)
    examples = parse_points(stream or "[]", hypotheses, "--stream")
    record = against_stream(hypotheses, player, member, examples, noise, rounds)
    return class_data(hypotheses), record


def play(
    name: options.ClassName,
    noise: options.Noise = 1,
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
            metavar="NAME", help="appendix-e, appendix-f, appendix-g, algorithm-1 or core."
        ),
    ] = "appendix-e",
    rounds: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Go on to this round.  [default: until owed]"),
    ] = None,
    json: options.Json = False,
    save: options.Save = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Play a generator against the forcing adversary or a stream, round by round."""
    from limitcheck.checkers.runner.processes import call
    from limitcheck.cli import outputs
    from limitcheck.cli.progress import Progress
    from limitcheck.cli.views import games as game_reports

    if stream is not None and target is None:
        raise typer.BadParameter("--stream needs --target, the hypothesis that it presents")
    generator = generator.lower()
    with Progress("playing", timeout) as progress:
        arguments = (name, generator, noise, stream, target, rounds)
        data, record = call(progress.deadline, _compute, *arguments)
    if save:
        from limitcheck.checkers.documents.games import saved_game

        outputs.write_json(
            save, outputs.document("game", saved_game(data, record), timeout=timeout)
        )
    if json:
        content = {"class": data, **game_reports.game_json(record, generator)}
        outputs.print_json(outputs.document("play", content, timeout=timeout))
    else:
        game_reports.show_game(record, generator)
    raise typer.Exit(game_reports.status_of(record))
