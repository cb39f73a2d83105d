"""Time the operations of every built-in class at a usual size and at ten times that.

    python benchmarks/class_operations.py [--size 200] [--seconds 20] [--rows 20] [NAME ...]

The slowest come first. A growth of 10 is linear. Each operation runs in a process of its own.
"""

import argparse
import multiprocessing
import random
import time
from collections.abc import Callable
from functools import partial

from limitcheck.questions.sample_closure import Closure
from limitcheck.spec import InputError
from limitcheck.spec.formats import load_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.generation import HypothesisClass, Point

Work = Callable[[], object]


def scattered(hypotheses: HypothesisClass, size: int) -> list[Point]:
    """A third of the first points of the second member."""
    support = hypotheses.first(2).members[-1].support
    return random.Random(size).sample(support.first(3 * size), size)


def closing(noise: int, hypotheses: HypothesisClass, size: int) -> Work:
    return partial(Closure.of, hypotheses, scattered(hypotheses, size), noise)


def narrowing(hypotheses: HypothesisClass, size: int) -> Work:
    sample, point = scattered(hypotheses, size), hypotheses.universe.first(5)[-1]
    return lambda: hypotheses.consistent(sample, 1).lacking(point)


OPERATIONS: dict[str, Callable[[HypothesisClass, int], Work]] = {
    "closure, noise 0": partial(closing, 0),
    "closure, noise 2": partial(closing, 2),
    "consistent, lacking": narrowing,
    "members": lambda hypotheses, size: partial(hypotheses.first, size // 4),
    "points": lambda hypotheses, size: partial(scattered, hypotheses, size),
}


def measure(name: str, operation: str, size: int) -> float:
    work = OPERATIONS[operation](load_class(name), size)
    start = time.process_time()
    work()
    return time.process_time() - start


def seconds(limit: float, *arguments: object) -> float:
    """The processor time, or infinity if the operation is refused or takes too long."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return float(pool.apply_async(measure, arguments).get(limit))
        except (multiprocessing.TimeoutError, InputError):
            return float("inf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(builtin_classes()))
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rows", type=int, default=20)
    given = parser.parse_args()
    rows = []
    for name in given.names:
        load_class(name)  # Its imports are not to be timed.
        for operation in OPERATIONS:
            small, large = (
                seconds(given.seconds, name, operation, k * given.size) for k in (1, 10)
            )
            rows.append((large, small, name, operation))
    for large, small, name, operation in sorted(rows, reverse=True)[: given.rows]:
        print(f"{name:26}{operation:21}{small:8.3f} s{large:8.3f} s  ×{large / small:.0f}")


if __name__ == "__main__":
    main()
