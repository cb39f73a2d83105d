"""Shrinking a case as JSON, so that fixed, drawn and adaptively played cases all shrink alike.

A candidate may be no valid case; the caller's test then rejects it.
"""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from limitcheck.checkers.runner.deadlines import current_deadline

Data: TypeAlias = dict[str, Any]

MOST_TRIALS = 3000


def shrink(case: Data, still_fails: Callable[[Data], Data | None]) -> Data:
    """A case that no candidate improves on, or the best one when the budget is spent.

    `still_fails` returns a failing candidate as it was played, and None for any other. The budget
    is `MOST_TRIALS` and a quarter of the time that is left, so that the other suites still run.
    """
    deadline = current_deadline(default=60).share(1 / 4)
    tried: set[str] = set()
    position, improved = 0, False
    while True:
        for candidate in islice(_candidates(case), position, None):
            if len(tried) >= MOST_TRIALS or deadline.passed:
                return case
            if (text := json.dumps(candidate)) not in tried:
                tried.add(text)
                played = still_fails(candidate)
                if played is not None and _complexity(played) < _complexity(case):
                    case, improved = played, True
                    break
            position += 1
        else:
            if not improved:
                return case
            position, improved = 0, False


def _complexity(case: Data) -> tuple[int, str]:
    text = json.dumps(case, sort_keys=True)
    return len(text), text


def _candidates(case: Data) -> Iterator[Data]:
    yield from map(_trimmed, _smaller(case))
    # Equal numbers often have to move together: shared thresholds, or a repeated example.
    for number in sorted(set(_numbers(case)), reverse=True):
        yield from (_trimmed(_replaced(case, number, lower)) for lower in _smaller(number))


def _smaller(value: Any) -> Iterator[Any]:
    if type(value) is int:
        near = (*range(4), *(value - value // 2**k for k in range(1, 4)), value - 2, value - 1)
        yield from (lower for lower in dict.fromkeys(near) if 0 <= lower < abs(value))
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: smaller} for smaller in _smaller(part))
    elif isinstance(value, list | str):
        width = len(value)
        while width:
            yield from (value[:i] + value[i + width :] for i in range(0, len(value), width))  # type: ignore[operator]
            width //= 2
        if isinstance(value, list):
            for i, part in enumerate(value):
                yield from ([*value[:i], smaller, *value[i + 1 :]] for smaller in _smaller(part))


def _numbers(value: Any) -> Iterator[int]:
    if type(value) is int:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _numbers(part)


def _replaced(value: Any, old: int, new: int) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(part, old, new) for key, part in value.items()}
    if isinstance(value, list):
        return [_replaced(part, old, new) for part in value]
    return new if type(value) is int and value == old else value


def _trimmed(case: Data) -> Data:
    """The case without the points and residues that its thresholds and moduli no longer allow."""
    if "class" not in case:
        return case
    sets = [
        {
            **s,
            "below": sorted({x for x in s["below"] if x < s["threshold"]}),
            "residues": sorted({r for r in s["residues"] if r < s["modulus"]}),
        }
        for s in case["class"]
    ]
    return {**case, "class": sets}
