"""The suites as one call in a test."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.objects import SUITE_OF_PART, Function, Handler, Parts
from limitcheck.checkers.conformance.run_results import Examination
from limitcheck.checkers.conformance.running import examine
from limitcheck.checkers.conformance.selection import DRAWS, Selection
from limitcheck.spec import InputError, Table
from limitcheck.spec.errors import unknown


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
    handler = _handler(implementation, parts, needs_noise)
    selection = Selection((), _listed(cases), _listed(known_failures), draws, seed, patience)
    report = Examination(selection.known)
    for event in examine(selection, Harness(lambda: Function(handler))):
        report.add(event)
    if not report.passed:
        raise AssertionError("\n".join([report.summary(), *_account(report)]))
    guarantees = (f"{suite}: {report.guarantee(suite)}" for suite in report.plan.suites)
    return "\n".join([report.summary(), *guarantees])


def _listed(patterns: Sequence[str]) -> Sequence[str]:
    return [patterns] if isinstance(patterns, str) else patterns


def _handler(implementation: object, parts: dict[str, Any], needs_noise: bool) -> Handler:
    for name in parts:
        if name not in SUITE_OF_PART:
            raise InputError(unknown("keyword", name, SUITE_OF_PART))
    own = {name: getattr(implementation, name, None) for name in SUITE_OF_PART}
    parts = {name: part for name, part in own.items() if callable(part)} | parts
    if parts:
        return Parts(parts, needs_noise or getattr(implementation, "needs_noise", False) is True)
    if callable(implementation):
        return implementation
    raise InputError(f"there is nothing to check: give any of {', '.join(SUITE_OF_PART)}")


def _account(report: Examination) -> Iterator[str]:
    for title, steps in report.account():
        yield f"\n{title}"
        for step in steps:
            yield from _lines(step) if isinstance(step, Table) else [f"  {step}"]


def _lines(table: Table) -> Iterator[str]:
    rows = (table.columns, *table.rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "    " + "  ".join(map(str.ljust, row, widths)).rstrip()
