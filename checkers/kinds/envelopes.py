"""The upper envelope of lines over the natural numbers."""

from collections.abc import Collection
from itertools import pairwise

from limitcheck.spec.kinds.witnesses import Line


def stretches(lines: Collection[Line]) -> list[tuple[int, Line]]:
    """The lines that lead at some n ≥ 0, each with the first such n. The steeper one wins a tie."""
    found: list[tuple[int, Line]] = []
    start = 0
    while lines:
        leader = max(lines, key=lambda line: (line.at(start), line.slope))
        found.append((start, leader))
        lines = [line for line in lines if line.slope > leader.slope]
        start = min((_catches_up(line, leader) for line in lines), default=0)
    return found


def _catches_up(steeper: Line, leader: Line) -> int:
    return -((steeper.intercept - leader.intercept) // (steeper.slope - leader.slope))


def corners(lines: Collection[Line]) -> list[tuple[int, Line]]:
    """Both ends of each stretch, with its line. The envelope is straight between them."""
    starts = stretches(lines)
    ends = [(end - 1, line) for (_, line), (end, _) in pairwise(starts)]
    return starts + ends


def envelope(lines: Collection[Line]) -> list[Line]:
    """Lines with the same maximum at every n ≥ 0, by increasing slope, none of them redundant."""
    leaders = stretches(lines)
    kept: list[Line] = []
    for (start, line), (end, _) in pairwise(leaders):
        if not (kept and end == start + 1 and kept[-1].at(start) == line.at(start)):
            kept.append(line)
    return kept + [line for _, line in leaders[-1:]]


def entry_intercepts(lines: Collection[Line], steepest: int) -> list[int]:
    """For each slope up to `steepest`, the least intercept with which a new line would lead."""
    ends = [(n, line.at(n), line.slope) for n, line in corners(lines)]
    top = max((line.slope for line in lines), default=-1)
    least = [
        min([value - slope * n + (leading >= slope) for n, value, leading in ends])
        for slope in range(top + 1)
    ]
    return least + [0] * (steepest - top)


def show_largest(lines: Collection[Line]) -> str:
    """The largest of the lines as a formula, which is 0 if there is none."""
    listed = ", ".join(map(str, lines))
    return f"max({listed})" if len(lines) > 1 else listed or "0"
