"""A whole run: hello, the selected cases of each suite, and the end of input."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.messages import ATTACK_SUITE
from limitcheck.checkers.conformance.programs import Program, Timeouts
from limitcheck.checkers.conformance.run_results import (
    Event,
    Grade,
    Planned,
    Remark,
    Revised,
    matches,
)
from limitcheck.checkers.conformance.selection import CaseSelection
from limitcheck.checkers.conformance.sessions import Log, Refusal, Silence, excerpt
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.checkers.runner.lifetimes import leaving_no_orphans
from limitcheck.spec import InputError

Procedure: TypeAlias = Callable[[Harness], Iterator[Event]]
"""What to do with an implementation."""

MOST_RESTARTS = 3
"""After this many unexpected crashes or malformed answers, a suite is given up."""


def greeting(
    harness: Harness, wanted: Callable[[Sequence[str]], Sequence[str]]
) -> Generator[Event, None, list[str] | None]:
    """Say hello. Returns the wanted suites that are on offer, or None if the run cannot go on."""
    yield (hello := harness.greet())
    if hello.grade is Grade.SKIPPED:
        yield Remark(f"At hello {hello.reason}.", undecided=True)
    if hello.grade is not Grade.PASSED or harness.offer is None:
        return None
    offered = harness.offer.suites
    suites = wanted(offered)
    yield Planned(tuple(suites), bool(harness.offer.needs_noise))
    names = ", ".join(SUITES)
    if strange := [name for name in offered if name not in (*SUITES, ATTACK_SUITE)]:
        yield Remark(f"Its hello names unknown suites, {excerpt(str(strange))}. Ours are {names}.")
    if not set(offered) & set(SUITES):
        advice = "run `limitcheck attack`" if ATTACK_SUITE in offered else f"list any of {names}"
        yield Remark(f"Its hello offers no suites of `conform`; {advice}.", undecided=True)
    elif missing := [name for name in suites if name not in offered]:
        yield Remark(f"Its hello does not offer {', '.join(missing)}.", undecided=True)
    return [name for name in suites if name in offered]


def examine(selection: CaseSelection, harness: Harness) -> Iterator[Event]:
    """The `Procedure` of `conform`. The first unexpected failure of each suite is diagnosed."""
    suites = yield from greeting(harness, selection.wanted)
    if suites is None:
        return
    if not suites and selection.patterns:
        yield Remark("No selected case is in a suite that it offers.", undecided=True)
    for name in suites:
        if (yield from _examine_suite(name, selection, harness)):
            yield Remark("The run was given up there, since every such wait takes as long.")
            return
    yield from harness.finish()


def _examine_suite(
    name: str, selection: CaseSelection, harness: Harness
) -> Generator[Event, None, bool]:
    """Returns whether the implementation fell silent."""
    failures = restarts = 0
    for case_id, cases in selection.groups(name):
        failure = None
        for case in cases:
            yield (result := harness.attempt(case_id, case))
            if result.grade is Grade.FAILED:
                failure = result
            if result.grade in (Grade.FAILED, Grade.UNSETTLED):
                break
        if failure is None or matches(case_id, *selection.known):
            continue
        if isinstance(harness.fault, Silence):
            return True
        failures += 1
        restarts += harness.fault is not None and not isinstance(harness.fault, Refusal)
        if failures == 1:
            yield Revised(harness.diagnose(failure))
        if restarts == MOST_RESTARTS:
            yield Remark(f"The suite {name} was given up after {restarts} broken answers.")
            break
    return False


def run_program(
    procedure: Procedure, command: Sequence[str], timeouts: Timeouts, transcript: Path | None = None
) -> Iterator[Event]:
    """Follow a procedure against a command. This needs a worker, whose other children it kills."""
    launch = partial(Program, command, timeouts)
    with leaving_no_orphans(), _log(transcript) as log, closing(Harness(launch, log)) as harness:
        yield from procedure(harness)


@contextmanager
def _log(path: Path | None) -> Iterator[Log]:
    """Each line is written at once, so that a run that is killed shows how far it got."""
    if path is None:
        yield lambda line: None
        return
    try:
        file = path.open("wb", buffering=0)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None

    def write(line: str) -> None:
        try:
            file.write(f"{line}\n".encode())
        except OSError as error:
            raise InputError(f"{path}: cannot be written: {error.strerror}") from None

    with file:
        yield write
