"""The commands that ask about one class: `analyze`, `closure` and `classes`."""

from typing import Any

from click import Argument, Choice, get_current_context

import limitcheck as lc
from limitcheck.cli import options
from limitcheck.cli.asking import question, remark
from limitcheck.cli.options import count, option, output


@question(
    options.CLASS,
    count("--noise", "A level to list; may be repeated.  [default: 0 to 3]", 0, multiple=True),
    option(
        "--engine",
        "closed-form|z3",
        "For finite classes; z3 searches the raw definition.",
        type=Choice(["closed-form", "z3"], case_sensitive=False),
        default="closed-form",
    ),
    *options.FORMATS,
    output("--lean", "Write a Lean proof of NC_n, and check it if lean is on the path."),
    option("--svg", "DIR", "Draw the class and its notions in this folder.", type=options.PATH),
    options.SMT2,
    options.JOBS,
    options.TIMEOUT,
)
def analyze(**given: Any) -> "lc.Answer":
    """Compute NC_n of a class, and which notions of generatability hold.

    CLASS is a class file, or the name of a built-in class.
    """
    from limitcheck.questions.class_analysis import answer_type
    from limitcheck.render.progress import Progress

    json, latex, svg = map(get_current_context().params.get, ("json", "latex", "svg"))
    Progress.meanwhile.append((lambda: answer_type().prepare()) if json else answer_type)
    result = lc.analyze(**given)
    asides = [f"Drew {svg / picture}.svg" for picture in result.pictures] if svg else []
    asides += result.certificate_steps() if json or latex else ()
    asides += [f"unknown: {result.shortfall}"] if result.shortfall else ()
    for aside in asides:
        remark(aside)
    return result


@question(
    options.CLASS,
    option("--sample", "JSON", "The points, such as '[1, 4]'.", required=True),
    count("--noise", "The noise level.", 0, default=0),
    options.JSON,
    options.EXPLAIN,
    options.SAVE,
    options.TIMEOUT,
)
def closure(**given: Any) -> "lc.Answer":
    """Show the version space and the closure of one sample.

    CLASS is a class file, or the name of a built-in class.
    """
    return lc.closure(**given)


@question(Argument(["name"], required=False), options.JSON)
def classes(**given: Any) -> "lc.Answer":
    """List the built-in classes, and those of installed papers.

    With a NAME, print that class's file, for you to adapt.
    """
    from limitcheck.questions.class_list import list_classes

    return list_classes(**given)
