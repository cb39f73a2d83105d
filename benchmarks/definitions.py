"""How soon definitions are decided on built-in and generated classes, and pairs of them settled."""

import argparse
import json
import os
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import limitcheck as lc
from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.spec.definitions.library import builtin_definitions
from limitcheck.spec.formats import class_data, parse_class
from limitcheck.strategies.drawn_families import family_classes

MORE = {
    "pinned": "all(any(all(K == L for K in H if T <= K) for T in finite_subsets(L)) for L in H)",
    "infinite_core": "infinite(core(H))",
    "almost_disjoint": "all(K == L or finite(K & L) for K in H for L in H)",
    "pairs_meet": "all(infinite(K & L) for K in H for L in H)",
    "no_near_subset": "not any(K != L and infinite(K & L) and finite(K - L) for K in H for L in H)",
}


def timed(work: Callable[..., Any], *args: Any, **keywords: Any) -> tuple[Any, float]:
    """The answer, and the seconds that passed. With --cpu, those that its processes used."""
    start = clock()
    return work(*args, **keywords), clock() - start


def built_in(_: argparse.Namespace) -> None:
    rows = []
    for name in lc.classes():
        for definition in builtin_definitions():
            answer, seconds = timed(lc.decide, name, definition)
            rows.append((seconds, name, definition, answer.holds))
    seconds, name, definition, _ = max(rows)
    unknown = [row[1] for row in rows if row[3] is None]
    print(f"{len(rows) - len(unknown)} of {len(rows)} built-in pairs are decided.")
    print(f"The others are on {', '.join(dict.fromkeys(unknown))}.")
    print(f"The median takes {statistics.median(row[0] for row in rows):.3f} s.")
    print(f"The slowest is {definition} on {name}: {seconds:.2f} s.")


def generated(arguments: argparse.Namespace) -> None:
    """Countable classes, each from a run of its own: one run's draws are alike."""
    chooser, found = random.Random(arguments.seed), {}
    while len(found) < arguments.classes:
        drawn: list[Any] = []
        classes = family_classes(optional=False)
        find_failure(classes, drawn.append, examples=8, seed=chooser.getrandbits(32))
        found[json.dumps(class_data(drawn[-1]))] = class_data(drawn[-1])
    times, names = [], ("angluin", "weak_angluin", "euc")
    for text, data in found.items():
        hypotheses = parse_class(data)
        answers = [timed(lc.decide, hypotheses, name, timeout=30) for name in names]
        settled = all(answer.holds is not None for answer, _ in answers)
        times.append(sum(seconds for _, seconds in answers) if settled else float("inf"))
        if times[-1] > 5:
            print(f"{times[-1]:.1f} s: {text}")
    quick = sum(seconds <= 5 for seconds in times)
    print(f"{quick} of {len(times)} generated classes have all three decided within 5 s in all.")
    print(f"The median takes {statistics.median(times):.2f} s.")
    print(f"{times.count(float('inf'))} have one that is still unknown after 30 s.")


def pairs(arguments: argparse.Namespace) -> None:
    names = [name for name in (*builtin_definitions(), *MORE) if name != "angluin_3"]
    answer, seconds = timed(lc.compare, names, define=MORE, jobs=arguments.jobs, timeout=600)
    print(f"{answer.headline}, in {seconds:.1f} s with {arguments.jobs} job(s).")


PARTS = {"built-in": built_in, "generated": generated, "pairs": pairs}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--classes", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, on a busy machine")
    given = parser.parse_args()
    clock = (lambda: sum(os.times()[:4])) if given.cpu else time.perf_counter
    for part in [given.only] if given.only else PARTS:
        PARTS[part](given)
