"""How a game of generation in the limit is judged, by `attack --limit` and by `conform` alike.

No finite game refutes "eventually". A game passes if its second half has no mistake, and is
otherwise *unsettled*, which is neither a pass nor a failure.
"""

from collections.abc import Sequence
from itertools import groupby

from limitcheck.spec import Step
from limitcheck.spec.generation import Clock, Guarantee, Hypothesis, Round, calls
from limitcheck.spec.generation.refereeing import scoresheet

LEAST_ROUNDS = 60
_MOST_SHOWN = 5


def game_length(settled: int, *, noisy: bool) -> int:
    """How long to play, if by round `settled` the noise is over and a generator can be right.

    That is the first third of the game. Without noise the best generators are much quicker than
    other right ones, so it is the first quarter.
    """
    return max(LEAST_ROUNDS, (3 if noisy else 4) * settled)


def owed_from(rounds: int) -> int:
    """The first round whose output must be right, in a game of this length."""
    return rounds // 2 + 1


def late_mistakes(transcript: Sequence[Round], target: Hypothesis) -> tuple[Step, ...]:
    """Why a finished game is unsettled, with the reason last. It is empty if the game passes."""
    rounds, first = len(transcript), owed_from(len(transcript))
    record = list(calls(transcript, target, Guarantee(first, clock=Clock.ROUNDS)))
    mistakes = [call for call in record if call.fault]
    if not (late := [call for call in mistakes if call.owed]):
        return ()
    stretches = groupby(record, lambda call: bool(call.fault))
    runs = [[call.number for call in stretch] for wrong, stretch in stretches if wrong]
    spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    if len(spans) > 8:
        spans[2:-5] = ["…"]
    return (
        f"Its outputs were wrong in round{'s' * (len(mistakes) > 1)} {', '.join(spans)}. "
        "These are the last:",
        scoresheet(late[-_MOST_SHOWN:]),
        f"It was wrong in {len(late)} of the last {rounds - first + 1} rounds, last in round "
        f"{late[-1].number} of {rounds}.",
    )
