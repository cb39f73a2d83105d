"""`limitcheck play`."""

from typing import Annotated

from typer import Option

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def play(
    name: options.ClassName,
    noise: Annotated[
        int | None,
        Option(metavar="N", min=0, help="The noise level.  [default: 1, or what a trap needs]"),
    ] = None,
    stream: Annotated[
        str | None,
        Option(metavar="JSON", help="Your own examples, in place of the adversary's."),
    ] = None,
    target: Annotated[
        str | None,
        Option(metavar="NAME", help="The stream's hypothesis, such as 'column(p=3)'."),
    ] = None,
    generator: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="appendix-e (the default), appendix-f, appendix-g, algorithm-1, core, membership, "
            "or your own function or class as FILE.py:NAME.",
        ),
    ] = None,
    threshold: Annotated[
        str | None,
        Option(
            metavar="FORMULA",
            help="Outputs are owed from so many distinct examples, as for attack.  "
            "[default: our generator's own, and NC_n + 1 for yours]",
        ),
    ] = None,
    needs_noise: Annotated[bool, Option("--needs-noise", help="Tell yours the noise.")] = False,
    rounds: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Go on to this round.  [default: until owed]"),
    ] = None,
    mistakes: Annotated[
        int | None,
        Option(metavar="K", min=1, help="On a class with a trap, force this many.  [default: 3]"),
    ] = None,
    json: options.Json = False,
    latex: options.Latex = False,
    explain: options.Explain = False,
    save: options.Save = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Play a generator against an adversary or a stream, round by round."""
    from limitcheck.questions.played_game import play

    options.one_format(json, latex)
    game = play(
        name,
        noise=noise,
        generator=generator,
        target=target,
        stream=stream or (),
        rounds=rounds,
        mistakes=mistakes,
        threshold=threshold,
        needs_noise=needs_noise,
        timeout=timeout,
    )
    finish(game, json=json, latex=latex, explain=explain, save=save)
