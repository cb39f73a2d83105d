"""`limitcheck closure`."""

from typing import Annotated, Any

import typer

from limitcheck.cli import options


def closure(
    name: options.ClassName,
    sample: Annotated[str, typer.Option(metavar="JSON", help="The points, such as '[1, 4]'.")],
    noise: options.Noise = 0,
    json: options.Json = False,
    save: options.Save = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Show the version space and the closure of one sample."""
    from limitcheck import outputs
    from limitcheck.checkers.runner.processes import call
    from limitcheck.questions.sample_closure import ClosureDocument
    from limitcheck.render.closure_view import closure_steps
    from limitcheck.render.progress import Progress
    from limitcheck.render.terminal import show_steps
    from limitcheck.spec import Step
    from limitcheck.spec.formats import load_class
    from limitcheck.typed_points import parse_points

    def closed() -> tuple[dict[str, Any], tuple[Step, ...]]:
        hypotheses = load_class(name)
        points = parse_points(sample, hypotheses, "--sample")
        document = ClosureDocument.of(hypotheses, points, noise, budgets={"timeout": timeout})
        return document.data(), closure_steps(document)

    with Progress("computing the closure", timeout) as progress:
        data, steps = call(progress.deadline, closed)
    if save:
        outputs.write_json(save, data)
    if json:
        outputs.print_json(data)
    else:
        show_steps(steps, indent=0)
