"""A learned pattern, for the terminal."""

import shlex

from limitcheck.checkers.experiments.learning_from_files import Learned, Score
from limitcheck.render.terminal import say, show_table
from limitcheck.spec import Table


def _pattern_text(learned: Learned) -> str:
    if learned.pattern is None:
        return "none (always negative: no training string is positive)"
    if not learned.pattern:
        return "λ (the empty pattern: always positive)"
    text = (" " if learned.spaced else "").join(learned.pattern)
    return repr(text) if text == "λ" or text != text.strip() else text


def _row(name: str, score: Score) -> tuple[str, ...]:
    mistakes = (score.mistakes, score.majority_mistakes)
    return (name, f"{score.strings:,}", *(f"{m / score.strings:.2%} ({m:,})" for m in mistakes))


def show_learned(learned: Learned, seed: int) -> None:
    say(f"Read {learned.strings:,} strings, {learned.positives:,} positive: {learned.layout}.")
    say()
    say(f"Pattern{'' if learned.training else ' so far'}: {_pattern_text(learned)}", style="bold")
    print(f"Regex:   {learned.regex}")  # never folded, so that it can be copied
    if learned.training is None:
        return
    rows = [_row("training", learned.training)]
    if learned.held_out:
        rows.append(_row(f"held out (seed {seed})", learned.held_out))
    say()
    show_table(Table(("", "strings", "error", "majority baseline"), tuple(rows)))
    say()
    if learned.better_label is not None:
        say(
            "The other label fits far better: a pattern can say what a string contains, but "
            f"not what it lacks. Try --positive {shlex.quote(learned.better_label)}.",
            style="bold",
        )
    elif learned.training.mistakes and learned.optimal:
        say(
            "No pattern of single letters fits the training strings. This is the best that accepts "
            "every positive one, so a single wrong label can have cut it short."
        )
    elif learned.training.mistakes:
        say("The search reached its limit, so a pattern that fits better may exist.")
    if learned.held_out is None:
        say("No string was held out, so the error on new strings is unknown.")
    say("Method: greedy (reconstructed, not taken from the paper), with our own backtracking.")
