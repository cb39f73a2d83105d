"""An implementation in this process: functions that stand in for a program."""

import json
import operator
import traceback
from collections.abc import Callable, Generator, Mapping, Set
from fractions import Fraction
from typing import Any, TypeAlias

from limitcheck.checkers.conformance.messages import PROTOCOL
from limitcheck.checkers.conformance.sessions import Abandoned, Peer
from limitcheck.spec import InputError, Step
from limitcheck.spec.errors import unknown
from limitcheck.spec.membership import Oracle

Handler: TypeAlias = Callable[[dict[str, Any]], object]
"""From a request to its reply, both as JSON data."""

SUITE_OF_PART = {
    "dimension": "dimension",
    "closure": "closure",
    "generator": "generator",
    "match": "subsequence",
    "learner": "sq-learner",
    "limit_generator": "limit",
    "noisy_limit_generator": "noisy-limit",
}


def handler_of(implementation: object, parts: Mapping[str, Any], needs_noise: bool) -> Handler:
    """From functions given by name, an object or a module that has them, or a handler itself."""
    for name in parts:
        if name not in SUITE_OF_PART:
            raise InputError(unknown("keyword", name, SUITE_OF_PART))
    own = {name: getattr(implementation, name, None) for name in SUITE_OF_PART}
    if parts := {name: part for name, part in own.items() if callable(part)} | dict(parts):
        return Parts(parts, needs_noise or getattr(implementation, "needs_noise", False) is True)
    if callable(implementation):
        return implementation
    raise InputError(f"there is nothing to check: give any of {', '.join(SUITE_OF_PART)}")


class Function(Peer):
    """A peer that calls a handler. To raise or exit is an error. NotImplementedError skips."""

    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._evidence: tuple[Step, ...] = ()

    def exchange(self, line: str) -> str:
        self._evidence = ()
        try:
            return json.dumps(self._handler(json.loads(line)), default=_plain)
        except Abandoned:
            raise
        except NotImplementedError as error:
            return json.dumps({"skip": str(error)})
        except (Exception, SystemExit) as error:
            self._evidence = (traceback.format_exc(-4).rstrip(),)
            return json.dumps({"error": f"{type(error).__name__}: {error}"})

    def lend(self, holds: Oracle) -> None:
        if isinstance(self._handler, Parts):
            self._handler.holds = holds

    def evidence(self) -> tuple[Step, ...]:
        return self._evidence


def _plain(value: Any) -> object:
    """Sets and ranges as lists, and the integers of array libraries as integers."""
    if isinstance(value, Set | range):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else operator.index(value)


class Parts:
    """A `Handler` made of one function for each suite."""

    def __init__(self, parts: Mapping[str, Callable[..., Any]], needs_noise: bool) -> None:
        self._parts = parts
        self._needs_noise = needs_noise
        self.holds: Oracle
        self._observe: Callable[[int], object]
        self._learner: Generator[object, Fraction | None, object]

    def __call__(self, request: dict[str, Any]) -> object:
        parts = self._parts
        match request:
            case {"op": "hello"}:
                suites = [SUITE_OF_PART[name] for name in parts]
                return {"protocol": PROTOCOL, "suites": suites, "needs_noise": self._needs_noise}
            case {"op": "dimension", "class": sets, "noise": noise}:
                return {"value": parts["dimension"](sets, noise)}
            case {"op": "closure", "class": sets, "sample": sample, "noise": noise}:
                return {"closure": parts["closure"](sets, sample, noise)}
            case {"op": "start", "class": sets}:
                told = [request["noise"]] if self._needs_noise else []
                return self._start(parts["generator"](sets, *told))
            case {"op": "begin", "noisy": noisy}:
                part = parts["noisy_limit_generator" if noisy else "limit_generator"]
                return self._start(part(self.holds))
            case {"op": "observe" | "show", "example": example}:
                return {"output": self._observe(example)}
            case {"op": "match", "pattern": pattern, "string": string}:
                return {"index": parts["match"](pattern, string)}
            case {"op": "learn", "alphabet": alphabet, "length": length}:
                epsilon, tolerance = Fraction(request["epsilon"]), Fraction(request["tolerance"])
                self._learner = parts["learner"](alphabet, length, epsilon, tolerance)
                return self._resume(None)
            case _:
                return self._resume(request["value"] and Fraction(request["value"]))

    def _start(self, player: Any) -> object:
        examples: list[int] = []

        def recall(example: int) -> object:
            examples.append(example)
            return player(list(examples))

        self._observe = getattr(player, "observe", recall)
        return {"thresholds": getattr(player, "thresholds", None)}

    def _resume(self, answer: Fraction | None) -> object:
        try:
            return {"query": self._learner.send(answer)}
        except StopIteration as end:
            return {"pattern": end.value}
