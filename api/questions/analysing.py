"""Analysing a class in a worker, as `analyze`, `report` and `lc.analyze` all do."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from limitcheck.checkers.kinds.summaries import Summary, class_summaries, nothing_known
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import allowed_jobs, cores
from limitcheck.checkers.runner.processes import follow
from limitcheck.spec.generation import HypothesisClass


def summarise(
    load: Callable[[], HypothesisClass],
    levels: Sequence[int],
    deadline: Deadline,
    engine: str,
    jobs: int | None,
    smt2: Path | None = None,
    progress: Callable[[str], None] = lambda text: None,
) -> tuple[Summary, Stopped | None]:
    """The fullest summary that is reached, and the reason if the search did not end by itself."""

    def search() -> Iterator[Summary]:
        allowed_jobs.set(jobs or cores())
        return class_summaries(load(), levels, engine, smt2)

    summary = nothing_known(levels)
    try:
        for summary in follow(deadline, search):
            progress(f"NC_{levels[-1]} is {summary.analysis.levels[levels[-1]]}")
    except Stopped as reason:
        return summary, reason
    return summary, None
