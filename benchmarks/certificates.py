"""How many classes get a Lean certificate that checks, and how long that takes. It needs Lean.

The built-in classes come first, then generated families. Times are wall-clock seconds to write the
file, and for Lean to check all of it, lemmas included.
"""

import argparse
import json
import statistics
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from families import generated

from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates.certifying import Certificate, drafts
from limitcheck.checkers.proofs.certificates.parts import plan
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes

BUILT_IN_SECONDS = 30
GENERATED_SECONDS = 60
SHARE = 0.85


@dataclass(frozen=True)
class Attempt:
    outcome: str
    writing: float = 0.0
    checking: float = 0.0

    def __str__(self) -> str:
        return f"{self.writing:5.1f} s to write, {self.checking:5.1f} s to check: {self.outcome}"


def attempt(data: dict[str, Any], settling: float, seconds: float) -> Attempt:
    """Settle NC_n within `settling`. Writing and checking then have `seconds` together."""
    try:
        analysis = call(Deadline(settling), lambda: analyze(parse_class(data)))
    except Stopped:
        return Attempt("not settled")
    if plan(analysis)[1] is None:
        return Attempt("not settled")
    draft, deadline = Certificate(), Deadline(seconds)
    with suppress(Stopped):
        for latest in follow(deadline, drafts, data, analysis):
            draft = latest
    writing, start = deadline.elapsed(), time.monotonic()
    if draft.file is None or draft.file.whole is None:
        return Attempt(" ".join(draft.missing) or "the search ran out of time", writing)
    try:
        with deadline.applied():
            answer = kernel.check(draft.file.text(), draft.file.theorems)
        outcome = "checked" if answer.checked else answer.message.splitlines()[0]
    except Stopped:
        outcome = "Lean ran out of time"
    return Attempt(outcome, writing, time.monotonic() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=10)
    parser.add_argument("--settling", type=float, default=10, help="seconds to find NC_n")
    parser.add_argument("--no-built-ins", action="store_true")
    options = parser.parse_args()
    if reason := kernel.missing():
        sys.exit(reason)

    failed = 0
    for name in () if options.no_built_ins else builtin_classes():
        data = class_data(load_class(name))
        if "alphabet" not in data and data.get("kind", "formulas") in ("formulas", "regions"):
            result = attempt(data, options.settling, BUILT_IN_SECONDS)
            failed += result.outcome != "checked"
            print(f"{name:26} {result}", flush=True)

    settled = []
    for data in generated(options.count, options.seed):
        result = attempt(data, options.settling, GENERATED_SECONDS)
        if result.outcome != "not settled":
            settled.append(result)
            if result.outcome != "checked":
                print(result, json.dumps(data), flush=True)
    checked = [result for result in settled if result.outcome == "checked"]
    print(
        f"\nOf {options.count} generated families, {len(settled)} were settled, and "
        f"{len(checked)} of those were certified within {GENERATED_SECONDS} s each."
    )
    if checked:
        writing = statistics.median(result.writing for result in checked)
        checking = statistics.median(result.checking for result in checked)
        print(f"The medians are {writing:.1f} s to write and {checking:.1f} s to check.")
    return int(failed > 0 or len(checked) < SHARE * len(settled))


if __name__ == "__main__":
    sys.exit(main())
