"""`limitcheck verify`."""

from typing import Annotated

import typer

from limitcheck.cli import options


def verify(
    selection: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATTERN|PATH",
            help="Globs over claim ids, such as 'noisy/lemma-*', or a file, folder or package "
            "with your own claims.",
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Print a row for each claim, not for each result.")
    ] = False,
    lean: options.Lean = False,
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
    from limitcheck import outputs
    from limitcheck.checkers.claims.searches import Budget
    from limitcheck.checkers.claims.tasks import Request, plan, verify_all
    from limitcheck.checkers.runner.pools import Pool
    from limitcheck.checkers.runner.processes import call
    from limitcheck.questions.saved_counterexamples import Counterexamples
    from limitcheck.questions.verification import Verification
    from limitcheck.render.claim_view import show_claims, show_results, status_of
    from limitcheck.render.progress import Progress

    request = Request(Budget(thorough, seed), lean, smt2)
    with Progress("finding the claims", timeout) as progress:
        chosen = call(progress.deadline, plan, selection or [], request)
        pool = Pool(progress.deadline, jobs, scheduler)
        review = verify_all(chosen, pool, progress.update)

    stamp = request.stamp(timeout)
    if save:
        outputs.write_json(save, Counterexamples.of(review.reports.values(), **stamp).data())
    if json:
        outputs.print_json(Verification.of(review, chosen.entries, kind="verify", **stamp).data())
    elif every or chosen.by_pattern or not all(paper.declared for paper in chosen.outlines):
        show_claims(review)
    else:
        show_results(review)
    raise typer.Exit(status_of(review.reports.values()))
