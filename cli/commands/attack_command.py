"""`limitcheck attack`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def _count(purpose: str) -> object:
    return Option(metavar="N", min=1, help=purpose)


def _levels(text: str) -> list[int]:
    spans = [
        re.fullmatch(r"(\d{1,3})(?:(?:-|\.\.)(\d{1,3}))?", s) for s in re.split(r"[,\s]+", text)
    ]
    if not all(spans):
        raise BadParameter("write noise levels as 2, or 0,1,5, or 0-3", param_hint="--levels")
    return [n for span in spans if span for n in range(int(span[1]), int(span[2] or span[1]) + 1)]


def attack(
    name: options.ClassName,
    generator: Annotated[
        list[str],
        Argument(metavar="FILE.py:NAME | -- COMMAND", help="A function or class, or a program."),
    ],
    threshold: Annotated[
        str | None,
        Option(
            metavar="FORMULA",
            help="Outputs are owed from so many distinct examples: a formula in the noise level n, "
            "or a function as FILE.py:NAME.  [default: NC_n + 1]",
        ),
    ] = None,
    levels: Annotated[
        str | None,
        Option("--levels", "--noise", metavar="LIST", help="The noise levels.  [default: 0-3]"),
    ] = None,
    needs_noise: Annotated[bool, Option("--needs-noise", help="Tell it the noise level.")] = False,
    measure: Annotated[bool, Option("--measure", help="Find the thresholds it needs.")] = False,
    svg: Annotated[Path | None, options.output("With --measure, plot the thresholds.")] = None,
    limit: Annotated[bool, Option("--limit", help="Ask only that it is right in the end.")] = False,
    patience: Annotated[float, Option(metavar="FACTOR", help="Lengthen the games of --limit.")] = 1,
    terms: Annotated[
        str | None, Option(metavar="FILE.py:NAME", help="Hold it to your own Terms.")
    ] = None,
    games: Annotated[
        int | None, _count("How many games.  [default: 400, or 60 in the limit]")
    ] = None,
    largest: Annotated[int | None, _count("Show no larger point, and no longer string.")] = None,
    longest: Annotated[int | None, _count("Play no more rounds than this in one game.")] = None,
    json: options.Json = False,
    latex: options.Latex = False,
    explain: options.Explain = False,
    save: options.Save = None,
    seed: options.Seed = 0,
    jobs: Annotated[int, _count("Worker processes, each with a copy of the generator.")] = 1,
    reply_timeout: Annotated[
        float | None,
        Option(
            metavar="SECONDS", callback=options.positive_seconds, help="The wait for an output."
        ),
    ] = 5.0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Look for a game that your own generator loses on a class."""
    from limitcheck.questions.attack_result import attack

    options.one_format(json, latex)
    in_python = len(generator) == 1 and (":" in generator[0] or generator[0].endswith(".py"))
    is_script = in_python and generator[0].startswith(("./", "/")) and ":" not in generator[0]
    result = attack(
        name,
        generator[0] if in_python and not is_script else generator,
        threshold=threshold,
        levels=None if levels is None else _levels(levels.strip()),
        needs_noise=needs_noise,
        measure=measure,
        svg=svg,
        limit=limit,
        terms=terms,
        games=games,
        largest=largest,
        longest=longest,
        patience=patience,
        seed=seed,
        jobs=jobs,
        reply_timeout=reply_timeout,
        timeout=timeout,
    )
    finish(result, json=json, latex=latex, explain=explain, save=save)
