"""How often, and how soon, `analyze` decides generation in the limit for uncountable classes.

Each class gets the rules and the deadline that the command would give it. Afterwards every rule is
run on it, whether or not its notion was still open, and no two may contradict each other.
"""

import argparse
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from measuring import command, duration, table

from limitcheck.checkers.claims.drawing import find_failure
from limitcheck.checkers.kinds.families.families_notions import RULES
from limitcheck.checkers.kinds.implications import known_noise
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.questions.class_analysis import findings
from limitcheck.spec.formats import class_data, parse_class
from limitcheck.strategies import uncountable_classes

NOTIONS = ("in-the-limit", "noisy-in-the-limit")
SEPARATIONS = (
    "spine-and-ribs",
    "two-noisy-points",
    "tails-or-negatives",
    "union-of-two-generatable",
    "negatives-or-positives",
    "ascending-columns",
)
ANSWERS = {True: "yes", False: "no", None: "unknown"}


def generated(count: int, seed: int) -> list[dict[str, Any]]:
    """Distinct class files, without those whose infinite core decides every notion at once.

    The draws of one Hypothesis run resemble each other, so each class comes from a run of its own.
    """
    chooser = random.Random(seed)
    found: dict[str, dict[str, Any]] = {}
    while len(found) < count:
        drawn: list[Any] = []
        find_failure(uncountable_classes(), drawn.append, examples=8, seed=chooser.getrandbits(32))
        if drawn[-1].core().is_finite():
            found[json.dumps(class_data(drawn[-1]))] = class_data(drawn[-1])
    return list(found.values())


def answers(data: dict[str, Any]) -> Iterator[tuple[str, object, str]]:
    """A.3, the first failing level and 2.7, as the rules find them, until all three are known."""
    for news in findings(parse_class(data), (0, 1)):
        if "notions" in news:
            quiet, noisy = (news["notions"][notion].answer for notion in NOTIONS)
            yield quiet, (failing := news["known_noise"].first_failing), noisy
            if "unknown" not in (quiet, noisy) and failing is not None:
                return


def check_all_rules(data: dict[str, Any]) -> None:
    """Raises `InternalError` if two rules disagree."""
    hypotheses = parse_class(data)
    known_noise([fact for _, rule in RULES for fact in rule(hypotheses)])


def separations() -> Iterator[tuple[object, ...]]:
    for name in SEPARATIONS:
        run = command("analyze", name, "--json")
        result = json.loads(run.answer[1])
        quiet, noisy = (ANSWERS[result["notions"][notion]["holds"]] for notion in NOTIONS)
        failing = result["known_noise"]["first_failing"]
        yield name, quiet, failing, noisy, duration(run.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="how many classes to generate")
    parser.add_argument("--seed", type=int, default=2025)
    parser.add_argument("--seconds", type=float, default=10, help="the deadline for each class")
    options = parser.parse_args()
    columns = ("class", "A.3", "first failing level", "2.7", "whole command")
    table("The separating classes", columns, separations())

    outcomes: Counter[tuple[object, ...]] = Counter()
    times, compared = [], 0
    for data in generated(options.count, options.seed):
        found: tuple[str, object, str] = "unknown", None, "unknown"
        start, seconds = time.perf_counter(), None
        with suppress(Stopped):
            for found in follow(Deadline(options.seconds), answers, data):
                if seconds is None and "unknown" not in found:
                    times.append(seconds := time.perf_counter() - start)
        outcomes[found] += 1
        if seconds is None:
            print("undecided:", json.dumps(data), flush=True)
        with suppress(Stopped):
            call(Deadline(options.seconds), check_all_rules, data)
            compared += 1
    columns = ("A.3", "first failing level", "2.7", "classes")
    rows = ((*outcome, count) for outcome, count in outcomes.most_common())
    table(f"{options.count} generated classes, from the seed {options.seed}", columns, rows)
    print(
        f"\nBoth notions were decided for {len(times)} within {options.seconds:g} s "
        "in a median of "
        f"{duration(statistics.median(times))} and at most {duration(max(times))}. "
        f"All rules ran to the end on {compared}, and none contradicted another."
    )


if __name__ == "__main__":
    main()
