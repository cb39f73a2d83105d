"""`limitcheck play` as users run it, start-up and printing included.

Usage: python benchmarks/games.py [ROUNDS]
"""

import sys
from collections.abc import Iterator, Sequence

from measuring import agree, command, table

GAMES = [
    ("evens-odds", "appendix-e", 1),
    ("evens-odds", "appendix-f", 1),
    ("evens-odds", "appendix-g", 1),
    ("columns", "appendix-e", 1),
    ("evens-odds", "algorithm-1", 1),
    ("evens-odds", "algorithm-1", 10),
    ("columns", "algorithm-1", 10),
    ("tails", "appendix-e", 1),
    ("evens-odds", "membership", 1),
    ("spine-and-ribs", "appendix-e", 1),
    ("tails-or-negatives", "appendix-e", 1),
    ("rows-and-columns", "appendix-e", 1),
    ("planes", "appendix-e", 1),
    ("unions-of-columns", "appendix-e", 10),
    ("progressions", "appendix-e", 25),
    ("cofinite", "appendix-f", 100),
]
"""A class, a generator, and by how much its games are shorter than ROUNDS."""


def rows(most: int) -> Iterator[Sequence[object]]:
    for name, generator, shorter in GAMES:
        rounds = max(most // shorter, 100)
        short, long = (
            command("play", name, "--generator", generator, "--rounds", str(count))
            for count in (rounds // 10, rounds)
        )
        agree(long.answer[0], 0, f"the exit status of {generator} on {name}")
        ratio = f"{long.seconds / short.seconds:.1f}"
        yield f"`play {name} --generator {generator}`", f"{rounds:,}", long, ratio


if __name__ == "__main__":
    columns = ["command", "rounds", "time, memory", "times the time of a tenth of the rounds"]
    table("Games", columns, rows(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000))
