"""The commands that set a generator against an adversary: `attack` and `play`."""

import re
from collections.abc import Sequence
from typing import Any

from click import Argument, BadParameter, Context, Parameter

import limitcheck as lc
from limitcheck.cli import options
from limitcheck.cli.asking import question
from limitcheck.cli.options import count, flag, option, output, seconds


def _levels(context: Context, parameter: Parameter, text: str | None) -> list[int] | None:
    if text is None:
        return None
    parts = re.split(r"[,\s]+", text.strip())
    spans = [re.fullmatch(r"(\d{1,3})(?:(?:-|\.\.)(\d{1,3}))?", part) for part in parts]
    if not all(spans):
        raise BadParameter("write noise levels as 2, or 0,1,5, or 0-3")
    return [n for span in spans if span for n in range(int(span[1]), int(span[2] or span[1]) + 1)]


@question(
    options.CLASS,
    Argument(["generator"], metavar="(FILE.py:NAME | -- COMMAND)", nargs=-1, required=True),
    option(
        "--threshold",
        "FORMULA",
        "Outputs are owed from so many distinct examples: a formula in the noise level n, "
        "or a function as FILE.py:NAME.  [default: NC_n + 1]",
    ),
    option("--levels --noise", "LIST", "The noise levels.  [default: 0-3]", callback=_levels),
    flag("--needs-noise", "Tell it the noise level."),
    flag("--measure", "Find the thresholds it needs."),
    output("--svg", "With --measure, plot the thresholds."),
    flag("--limit", "Ask only that it is right in the end."),
    option("--patience", "FACTOR", "Lengthen the games of --limit.", default=1.0),
    option("--terms", "FILE.py:NAME", "Hold it to your own Terms."),
    count("--games", "How many games.  [default: 400, or 60 in the limit]"),
    count("--largest", "Show no larger point, and no longer string."),
    count("--longest", "Play no more rounds than this in one game."),
    *options.FORMATS,
    options.SEED,
    count("--jobs", "Worker processes, each with a copy of the generator.", default=1),
    seconds("--reply-timeout", "The wait for an output.", 5.0),
    options.TIMEOUT,
)
def attack(generator: Sequence[str], **given: Any) -> "lc.Answer":
    """Look for a game that your own generator loses on a class.

    CLASS is a class file, or the name of a built-in class. The generator is a function or a class
    in a Python file, or else a program, which follows --.
    """
    first = generator[0]
    is_module = first.endswith(".py") and not first.startswith(("./", "/"))
    in_python = len(generator) == 1 and (":" in first or is_module)
    return lc.attack(generator=first if in_python else list(generator), **given)


@question(
    options.CLASS,
    count("--noise", "The noise level.  [default: 1, or what a trap needs]", 0),
    option("--stream", "JSON", "Your own examples, in place of the adversary's."),
    option("--target", "NAME", "The stream's hypothesis, such as 'column(p=3)'."),
    option(
        "--generator",
        "NAME",
        "appendix-e (the default), appendix-f, appendix-g, algorithm-1, core, membership, "
        "or your own function or class as FILE.py:NAME.",
    ),
    option(
        "--threshold",
        "FORMULA",
        "Outputs are owed from so many distinct examples, as for attack.  "
        "[default: our generator's own, and NC_n + 1 for yours]",
    ),
    flag("--needs-noise", "Tell your generator the noise level."),
    count("--rounds", "Go on to this round.  [default: until owed]"),
    count("--mistakes", "On a class with a trap, force this many.  [default: 3]", metavar="K"),
    *options.FORMATS,
    options.TIMEOUT,
)
def play(stream: str = "", **given: Any) -> "lc.Answer":
    """Play a generator against an adversary or a stream, round by round.

    CLASS is a class file, or the name of a built-in class.
    """
    return lc.play(stream=stream or (), **given)
