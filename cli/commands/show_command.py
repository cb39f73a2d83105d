"""`limitcheck show`."""

from typing import Annotated

import typer

from limitcheck.cli import options


def show(
    name: Annotated[
        str | None,
        typer.Argument(metavar="ID", help="A result or a claim to run and explain, or a glob."),
    ] = None,
    claims: options.ClaimsFile = None,
    lean: options.Lean = False,
    thorough: options.Thorough = False,
    json: options.Json = False,
    latex: options.Latex = False,
    save: options.Save = None,
    smt2: options.Smt2 = None,
    seed: options.Seed = 0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    jobs: options.Jobs = None,
) -> None:
    """List the claims, or run and explain a result or a claim."""
    from limitcheck import outputs
    from limitcheck.checkers.claims.searches import Budget
    from limitcheck.checkers.claims.tasks import Request, plan_explanation, verify_all
    from limitcheck.checkers.runner.pools import Pool
    from limitcheck.checkers.runner.processes import call
    from limitcheck.questions.saved_counterexamples import Counterexamples
    from limitcheck.questions.verification import Listing, Verification
    from limitcheck.render.claim_view import explanation, show_explanation, status_of
    from limitcheck.render.latex import paragraph
    from limitcheck.render.progress import Progress
    from limitcheck.render.terminal import show_table
    from limitcheck.spec import Table

    options.one_format(json, latex)
    request = Request(Budget(thorough, seed), lean, smt2)
    with Progress("finding the claims", timeout) as progress:
        chosen = call(progress.deadline, plan_explanation, name, claims, request)
        pool = Pool(progress.deadline, jobs)
        review = verify_all(chosen, pool, progress.update)

    entries, stamp = chosen.entries, request.stamp(timeout)
    if not chosen.tasks:
        # No expected verdict is listed: it could be quoted as if it had been computed.
        table = Table(("claim", "statement"), tuple((e.id, e.statement) for e in entries.values()))
        if json:
            outputs.print_json(Listing(claims=tuple(entries.values())).data())
        elif latex:
            outputs.print_latex([table])
        else:
            show_table(table)
        return
    asked = [review.reports[key] for key in entries]
    if save:
        outputs.write_json(save, Counterexamples.of(asked, **stamp).data())
    if json:
        outputs.print_json(Verification.of(review, entries, kind="show", **stamp).data())
    elif latex:
        sections = (
            paragraph([f"{title}:", *(step for block in blocks for step in block)])
            for title, blocks in explanation(entries, review)
        )
        print("\n".join(sections), end="")
    else:
        show_explanation(entries, review)
    raise typer.Exit(status_of([*asked, *(r for r in review.reports.values() if r.surprising)]))
