"""`limitcheck analyze`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from limitcheck.cli import options
from limitcheck.cli.finishing import finish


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
    explain: options.Explain = False,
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
    from limitcheck.questions.class_analysis import ClassAnalysis, analyze
    from limitcheck.render.progress import Progress
    from limitcheck.stamps import versions

    options.one_format(json, latex)
    Progress.meanwhile += [ClassAnalysis.model_rebuild, versions] if json else []
    result = analyze(
        name,
        noise=noise or None,
        engine=engine.value,
        lean=lean,
        svg=svg,
        smt2=smt2,
        jobs=jobs,
        timeout=timeout,
    )
    asides = [f"Drew {svg / picture}.svg" for picture in result.pictures] if svg else []
    asides += result.certificate_steps() if json or latex else ()
    asides += [f"unknown: {result.shortfall}"] if result.shortfall else ()
    if asides:
        from limitcheck.render.terminal import printable

        typer.echo(printable("\n".join(asides)), err=True)
    finish(result, json=json, latex=latex, explain=explain, save=save)
