"""The commands that test a program or recheck a saved file: `conform`, `vectors` and `replay`."""

from collections.abc import Sequence
from typing import Any

from click import Argument

import limitcheck as lc
from limitcheck.cli import options
from limitcheck.cli.asking import question
from limitcheck.cli.options import count, flag, option, output, seconds


@question(
    Argument(["command"], metavar="-- COMMAND", nargs=-1),
    option(
        "--suite", "NAME", "Run this suite.  [default: all that the program offers]", multiple=True
    ),
    option("--case", "GLOB", "Run the cases whose id matches.", multiple=True),
    flag("--list list_cases", "List the cases, and run nothing."),
    count("--draws", "How many cases to generate for each suite.", 0, default=150),
    option("--patience", "FACTOR", "Lengthen the games of limit and noisy-limit.", default=1.0),
    option(
        "--known-failures",
        "FILE",
        "Ids or globs of cases that may fail or be skipped.",
        type=options.PATH,
    ),
    options.JSON,
    options.EXPLAIN,
    options.SAVE,
    output("--junit", "Write a JUnit XML report."),
    output("--transcript", "Write every line sent and received."),
    options.SEED,
    options.TIMEOUT,
    seconds("--startup-timeout", "How long to wait for hello.", 20.0),
    seconds("--reply-timeout", "How long to wait for a later answer.", 10.0),
)
def conform(list_cases: bool, command: Sequence[str] = (), **given: Any) -> "lc.Answer":
    """Test another implementation, in any language, against the papers' guarantees.

    COMMAND starts the program to test.
    """
    from limitcheck.checkers.runner.lifetimes import leaving_no_orphans

    if list_cases:
        return lc.conformance_cases(suite=given.get("suite", ()), case=given.get("case", ()))
    if not command:
        example = "limitcheck conform -- python mine.py"
        raise lc.InputError(f"give the program after --, as in: {example}")
    with leaving_no_orphans():
        return lc.conform(list(command), **given)


@question(Argument(["folder"], metavar="DIR", type=options.FOLDER), options.JSON, options.TIMEOUT)
def vectors(**given: Any) -> "lc.Answer":
    """Write the fixed conformance cases as plain JSON, with JSON Schemas.

    DIR is made if it is missing.
    """
    return lc.vectors(**given)


@question(
    Argument(["path"], metavar="FILE", type=options.PATH),
    Argument(["command"], metavar="[-- COMMAND]", nargs=-1),
    options.CLAIMS,
    options.JSON,
    options.EXPLAIN,
    options.TIMEOUT,
)
def replay(command: Sequence[str] = (), **given: Any) -> "lc.Answer":
    """Re-check a saved witness or counterexample from the definitions, without Z3.

    FILE is one that --save wrote. COMMAND starts a program, which is run on the saved failures.
    """
    return lc.replay(command=list(command) or None, **given)
