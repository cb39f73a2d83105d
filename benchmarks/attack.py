"""How many wrong generators an attack refutes, and what it costs on right ones.

    python benchmarks/attack.py [--seeds 10] [--opaque] [--unseen] [PART OF A NAME ...]

With --unseen the generators are those written without sight of the moves.
With --opaque the attack cannot read the numbers in a function's code, as it cannot in a program's.
Times are CPU seconds, those of the worker processes included. The exit status is 1 if a right
generator is not passed.
"""

import argparse
import os
import statistics
import sys

from attack_subjects import SUBJECTS
from unseen_generators import CASES

import limitcheck as lc


def hidden(function):
    kept = [function]
    return function if isinstance(function, type) else lambda xs, *n: kept[0](xs, *n)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--opaque", action="store_true")
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument("--only", choices=["right", "wrong"])
    given = parser.parse_args()
    judged = {True: [], False: []}
    unseen = [
        (name, hypotheses, generator, {"threshold": threshold, "levels": levels}, stream is None)
        for name, hypotheses, generator, threshold, levels, stream in CASES
    ]
    for name, hypotheses, generator, options, is_right in unseen if given.unseen else SUBJECTS:
        if given.only == ("wrong" if is_right else "right") or not any(
            part in name for part in given.names or [""]
        ):
            continue
        player, seconds, results = hidden(generator) if given.opaque else generator, [], []
        for seed in range(given.first_seed, given.first_seed + given.seeds):
            before = sum(os.times()[:4])
            results.append(lc.attack(hypotheses, player, seed=seed, timeout=300, **options))
            seconds.append(sum(os.times()[:4]) - before)
        hits = [r.verdict == ("tested" if is_right else "refuted") for r in results]
        judged[is_right] += hits
        shown = results[hits.index(False) if False in hits else 0]
        print(
            f"{sum(hits)}/{len(hits)}  {statistics.median(seconds):5.2f} s  {name:48} "
            f"{shown.games:3} games  {shown.headline[:130]}",
            flush=True,
        )
    for is_right, what in ((False, "wrong generators refuted"), (True, "right generators passed")):
        print(f"{sum(judged[is_right])} of {len(judged[is_right])} attacks: {what}")
    sys.exit(not all(judged[True]))


if __name__ == "__main__":
    main()
