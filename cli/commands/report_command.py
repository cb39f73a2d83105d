"""`limitcheck report`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


def _holds_results(path: Path) -> bool:
    """Whether a file is a command's output, which no class file can be taken for."""
    from limitcheck.spec import InputError
    from limitcheck.spec.formats.documents import parse_json, read_text

    try:
        data = parse_json(read_text(path))
    except InputError:
        return False
    return isinstance(data, dict) and "format" in data


def report(
    page: Annotated[
        Path,
        typer.Argument(
            metavar="OUT.html", dir_okay=False, callback=options.writable, help="The page to write."
        ),
    ],
    classes: Annotated[
        list[str] | None,
        typer.Argument(metavar="CLASS", help="Class files or built-in classes to analyze."),
    ] = None,
    claims: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATTERN | PATH",
            help="Claims to check, as for verify; may be repeated.  [default: all]",
        ),
    ] = None,
    no_claims: Annotated[bool, typer.Option("--no-claims", help="Check no claims.")] = False,
    saved: Annotated[
        list[Path] | None,
        typer.Option(
            "--from",
            metavar="FILE.json",
            help="Show what a command printed with --json, without checking it "
            "again; may be repeated. Claims then run only if --claims names them.",
        ),
    ] = None,
    noise: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N", min=0, help="A level to plot; may be repeated.  [default: 0 to 5]"
        ),
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The heading.")] = "limitcheck report",
    lean: options.Lean = False,
    thorough: options.Thorough = False,
    seed: options.Seed = 0,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Write claims, findings and classes as one self-contained HTML page."""
    from limitcheck.questions.written_report import report

    # After `--from *.json`, all files but the first arrive as classes.
    more = [name for name in classes or () if saved and _holds_results(Path(name))]
    answer = report(
        page,
        *(name for name in classes or () if name not in more),
        claims=claims or (),
        no_claims=no_claims,
        saved=[*(saved or ()), *map(Path, more)],
        noise=noise or (),
        title=title,
        lean=lean,
        thorough=thorough,
        seed=seed,
        timeout=timeout,
        jobs=jobs,
        scheduler=scheduler,
    )
    finish(answer)
