"""Settle all 594 statements implies(P(H) and Q(G), R(H | G)), and replay each counterexample.

It runs in one process, so that each class is analysed once. `--sample N` takes every Nth statement.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.conjectures import check_union, union_statements


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=1, metavar="N")
    outcomes: Counter[str] = Counter()
    start, slowest = time.process_time(), (0.0, "")
    for text, true in union_statements()[:: parser.parse_args().sample]:
        before = time.process_time()
        outcome = check_union(text)
        slowest = max(slowest, (time.process_time() - before, text))
        if outcome != ("proved" if true else "refuted"):
            print(f"{outcome}: {text}", flush=True)
            outcome = "wrong or open"
        outcomes[outcome] += 1
    print(f"{dict(outcomes)} in {time.process_time() - start:.0f} s of CPU")
    print(f"The slowest took {slowest[0]:.1f} s: {slowest[1]}")
    sys.exit("wrong or open" in outcomes)


if __name__ == "__main__":
    main()
