"""`limitcheck analyze`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from limitcheck.cli import options

if TYPE_CHECKING:
    from limitcheck.checkers.documents.analyses import AnalysisDocument
    from limitcheck.checkers.runner.deadlines import Deadline
    from limitcheck.cli.pictures import Picture

_DRAWING_SECONDS = 10


class EngineName(StrEnum):
    CLOSED_FORM = "closed-form"
    Z3 = "z3"


def analyze(
    name: options.ClassName,
    noise: Annotated[
        list[int] | None,
        typer.Option(
            metavar="N", min=0, help="A level to list; may be repeated.  [default: 0 to 3]"
        ),
    ] = None,
    engine: Annotated[
        EngineName,
        typer.Option(
            case_sensitive=False, help="For finite classes; z3 searches the raw definition."
        ),
    ] = EngineName.CLOSED_FORM,
    json: options.Json = False,
    latex: options.Latex = False,
    save: options.Save = None,
    lean: Annotated[
        Path | None,
        options.output(
            "Write a Lean proof of NC_n, and check it if lean is on the path.", "FILE.lean"
        ),
    ] = None,
    svg: options.Svg = None,
    smt2: options.Smt2 = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Compute NC_n of a class, and which notions of generatability hold."""
    from limitcheck.checkers.dimension.summaries import nothing_known, summaries
    from limitcheck.checkers.runner.deadlines import Stopped
    from limitcheck.checkers.runner.pools import allowed_jobs, cores
    from limitcheck.checkers.runner.processes import follow
    from limitcheck.cli.progress import Progress

    options.one_format(json, latex)
    allowed_jobs.set(jobs or cores())
    levels = list(dict.fromkeys(noise or range(4)))
    summary, stopped, certificate = nothing_known(levels), None, None
    with Progress("reading the class", timeout) as progress:
        try:
            for summary in follow(progress.deadline, summaries, name, levels, engine.value, smt2):
                progress.text = f"NC_{levels[-1]} is {summary.analysis.levels[levels[-1]]}"
        except Stopped as reason:
            stopped = reason
        if lean and summary.data:
            from limitcheck.checkers.proofs.certificates import certify

            progress.text = "writing the certificate"
            certificate = certify(summary.data, summary.analysis, progress.deadline)

    from limitcheck.checkers.documents.analyses import AnalysisDocument
    from limitcheck.cli import outputs
    from limitcheck.cli.views.analysis import analysis_steps, show_analysis, show_certificate

    budgets = {"engine": engine.value, "timeout": timeout}
    if save and summary.data:
        from limitcheck.checkers.documents.witnesses import SavedWitnesses

        outputs.write_json(save, SavedWitnesses.of(summary, levels, budgets=budgets).data())
    if lean and certificate and certificate.text is not None:
        outputs.write_file(lean, certificate.text)
    report = asdict(certificate.report) if certificate else None
    document = AnalysisDocument.of(summary, levels, name, budgets=budgets, certificate=report)
    if json:
        outputs.print_json(document.data())
    elif latex:
        outputs.print_latex(analysis_steps(document))
    else:
        show_analysis(document)
    if lean and certificate:
        show_certificate(certificate.sentences(lean), aside=json or latex)
    if svg:
        _draw(document, svg, progress.deadline)
    if not summary.settled:
        raise stopped or Stopped("the searches ended before the bounds met")
    if certificate and not certificate.succeeded:
        raise Stopped(certificate.shortfall)


def _pictures(document: "AnalysisDocument") -> Iterator["Picture"]:
    from limitcheck.cli.pictures import pictures
    from limitcheck.spec.formats import parse_class

    yield from pictures(parse_class(document.hypotheses) if document.hypotheses else None, document)


def _draw(document: "AnalysisDocument", folder: Path, deadline: "Deadline") -> None:
    """Write each picture as it is ready. Raises `Stopped` if time runs out before the last."""
    from limitcheck.checkers.runner.processes import follow

    for picture in follow(deadline.within(_DRAWING_SECONDS), _pictures, document):
        picture.save(path := folder / f"{picture.name}.svg")
        print(f"Drew {path}", file=sys.stderr)
