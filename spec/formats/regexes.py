"""Python's regular expressions as languages: the strings over an alphabet that `fullmatch` accepts.

`re` itself parses the expression, and says which letters each of its one-letter parts matches. Only
the way those parts are put together is translated here.
"""

import re
import string
import warnings
from collections import defaultdict
from collections.abc import Iterable
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

from limitcheck.spec import limits
from limitcheck.spec.errors import InputError
from limitcheck.spec.formats.pattern_notation import outside_alphabet
from limitcheck.spec.sets.regular import RegularLanguage, accepted

REGEX_STATES = 20_000
"""The most states of a regex with its counted repeats written out: about one per letter."""

REGEX_STEPS = 3_000_000
"""The most visits to those states while the automaton is made deterministic."""

_BLANKS = string.whitespace + "\0\x85\u2028\u2029"
_LOOK = "look-ahead and look-behind are not supported; use `all` and `not`"
_GREEDY = "possessive repeats and atomic groups are not supported"
_REFUSED = {
    "GROUPREF": "back-references are not regular",
    "GROUPREF_EXISTS": "conditions on groups are not supported",
    "ASSERT": _LOOK,
    "ASSERT_NOT": _LOOK,
    "FAILURE": _LOOK,
    "POSSESSIVE_REPEAT": _GREEDY,
    "ATOMIC_GROUP": _GREEDY,
    "AT": r"the word boundaries \b and \B are not supported",
}
# No letter is a line break, so ^ is \A and $ is \Z, whatever the flags.
_ANCHORS = {"AT_BEGINNING": "^", "AT_BEGINNING_STRING": "^", "AT_END": "$", "AT_END_STRING": "$"}


def parse_regex(text: str, alphabet: str) -> RegularLanguage:
    """The strings over the alphabet that the regex matches in full."""
    limits.at_most(limits.FORMULA_CHARACTERS, len(text), "characters in a regex")
    machine = _Machine(alphabet)
    try:
        with warnings.catch_warnings(action="error"):
            tree = _parser.parse(text)
        final = machine.sequence(tree, machine.new(), tree.state.flags)
    except RecursionError:
        raise InputError("the regex is nested too deeply") from None
    except InputError:
        raise
    except (re.error, OverflowError, ValueError, Warning) as error:
        raise InputError(f"not a valid regex: {error}") from None
    return machine.language(final)


class _Machine:
    """Thompson's automaton. Each part leads from a given state to one that it returns."""

    def __init__(self, alphabet: str) -> None:
        self.alphabet = alphabet
        self.states = self.steps = 0
        self.reads: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
        self.skips: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
        """Moves that read nothing, each with its anchor or with ""."""

    def new(self, *sources: int, anchor: str = "") -> int:
        """A further state, into which the sources may skip."""
        if self.states == REGEX_STATES:
            raise InputError(
                f"with its repeats written out, the regex is over the limit of {REGEX_STATES:,} "
                "states"
            )
        self.states += 1
        for source in sources:
            self.skips[source].append((anchor, self.states - 1))
        return self.states - 1

    def sequence(self, parts: Iterable[tuple[Any, Any]], state: int, flags: int) -> int:
        for operator, argument in parts:
            state = self.part(operator, argument, state, flags)
        return state

    def part(self, operator: Any, argument: Any, state: int, flags: int) -> int:
        match operator.name, argument:
            case (("LITERAL" | "NOT_LITERAL" | "IN" | "ANY"), _):
                end = self.new()
                self.reads[state].append((self.letters(operator, argument, flags), end))
                return end
            case "BRANCH", (_, branches):
                return self.new(*[self.sequence(branch, state, flags) for branch in branches])
            case "SUBPATTERN", (_, added, removed, body):
                return self.sequence(body, state, _compiler._combine_flags(flags, added, removed))
            case (("MAX_REPEAT" | "MIN_REPEAT"), (least, most, body)):
                return self.repeat(least, most, body, state, flags)
            case "AT", _ if argument.name in _ANCHORS:
                return self.new(state, anchor=_ANCHORS[argument.name])
        raise InputError(_REFUSED.get(operator.name, f"{operator.name} is not supported"))

    def repeat(self, least: int, most: int, body: Any, state: int, flags: int) -> int:
        for _ in range(least):
            state = self.sequence(body, self.new(state), flags)
        if most is _parser.MAXREPEAT:
            loop = self.new(state)
            self.skips[self.sequence(body, self.new(loop), flags)].append(("", loop))
            return self.new(loop)
        ends = [state]
        for _ in range(most - least):
            ends.append(self.sequence(body, self.new(ends[-1]), flags))
        return self.new(*ends)

    def letters(self, operator: Any, argument: Any, flags: int) -> str:
        r"""What a one-letter part matches. Each letter, range or class in it must be of some use.

        White space may be excluded in any case, since `[^\n]` and `[^\s]` are ways to say "any".
        """

        def matched(part: tuple[Any, Any], among: str = self.alphabet) -> str:
            test = _compiler.compile(_parser.SubPattern(_parser.State(), [part]), flags)
            return "".join(test.findall(among))

        items = argument if operator.name == "IN" else [(_parser.LITERAL, argument)]
        excludes = operator.name == "NOT_LITERAL" or items[0][0] is _parser.NEGATE
        useful = self.alphabet + (_BLANKS if excludes else "")
        for kind, value in items:
            if value is not None and not matched((_parser.IN, [(kind, value)]), useful):
                if kind.name == "LITERAL":
                    raise InputError(outside_alphabet(chr(value), self.alphabet))
                raise InputError(
                    rf"a range or a class such as \d has no letter of the alphabet "
                    f"{self.alphabet!r}"
                )
        return matched((operator, argument))

    def closure(self, states: Iterable[int], anchors: str = "") -> frozenset[int]:
        """The states within reach without reading, at a place where these anchors hold."""
        found = set(states)
        queue = list(found)
        for state in queue:
            for anchor, end in self.skips[state]:
                if anchor in anchors and end not in found:
                    found.add(end)
                    queue.append(end)
        return frozenset(found)

    def language(self, final: int) -> RegularLanguage:
        """The subset construction. None is the start, the only place where ^ holds."""
        start = self.closure([0], "^")

        def move(states: frozenset[int] | None, letter: str) -> frozenset[int] | None:
            states = start if states is None else states
            moves = (read for state in states for read in self.reads[state])
            reached = self.closure(end for letters, end in moves if letter in letters)
            self.steps += len(states) + len(reached)
            if self.steps > REGEX_STEPS:
                raise InputError(
                    f"making the regex deterministic is over the limit of {REGEX_STEPS:,} steps"
                )
            return reached

        def accepts(states: frozenset[int] | None) -> bool:
            return final in (
                self.closure([0], "^$") if states is None else self.closure(states, "$")
            )

        return accepted(self.alphabet, None, move, accepts)
