"""How soon NC_n is settled for the built-in classes of families, and for generated ones.

Each answer is then compared with the raw definition, which knows nothing of lines or schemes.
"""

import argparse
import json
import random
import statistics
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.explanations import explain
from limitcheck.checkers.kinds.families.extents import STEPS_PER_SECOND, OutOfSteps, limited
from limitcheck.checkers.kinds.families.families_dimension import family_engine
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import allowed_jobs, cores
from limitcheck.checkers.runner.processes import follow
from limitcheck.spec import INF
from limitcheck.spec.formats import class_data, load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.generation import HypothesisClass, is_witness
from limitcheck.spec.kinds import families_of
from limitcheck.strategies.drawn_families import family_classes

LEVELS = (0, 1, 2)
LISTED = 12
"""The most points of a witness that are replayed one by one."""


def needs_search(hypotheses: Any) -> bool:
    """A class stays in if it is hard even to tell whether it is finite, which can take minutes."""
    try:
        return limited(
            STEPS_PER_SECOND, lambda: hypotheses.core().is_finite() and bool(hypotheses.infinity())
        )
    except OutOfSteps:
        return True


def generated(count: int, seed: int) -> list[dict[str, Any]]:
    """Distinct class files, without those that need no search: finite, or with an infinite core.

    The draws of one Hypothesis run resemble each other, so each class comes from a run of its own.
    """
    chooser = random.Random(seed)
    found: dict[str, dict[str, Any]] = {}
    while len(found) < count:
        drawn: list[Any] = []
        find_failure(family_classes(), drawn.append, examples=8, seed=chooser.getrandbits(32))
        hypotheses = drawn[-1]
        if needs_search(hypotheses):
            found[json.dumps(class_data(hypotheses))] = class_data(hypotheses)
    return list(found.values())


def largest_found(hypotheses: HypothesisClass, noise: int, enough: int, tries: int) -> int:
    """The size of the largest witness grown greedily from the first points, in random orders."""
    shuffler, best = random.Random(noise), 0
    for attempt in range(tries):
        points = hypotheses.universe.first(15 * (1 + attempt % 3))
        shuffler.shuffle(points)
        sample: list[Any] = []
        for point in points:
            if len(sample) < enough and is_witness(hypotheses, [*sample, point], noise):
                sample.append(point)
        best = max(best, len(sample))
    return best


def compare(hypotheses: HypothesisClass, analysis: Analysis, tries: int = 3) -> Iterator[str]:
    """What the raw definition makes of each bound."""
    for noise, bounds in analysis.levels.items():
        if size := int(min(bounds.lower, LISTED)):
            sample = bounds.witness.sample(hypotheses, noise, size)
            real = len(sample) == size and is_witness(hypotheses, sample, noise)
            yield "witness replayed" if real else "CONTRADICTED"
        if bounds.upper is not INF:
            found = largest_found(hypotheses, noise, bounds.upper + 1, tries)
            if found > bounds.upper:
                yield "CONTRADICTED"
            else:
                yield "upper bound met" if found == bounds.upper else "upper bound not reached"


def explained(hypotheses: HypothesisClass, analysis: Analysis) -> Iterator[str]:
    """Whether each witness that `analyze` would show comes with a short proof."""
    for witness in analysis.grounds:
        yield "no short proof" if explain(witness, hypotheses) == (str(witness),) else "short proof"


def outcome(analysis: Analysis) -> str:
    if analysis.complete:
        return "finite at every level"
    if analysis.levels[0].value is None or analysis.levels[1].value is not INF:
        return "open"
    return "infinite at every level" if analysis.levels[0].value is INF else "infinite from n = 1"


def _search(data: dict[str, Any]) -> Iterator[Analysis]:
    allowed_jobs.set(cores())  # as `analyze` does
    return family_engine(parse_class(data), LEVELS)


def timed(data: dict[str, Any], seconds: float) -> tuple[Analysis, float]:
    """The last snapshot within the time, and the wall-clock seconds that it took."""
    last: deque[Analysis] = deque(maxlen=1)
    start = time.monotonic()
    with suppress(Stopped):
        last.extend(follow(Deadline(seconds), _search, data))
    return last.pop(), time.monotonic() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()

    for name in builtin_classes():
        if families_of(hypotheses := load_class(name)) is not None:
            analysis, seconds = timed(class_data(hypotheses), options.seconds)
            print(f"{name:26} {seconds:5.2f} s  {outcome(analysis)}", flush=True)

    outcomes: Counter[str] = Counter()
    checks: Counter[str] = Counter()
    times = []
    for data in generated(options.count, options.seed):
        analysis, seconds = timed(data, options.seconds)
        verdicts = list(compare(parse_class(data), analysis))
        outcomes[outcome(analysis)] += 1
        checks.update([*verdicts, *explained(parse_class(data), analysis)])
        times.append(seconds)
        if outcome(analysis) == "open" or "CONTRADICTED" in verdicts:
            bounds = [f"[{b.lower}, {b.upper}]" for b in analysis.levels.values()]
            print(*bounds, *set(verdicts), json.dumps(data), flush=True)
    settled = options.count - outcomes["open"]
    print(f"\n{settled} of {options.count} settled within {options.seconds:g} s each")
    print(f"median {statistics.median(times):.2f} s, {sum(t > 1 for t in times)} over 1 s")
    for label, times_seen in (*outcomes.most_common(), *checks.most_common()):
        print(f"{times_seen:5}  {label}")
    return int(checks["CONTRADICTED"] > 0 or settled < 0.99 * options.count)


if __name__ == "__main__":
    sys.exit(main())
