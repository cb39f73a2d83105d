"""The commands that check claims: `verify`, `show` and `report`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from click import Argument

import limitcheck as lc
from limitcheck.cli import options
from limitcheck.cli.asking import question
from limitcheck.cli.options import count, flag, option

_CHECKING = (
    flag("--lean", "Also check the claims that need Lean."),
    flag("--thorough", "Widen the scopes. This takes minutes."),
    options.SEED,
    options.JOBS,
    options.SCHEDULER,
)


@question(
    Argument(["selection"], metavar="[PATTERN|PATH]...", nargs=-1),
    flag("--all", "Print a row for each claim, not for each result."),
    *options.FORMATS,
    options.SMT2,
    *_CHECKING,
    options.OPTIONAL_TIMEOUT,
)
def verify(selection: Sequence[str] = (), **given: Any) -> "lc.Answer":
    """Check the papers' claims, or your own, with their controls.

    A PATTERN is a glob over claim ids, such as 'noisy/lemma-*'. A PATH is a file, folder or package
    with your own claims.
    """
    return lc.verify(*selection, **given)


@question(
    Argument(["name"], metavar="[ID]", required=False),
    options.CLAIMS,
    *options.FORMATS,
    options.SMT2,
    *_CHECKING,
    options.TIMEOUT,
)
def show(**given: Any) -> "lc.Answer":
    """List the claims, or run and explain a result or a claim.

    ID names the result or the claim, and may be a glob.
    """
    return lc.show(**given)


@question(
    Argument(["page"], metavar="OUT.html", type=options.OUTPUT, callback=options.in_a_folder),
    Argument(["classes"], metavar="[CLASS]...", nargs=-1),
    option(
        "--claims",
        "PATTERN|PATH",
        "Claims to check, as for verify; may be repeated.  [default: all]",
        multiple=True,
    ),
    flag("--no-claims", "Check no claims."),
    option(
        "--from saved",
        "FILE.json",
        "Show what a command printed with --json, without checking it again; may be repeated. "
        "Claims then run only if --claims names them.",
        type=options.PATH,
        multiple=True,
    ),
    count("--noise", "A level to plot; may be repeated.  [default: 0 to 5]", 0, multiple=True),
    option("--title", "TEXT", "The heading.", default="limitcheck report"),
    *_CHECKING,
    options.OPTIONAL_TIMEOUT,
)
def report(
    page: Path, classes: Sequence[str] = (), saved: Sequence[Path] = (), **given: Any
) -> "lc.Answer":
    """Write claims, findings and classes as one self-contained HTML page.

    Each CLASS, a class file or the name of a built-in class, is analyzed for the page.
    """
    # After `--from *.json`, all files but the first arrive as classes.
    more = [name for name in classes if saved and _holds_results(Path(name))]
    others = (name for name in classes if name not in more)
    return lc.report(page, *others, saved=[*saved, *map(Path, more)], **given)


def _holds_results(path: Path) -> bool:
    """Whether a file is a command's output, which no class file can be taken for."""
    from limitcheck.spec.formats.documents import parse_json, read_text

    try:
        data = parse_json(read_text(path))
    except lc.InputError:
        return False
    return isinstance(data, dict) and "format" in data
