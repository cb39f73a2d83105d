"""`limitcheck analyze`."""

import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options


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
    from limitcheck.checkers.runner.deadlines import Stopped
    from limitcheck.questions.analysing import summarise
    from limitcheck.render.progress import Progress
    from limitcheck.spec.formats import load_class

    options.one_format(json, latex)
    levels, certificate = list(dict.fromkeys(noise or range(4))), None
    with Progress("reading the class", timeout) as progress:
        summary, stopped = summarise(
            lambda: load_class(name), levels, progress.deadline, engine, jobs, smt2, progress.update
        )
        if lean and summary.data:
            from limitcheck.checkers.proofs.certificates import certify

            progress.update("writing the certificate")
            certificate = certify(summary.data, summary.analysis, progress.deadline)

    from limitcheck import outputs
    from limitcheck.questions.class_analysis import AnalysisDocument
    from limitcheck.render.analysis_view import analysis_steps, show_analysis, show_certificate

    budgets = {"engine": engine.value, "timeout": timeout}
    if save and summary.data:
        from limitcheck.questions.saved_witnesses import SavedWitnesses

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
        from limitcheck.render.pictures import drawings

        for picture in drawings(document, progress.deadline):
            picture.save(path := svg / f"{picture.name}.svg")
            print(f"Drew {path}", file=sys.stderr)
    if not summary.settled:
        raise stopped or Stopped("no search closed the gap between the bounds")
    if certificate and not certificate.succeeded:
        raise Stopped(certificate.shortfall)
