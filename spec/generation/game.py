"""Generators (Definition 2.3), adversaries, and the one loop in which they meet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from limitcheck.spec.errors import InputError
from limitcheck.spec.generation.classes import Hypothesis
from limitcheck.spec.sets.languages import Point, plain_point

Rule: TypeAlias = Callable[[Sequence[Point]], Point]
"""A generator as the paper defines it: a map from the examples so far to a point."""


class Generator(Protocol):
    """A generator in the middle of one game."""

    def observe(self, example: Point) -> Point:
        """Take the next example and answer it. Raises `Undefined` if there is no answer."""


class Undefined(Exception):
    """An algorithm's text prescribes no output for this input. The message says why."""


class _Recalling:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.examples: list[Point] = []

    def observe(self, example: Point) -> Point:
        self.examples.append(example)
        return self.rule(tuple(self.examples))


def start(generator: Generator | Rule) -> Generator:
    """Start a game with a rule. A `Generator` is in its game already, and is returned as it is."""
    return _Recalling(generator) if callable(generator) else generator


@dataclass(frozen=True)
class Round:
    """An example and the answer to it. If there was no answer, `note` says why."""

    example: Point
    output: Point | None
    note: str = ""


Transcript: TypeAlias = tuple[Round, ...]


@dataclass(frozen=True)
class Game:
    """A transcript, and the hypothesis that the adversary was presenting."""

    transcript: Transcript
    target: Hypothesis


Adversary: TypeAlias = Callable[[Sequence[Round]], Iterable[Point]]
"""A source of examples that may depend on the generator's outputs.

It is called once, with the transcript, which then grows as the game goes on. So an adversary that
yields an example finds the answer to it in `transcript[-1]` when it resumes.
"""


def rounds(generator: Generator | Rule, adversary: Adversary) -> Iterator[Round]:
    """The rounds of a game, each played when it is asked for, until the adversary stops."""
    player = start(generator)
    transcript: list[Round] = []
    for example in adversary(transcript):
        transcript.append(_round(player, example))
        yield transcript[-1]


def _round(player: Generator, example: Point) -> Round:
    """An answer that is no point of the example's shape counts as no answer."""
    try:
        answer = player.observe(example)
    except Undefined as reason:
        return Round(example, None, str(reason))
    try:
        return Round(example, plain_point(answer, like=example))
    except InputError as reason:
        return Round(example, None, str(reason))


def play(generator: Generator | Rule, examples: Iterable[Point] | Adversary) -> Transcript:
    """Show a generator finitely many examples, fixed or an adversary's, and record its answers."""
    return tuple(rounds(generator, examples if callable(examples) else lambda _: examples))
