"""A replayed file, as steps."""

from collections.abc import Iterator, Sequence

from limitcheck.questions.replayed_file import Replay
from limitcheck.render.assumed import assumptions_in
from limitcheck.render.terminal import say, show_steps
from limitcheck.spec import Step

_IN_FULL = 6
"""With more statements than this, one that is confirmed shows only what it assumes."""


def _entries(replay: Replay) -> Iterator[tuple[str, Sequence[Step]]]:
    for entry in replay.statements:
        in_full = len(replay.statements) <= _IN_FULL or not entry.confirmed
        steps = entry.explanation if in_full else assumptions_in(entry.explanation)
        yield f"{entry.word}: {entry.statement}", steps
    if not replay.statements:
        yield "unknown: the file holds nothing to replay", ()


def replay_steps(replay: Replay) -> list[Step]:
    return [step for title, steps in _entries(replay) for step in (title, *steps)]


def show_replay(replay: Replay) -> None:
    for title, steps in _entries(replay):
        say(title, style="bold")
        show_steps(steps)
