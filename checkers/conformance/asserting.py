"""The suites as one call in a test."""

from collections.abc import Callable, Sequence
from io import StringIO
from typing import Any

from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.objects import Function, handler_of
from limitcheck.checkers.conformance.run_results import Findings
from limitcheck.checkers.conformance.running import examine
from limitcheck.checkers.conformance.selection import DRAWS, Selection
from limitcheck.spec import Step, Table


def assert_conforms(
    implementation: object = None,
    /,
    *,
    needs_noise: bool = False,
    cases: Sequence[str] = (),
    known_failures: Sequence[str] = (),
    draws: int = DRAWS,
    seed: int = 0,
    patience: float = 1,
    **parts: Callable[..., Any],
) -> str:
    """Run the conformance suites in this process. Raises `AssertionError` unless they pass.

    Give functions by keyword, or an object or module that has them. Arguments and results are as
    in the protocol, so `sets` is a list of dicts:

    - `dimension(sets, noise)` and `closure(sets, sample, noise)`;
    - `generator(sets)`, or `generator(sets, noise)` if it `needs_noise`, which returns an object
      with `observe(example)` and perhaps `thresholds`, or a function of the examples so far;
    - `match(pattern, string)`;
    - `learner(alphabet, length, epsilon, tolerance)`, which yields queries, is sent their answers
      as fractions, and returns a pattern;
    - `limit_generator(holds)` and `noisy_limit_generator(holds)`, which return what `generator`
      does, and may call `holds(i, x)`. An unsettled game is no pass, and `patience` lengthens it.

    Any other callable is taken to map each request of the protocol to its reply. Raising
    NotImplementedError skips a case. Returns a summary of what was judged.
    """
    __tracebackhide__ = True
    handler = handler_of(implementation, parts, needs_noise)
    selection = Selection((), cases, known_failures, draws, seed, patience)
    found = Findings.of(examine(selection, Harness(lambda: Function(handler))), selection.known)
    lines = found.opening()
    if found.passed:
        return "\n".join([*lines, *(f"{name}: {s.guarantee}" for name, s in found.suites.items())])
    for title, steps in found.sections():
        lines += ["", title, *map(_indented, steps)]
    raise AssertionError("\n".join(lines))


def _indented(step: Step) -> str:
    if not isinstance(step, Table):
        return f"  {step}"
    from rich import console, table

    grid, text = table.Table(*step.columns, box=None, pad_edge=False), StringIO()
    for row in step.rows:
        grid.add_row(*row)
    plain: dict[str, Any] = {"markup": False, "emoji": False, "force_jupyter": False}
    console.Console(file=text, width=10**4, color_system=None, **plain).print(grid)
    return "\n".join(f"    {line.rstrip()}" for line in text.getvalue().splitlines())
