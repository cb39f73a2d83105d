"""`limitcheck verify`."""

from typing import Annotated

import typer

from limitcheck.cli import options


def verify(
    selection: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATTERN|FILE.py",
            help="Globs over claim ids, such as 'noisy/lemma-*', or files with your own claims.",
        ),
    ] = None,
    thorough: options.Thorough = False,
    json: options.Json = False,
    save: options.Save = None,
    smt2: options.Smt2 = None,
    seed: options.Seed = 0,
    timeout: options.Timeout = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Check the papers' claims, or your own, with their controls."""
    from limitcheck.checkers.claims.searches import Budget
    from limitcheck.checkers.claims.tasks import plan, verify_all
    from limitcheck.checkers.runner.pools import Pool
    from limitcheck.checkers.runner.processes import call
    from limitcheck.cli import outputs
    from limitcheck.cli.progress import Progress
    from limitcheck.cli.views import claims as claim_reports

    with Progress("finding the claims", timeout) as progress:
        tasks = call(progress.deadline, plan, selection or [], Budget(thorough, seed), smt2)

        def advance(done: int) -> None:
            progress.text = f"{done} of {len(tasks)} claims done"

        advance(0)
        reports = verify_all(tasks, Pool(progress.deadline, jobs, scheduler), advance)

    budgets = {"thorough": thorough, "timeout": timeout}
    if save:
        content = {"counterexamples": claim_reports.saved_counterexamples(reports)}
        outputs.write_json(save, outputs.document("counterexamples", content, seed=seed, **budgets))
    if json:
        content = {"claims": [claim_reports.report_json(report) for report in reports]}
        outputs.print_json(outputs.document("verify", content, seed=seed, **budgets))
    else:
        claim_reports.show_summary(reports)
    raise typer.Exit(claim_reports.status_of(reports))
