"""The suites as one call in a test."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.objects import Function, handler_of
from limitcheck.checkers.conformance.run_results import RunVerdict
from limitcheck.checkers.conformance.running import examine
from limitcheck.checkers.conformance.selection import DRAWS, CaseSelection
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
    selection = CaseSelection((), cases, known_failures, draws, seed, patience)
    harness, digits = Harness(lambda: Function(handler)), sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # The protocol allows answers of any size.
    try:
        found = RunVerdict.of(examine(selection, harness), selection.known)
    finally:
        sys.set_int_max_str_digits(digits)
    lines = found.opening()
    if found.passed:
        return "\n".join([*lines, *(f"{name}: {s.guarantee}" for name, s in found.suites.items())])
    for title, steps in found.sections():
        lines += ["", title, *map(_indented, steps)]
    raise AssertionError("\n".join(lines))


def _indented(step: Step) -> str:
    if not isinstance(step, Table):
        return f"  {step}"
    lines = (step.columns, *step.rows)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(f"    {'  '.join(map(str.ljust, line, widths))}".rstrip() for line in lines)
