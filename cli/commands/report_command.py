"""`limitcheck report`."""

from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options


def _page(path: Path) -> Path:
    if path.suffix.lower() not in (".html", ".htm"):  # or a class file could be overwritten
        raise typer.BadParameter("name the page first, with a name that ends in .html")
    options.writable(path)
    return path


def report(
    page: Annotated[
        Path,
        typer.Argument(
            metavar="OUT.html", dir_okay=False, callback=_page, help="The page to write."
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
            help="Show what verify, show, analyze or play printed with --json, without checking "
            "it again; may be repeated. Claims then run only if --claims names them.",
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
) -> None:
    """Write claims, findings and classes as one self-contained HTML page."""
    from limitcheck.checkers.extras import require_extra

    if no_claims and (claims or not (classes or saved)):
        raise typer.BadParameter("--no-claims needs a CLASS or --from, and excludes --claims")
    require_extra("report", "jinja2")

    from limitcheck.checkers.claims.searches import Budget
    from limitcheck.checkers.claims.tasks import Request, plan, verify_all
    from limitcheck.checkers.runner.pools import Pool
    from limitcheck.checkers.runner.processes import call
    from limitcheck.outputs import write_file
    from limitcheck.questions.verification import Verification
    from limitcheck.render.progress import Progress
    from limitcheck.render.report.contents import Contents, claim_ids, refuse_repeats
    from limitcheck.render.report.page import render
    from limitcheck.render.report.report_inputs import Run, class_runs, holds_results, load_run
    from limitcheck.render.terminal import say

    # After `--from *.json`, all files but the first arrive as classes.
    more = [name for name in classes or [] if saved and holds_results(Path(name))]
    names = [name for name in dict.fromkeys(classes or []) if name not in more]
    request = Request(Budget(thorough, seed), lean)
    with Progress("finding the claims", timeout) as progress:
        runs = [load_run(path) for path in dict.fromkeys([*(saved or []), *map(Path, more)])]
        wanted = claims or not (saved or no_claims)
        chosen = call(progress.deadline, plan, claims or [], request) if wanted else None
        refuse_repeats([*claim_ids(runs), *(chosen.entries if chosen else ())])
        for name in names:
            runs += class_runs(name, sorted(set(noise or range(6))), jobs, progress)
        if chosen:
            pool = Pool(progress.deadline, jobs)
            review = verify_all(chosen, pool, progress.update)
            stamp = request.stamp(timeout)
            runs.insert(0, Run(Verification.of(review, chosen.entries, kind="verify", **stamp)))

    contents = Contents(runs)
    write_file(page, render(contents, title))
    ending = {1: " Some results are NOT as expected.", 3: " Some results are unknown."}
    say(f"Wrote {page}.{ending.get(contents.status, '')}")
    raise typer.Exit(contents.status)
