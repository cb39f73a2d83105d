"""`limitcheck show`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from limitcheck.cli import options

if TYPE_CHECKING:
    from limitcheck.checkers.claims.index import Entry


def _list(entries: Sequence["Entry"], json: bool, latex: bool) -> None:
    from limitcheck.cli import outputs
    from limitcheck.cli.render.latex import paragraph
    from limitcheck.cli.render.terminal import show_table
    from limitcheck.spec import Table

    # No expected verdict is listed: it could be quoted as if it had been computed.
    table = Table(("claim", "statement"), tuple((e.id, e.statement) for e in entries))
    if json:
        outputs.print_json(outputs.document("show", {"claims": list(map(asdict, entries))}))
    elif latex:
        print(paragraph([table]), end="")
    else:
        show_table(table)


def _context(entry: "Entry") -> Iterator[str]:
    yield f"Method: {entry.method}."
    links = {"Rests on": entry.rests_on, "What rests on it": entry.supports, "Parts": entry.parts}
    yield from (f"{label}: {', '.join(ids)}." for label, ids in links.items() if ids)


def show(
    name: Annotated[
        str | None, typer.Argument(metavar="ID", help="A claim to run and explain, or a glob.")
    ] = None,
    claims: options.ClaimsFile = None,
    thorough: options.Thorough = False,
    json: options.Json = False,
    latex: options.Latex = False,
    save: options.Save = None,
    smt2: options.Smt2 = None,
    seed: options.Seed = 0,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """List the claims, or run and explain one."""
    from limitcheck.checkers.claims.catalog import matching
    from limitcheck.checkers.claims.index import index
    from limitcheck.checkers.claims.searches import Budget
    from limitcheck.checkers.claims.tasks import plan, verify_all
    from limitcheck.checkers.runner.pools import Pool
    from limitcheck.checkers.runner.processes import call
    from limitcheck.cli import outputs
    from limitcheck.cli.progress import Progress
    from limitcheck.cli.render.latex import paragraph
    from limitcheck.cli.render.terminal import say, show_steps
    from limitcheck.cli.views import claims as claim_reports

    options.one_format(json, latex)
    with Progress("finding the claims", timeout) as progress:
        entries = call(progress.deadline, index, claims)
        ids = matching(list(entries), [name] if name else [])
        exact = [
            i for i in ids if name and name.lower() in (i.lower(), i.partition("/")[2].lower())
        ]
        if len(exact) != 1:
            return _list([entries[key] for key in ids], json, latex)
        entry = entries[exact[0]]
        progress.text = f"checking {entry.id}"
        selection = [str(claims)] if claims else [entry.id]
        tasks = call(progress.deadline, plan, selection, Budget(thorough, seed), smt2)
        chosen = [task for task in tasks if task.unchecked.id == entry.id]
        (report,) = verify_all(chosen, Pool(progress.deadline))

    budgets = {"thorough": thorough, "timeout": timeout}
    if save:
        saved = {"counterexamples": claim_reports.saved_counterexamples([report])}
        outputs.write_json(save, outputs.document("counterexamples", saved, seed=seed, **budgets))
    if json:
        content = {"claims": [asdict(entry) | claim_reports.report_json(report)]}
        outputs.print_json(outputs.document("show", content, seed=seed, **budgets))
    elif latex:
        steps = [f"Claim {entry.id}:", *claim_reports.verdict_steps(report), *report.result.steps]
        print(paragraph([*steps, *claim_reports.finding_steps(report)]), end="")
    else:
        claim_reports.show_report(report)
        say()
        show_steps(_context(entry))
    raise typer.Exit(claim_reports.status_of([report]))
