"""The commands for users' own statements: `refute`, `find`, `decide` and `compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import Argument

import limitcheck as lc
from limitcheck.cli import options
from limitcheck.cli.asking import question, remark
from limitcheck.cli.options import count, option, output

if TYPE_CHECKING:
    from limitcheck.questions.conjecture_search import ConjectureAnswer

_DEFINE = option("--define", "FILE", "A TOML file of your own definitions.", type=options.PATH)
_SEARCHING = (
    _DEFINE,
    count(
        "--max-size",
        "Search all classes of up to this many hypotheses.  "
        "[default: 6, 5 or 4 for 1, 2 or 3 class variables]",
        metavar="Q",
    ),
    option(
        "--class classes",
        "FILE",
        "Also try this class file or built-in class. Repeat it for several.",
        multiple=True,
    ),
    *options.FORMATS,
    output(
        "--save-class",
        "Save the class that was found: as JSON if FILE ends in .json, or else as TOML.",
    ),
    options.SMT2,
    options.SEED,
    options.JOBS,
    options.SCHEDULER,
    options.TIMEOUT,
)


@question(Argument(["conjecture"]), *_SEARCHING)
def refute(save_class: Path | None = None, **given: Any) -> "lc.Answer":
    """Prove a conjecture for every class, or find a small counterexample.

    In a CONJECTURE, such as 'NC(H,n) <= 2*n + C(H)', H, G and F range over non-empty classes, and
    lower-case names over the natural numbers.

    Classes: H | G, H & G, add_finite(H), remove_finite(H).

    Numbers: NC(H, n), C(H), size(H), core(H), slope(H), inf, + - *, min, max, isqrt.

    Statements: comparisons, H <= G, and, or, not, implies(a, b), a == b, finite(H), countable(H),
    each notion by its id with underscores, as in uniform(H), in_the_limit(H, n) for a known noise
    level, and each definition by its name, as in angluin(H).
    """
    return _with_class_saved(lc.refute(**given), save_class)


@question(Argument(["condition"]), *_SEARCHING)
def find(save_class: Path | None = None, **given: Any) -> "lc.Answer":
    """Find a small example of a condition, or prove that there is none.

    A CONDITION, such as 'C(H) == 0 and NC(H,2) == 8', is in the language of `refute`.

    Exit status: 0 found, 1 none within the scope, 3 unknown.
    """
    return _with_class_saved(lc.find(**given), save_class)


def _with_class_saved(answer: "ConjectureAnswer", file: Path | None) -> "ConjectureAnswer":
    if file and not (answer.example and answer.example.classes):
        remark(f"{file} was not written: no class was found.")
    elif file and len(paths := answer.save_class(file)) > 1:
        remark(f"The classes are in {' and '.join(map(str, paths))}.")
    return answer


@question(
    options.CLASS,
    Argument(["definition"], required=False),
    _DEFINE,
    *options.FORMATS,
    options.TIMEOUT,
)
def decide(**given: Any) -> "lc.Answer":
    """Decide whether a class meets a definition, such as angluin or your own.

    CLASS is a class file, or the name of a built-in class. DEFINITION is a name or an expression.
    Without one, every definition that has a name is decided.
    """
    return lc.decide(**given)


@question(
    Argument(["definitions"], metavar="[DEFINITION]...", nargs=-1),
    _DEFINE,
    output("--svg", "Draw the diagram of implications."),
    option("--classes", "DIR", "Write the separating classes here.", type=options.FOLDER),
    *options.FORMATS,
    options.JOBS,
    options.SCHEDULER,
    options.TIMEOUT,
)
def compare(definitions: Sequence[str] = (), **given: Any) -> "lc.Answer":
    """Prove or refute every implication between some definitions.

    A DEFINITION is a name, an expression or a notion. One alone is compared with the built-in ones.
    """
    return lc.compare(*definitions, **given)
