"""A user's generator, in any of the forms that we take, as something that can start a game."""

import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib import import_module
from inspect import Parameter, isclass, signature
from itertools import islice
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any, cast

from limitcheck.checkers.claims.sources import blame, modules
from limitcheck.spec import InputError
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.generation import Generator, Point, Undefined

_MOST_NUMBERS, _MOST_PARTS = 24, 2000
_cpu_seconds_at = lru_cache(1)(lambda tick: time.process_time())


def _cpu_seconds() -> float:
    """The CPU clock, read at most once in 2 ms. On a busy machine each reading costs our turn."""
    return _cpu_seconds_at(time.monotonic_ns() // 2_000_000)


@dataclass(frozen=True)
class Player:
    """`start(noise)` gives a fresh `Generator`. What the user's code raises becomes `Undefined`."""

    name: str
    start: Callable[[int], Generator]
    call: Callable[[list[Point], int], str | None] = lambda examples, noise: None
    """Python code that gives the last output on these examples."""
    numbers: tuple[int, ...] = ()
    """The integers in its code."""
    clock: Callable[[], float] = _cpu_seconds
    """What its cost is measured by."""


def file_named(given: object) -> str | None:
    """The file of a reference such as `mine.py:majority`, which no output may overwrite."""
    return given.rpartition(":")[0] or None if isinstance(given, str) else None


def resolve(reference: str) -> Any:
    """The object that `file.py:name` or `module:name` refers to."""
    place, _, names = reference.rpartition(":")
    if not place or not names:
        raise InputError(f"{reference!r:.80} names no function; write FILE.py:NAME or MODULE:NAME")
    with located(place):
        if place.endswith(".py") or Path(place).is_file():
            if not Path(place).is_file():
                raise InputError("no such file")
            found: Any = modules(Path(place))[0]
        else:
            sys.path.append(str(Path.cwd()))
            try:
                found = import_module(place)
            except (Exception, SystemExit) as error:
                raise InputError(blame(error, Path(place))) from None
        for name in names.split("."):
            if not hasattr(found, name):
                raise InputError(unknown("name", name, (n for n in dir(found) if n[0] != "_")))
            found = getattr(found, name)
    return found


def class_named(given: Any) -> Any:
    """A class that is made in Python reaches the command line as `file.py:name`."""
    return resolve(given) if isinstance(given, str) and ".py:" in given else given


def as_player(given: object, *, needs_noise: bool = False) -> Player:
    """Read a generator that is given in one of these forms, or as `file.py:name` or `module:name`.

    - A function of the list of examples so far.
    - A class whose instances have `observe(example)`, or a function that returns such an instance.
    - An instance with `observe`. Each game calls its `reset()`, or if it has none, plays a copy.

    With `needs_noise`, the level is one more argument of the function, constructor or `reset`.
    """
    theirs: Any = resolve(given) if isinstance(given, str) else given
    name = given.rpartition(":")[2] if isinstance(given, str) else getattr(theirs, "__name__", "")
    name = name if all(map(str.isidentifier, name.split("."))) else "generator"
    is_instance = hasattr(theirs, "observe") and not isclass(theirs)
    entry: Any = getattr(theirs, "reset", lambda: None) if is_instance else theirs
    if not callable(entry):
        raise InputError(
            f"a generator is a function or has observe(example), unlike {theirs!r:.60}"
        )
    by_keyword = needs_noise and _wants_noise_by_keyword(entry)
    more, keywords = (0, {"noise": 0}) if by_keyword else (int(needs_noise), {})
    is_function = not is_instance and not isclass(theirs)
    is_rule = is_function and takes(entry, 1 + more, **keywords)
    if not is_rule and not takes(entry, more, **keywords):
        hint = "needs_noise=True (--needs-noise) adds the noise level"
        if needs_noise:
            hint = "as needs_noise is set, the noise level comes too, in reset(noise) for an object"
        wanted = "the examples" if is_function else "nothing"
        raise InputError(f"{name} cannot be started with {wanted}; {hint}")

    def enter(noise: int, *arguments: object) -> Any:
        """Call the function, constructor or `reset`, with the noise level if that is wanted."""
        if by_keyword:
            return entry(*arguments, noise=noise)
        return entry(*arguments, noise) if needs_noise else entry(*arguments)

    def start(noise: int) -> Generator:
        if is_rule:
            return _Guarded(partial(enter, noise))
        try:
            made = enter(noise)
            if is_instance:
                made = theirs if hasattr(theirs, "reset") else deepcopy(theirs)
        except (Exception, SystemExit) as error:
            hint = "; give the object a reset() method, or pass its class" if is_instance else ""
            raise InputError(f"{name} could not start a game: {_account(error)}{hint}") from None
        if not (callable(made) or hasattr(made, "observe")):
            raise InputError(f"{name} gives {made!r:.60}, which has no method observe(example)")
        return _Guarded(made)

    def code(examples: list[Point], noise: int) -> str:
        level = f"noise={noise}" if by_keyword else str(noise) if needs_noise else ""
        if is_rule:
            return f"{name}({examples}, {level})" if level else f"{name}({examples})"
        made = name if is_instance else f"{name}({level})"
        reset = f"g.reset({level}); " if is_instance and hasattr(theirs, "reset") else ""
        return f"g = {made}; {reset}[g.observe(x) for x in {examples}][-1]"

    return Player(name, start, code, _numbers_in(theirs))


class Exhausted(Undefined):
    """Time or memory ran out, so the generator may be right and only too costly for this input."""


class _Guarded:
    def __init__(self, theirs: Any) -> None:
        self._theirs, self._examples = theirs, list[Point]()

    def observe(self, example: Point) -> Point:
        self._examples.append(example)
        try:
            if hasattr(self._theirs, "observe"):
                return cast(Point, self._theirs.observe(example))
            return cast(Point, self._theirs(list(self._examples)))
        except Undefined:
            raise
        except MemoryError:
            raise Exhausted("it ran out of memory") from None
        except (Exception, SystemExit) as error:
            raise Undefined(f"it raised {_account(error)}") from None


def _account(error: BaseException) -> str:
    """An error in one line, and then the user's part of its traceback."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
    line = traceback.format_exception_only(error)[-1].strip()
    return "\n".join([line, *(text.rstrip() for text in traceback.format_list(frames[-4:]))])


def _wants_noise_by_keyword(function: Any) -> bool:
    with suppress(TypeError, ValueError):
        noise = signature(function).parameters.get("noise")
        return noise is not None and noise.kind is Parameter.KEYWORD_ONLY
    return False


def takes(function: Any, count: int, **keywords: object) -> bool:
    """Whether the function can be called with so many arguments, and these keywords."""
    try:
        with suppress(ValueError):  # Some built-in functions, such as `max`, do not say.
            signature(function).bind(*range(count), **keywords)
    except TypeError:
        return False
    return True


def _numbers_in(generator: object) -> tuple[int, ...]:
    """The numbers that a generator's code can see, the nearest first. Mistakes gather at them."""
    queue: list[Any] = [generator]
    visited = {id(generator)}
    for thing in queue:
        with suppress(Exception):  # A user's object may answer any question with any error.
            new = {id(part): part for part in _parts(thing) if id(part) not in visited}
            visited.update(new)
            queue += new.values()
        del queue[_MOST_PARTS:]
    numbers = (abs(int(x)) for x in queue if type(x) in (int, float) and 4 < abs(x) < 1e80)
    return tuple(dict.fromkeys(numbers))[:_MOST_NUMBERS]


def _parts(thing: Any) -> list[Any]:
    if isinstance(thing, FunctionType):
        codes = [thing.__code__]
        for code in codes:
            codes += (inner for inner in code.co_consts if isinstance(inner, CodeType))
        used = (thing.__globals__.get(name) for code in codes for name in code.co_names)
        own = [x for x in used if getattr(x, "__module__", thing.__module__) == thing.__module__]
        cells = [cell.cell_contents for cell in thing.__closure__ or ()]
        constants = [constant for code in codes for constant in code.co_consts]
        return [*constants, thing.__defaults__, thing.__kwdefaults__, *cells, *own]
    if isinstance(thing, partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    if isinstance(thing, tuple | frozenset | dict):
        return list(islice(thing.values() if isinstance(thing, dict) else thing, _MOST_NUMBERS))
    if isclass(thing):
        return [x for c in thing.__mro__[:-1] for k, x in vars(c).items() if k != "__firstlineno__"]
    return [type(thing), vars(thing)] if callable(thing) or hasattr(thing, "observe") else []
