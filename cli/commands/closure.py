"""`limitcheck closure`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from limitcheck.cli import options

if TYPE_CHECKING:
    from limitcheck.checkers.samples import ClosureOfSample


def _compute(name: str, sample: str, noise: int) -> tuple[dict[str, Any], "ClosureOfSample"]:
    from limitcheck.checkers.samples import close, parse_points
    from limitcheck.spec.formats import class_data, load_class

    hypotheses = load_class(name)
    points = parse_points(sample, hypotheses, "--sample")
    return class_data(hypotheses), close(hypotheses, points, noise)


def _show(found: "ClosureOfSample", noise: int) -> None:
    from limitcheck.cli.render.terminal import say
    from limitcheck.spec.generation import Infinite
    from limitcheck.spec.sets.languages import show_points

    say(f"Sample: {show_points(dict.fromkeys(found.sample))}, at noise {noise}")
    if found.size is None:
        say("Version space: empty")
        say("Closure: ⊥")
        return
    infinite = isinstance(found.cardinality, Infinite)
    count = f"infinite and {found.cardinality}" if infinite else f"size {found.cardinality}"
    more = ", …" if infinite or int(found.cardinality) > len(found.members) else ""
    say(f"Version space: {', '.join(found.members)}{more} ({count})")
    points = show_points(found.closure) if isinstance(found.closure, tuple) else found.preview
    say(f"Closure: {points} (size {found.size})")


def closure(
    name: options.ClassName,
    sample: Annotated[str, typer.Option(metavar="JSON", help="The points, such as '[1, 4]'.")],
    noise: options.Noise = 0,
    json: options.Json = False,
    save: options.Save = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Show the version space and the closure of one sample."""
    from limitcheck.checkers.runner.processes import call
    from limitcheck.cli import outputs
    from limitcheck.cli.progress import Progress

    with Progress("computing the closure", timeout) as progress:
        data, found = call(progress.deadline, _compute, name, sample, noise)
    content = {
        "class": data,
        "sample": found.sample,
        "noise": noise,
        "size": found.size,
        "closure": found.closure,
    }
    if save:
        outputs.write_json(save, outputs.document("closure", content, timeout=timeout))
    if json:
        content["version_space"] = {"cardinality": found.cardinality, "members": found.members}
        outputs.print_json(outputs.document("closure", content, timeout=timeout))
    else:
        _show(found, noise)
