"""A long search for runs that break Theorem 4, on more letters and positions than `verify` uses.

Usage: python benchmarks/skipping.py [COUNT] [SEED]

COUNT instances are drawn on the learner's thresholds, and as many are taken from a sweep of 5,488.
Each is run against every oracle. The learner that does not check its elements is known to be wrong,
so its rows show what the search can find.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.checkers.papers.shuffle.shared.attacks import against_every_oracle
from limitcheck.checkers.papers.shuffle.shared.cases import TreeRun
from limitcheck.checkers.papers.shuffle.shared.families import all_patterns
from limitcheck.checkers.papers.shuffle.theorem_4.tree_promise import WithinBudget
from limitcheck.spec.shuffle import Product
from limitcheck.spec.shuffle.distributions import uniform
from limitcheck.spec.shuffle.skipping import plain_tree_learner, tree_learner
from limitcheck.spec.shuffle.tolerances import skip_errors
from limitcheck.strategies.shuffle_tasks import Task, nearly_fixed, product_task

LEARNERS = {
    "without the check": replace(tree_learner, checks_elements=False),
    "repaired": tree_learner,
    "repaired, plain queries": plain_tree_learner,
}


def drawn(count: int, random: Random) -> Iterator[Task]:
    for _ in range(count):
        s, n = random.choice([2, 3, 3, 3, 4, 5]), random.choice([3, 4, 4, 5, 5, 6, 7, 8, 10])
        yield product_task(random, s, n, TabulatedInstance)


def swept(count: int, random: Random) -> Iterator[Task]:
    """Three uniform positions, and one where b and c each have a probability near ε̄_1."""
    epsilon = Fraction(1, 10)
    first = skip_errors(4, epsilon, 1)[0]
    grid = list(product(all_patterns("abc", 3), range(4), range(1, 5)))
    for target, place, halves in random.sample(grid, min(count, len(grid))):
        laws = [uniform("abc")] * 4
        laws[place] = nearly_fixed("abc", "a", first * halves / 2)
        yield Task(TabulatedInstance(target, Product(laws)), epsilon, 1)


def rows(family: str, tasks: Iterable[Task]) -> Iterator[str]:
    found = {name: [] for name in LEARNERS}
    for instance, epsilon, budget in tasks:
        # A saved case is limited in size, so that it can be summed over. These are not saved.
        case = TreeRun.model_construct(
            target=instance.target,
            distribution=instance.distribution,
            epsilon=epsilon,
            budget=budget,
        )
        for name, learner in LEARNERS.items():
            found[name].append(against_every_oracle(WithinBudget(learner), case, instance))
    for name, results in found.items():
        broken = sum(result.breaking_noise is not None for result in results)
        passes = [result for result in results if result.counts]
        whole = sum(result.every_oracle for result in passes)
        worst = float(max(result.worst for result in results))
        figures = f"{broken} | {len(passes):,} | {whole:,} | {worst:.2g}"
        yield f"| {len(results):,} {family} | {name} | {figures} |"


def main(count: int = 200, seed: int = 0) -> None:
    print("| Instances | Learner | Broken | Non-trivial passes | Every oracle | Worst error/ε |")
    print("|---|---|---|---|---|---|")
    for family in (drawn, swept):
        print(*rows(family.__name__, family(count, Random(seed))), sep="\n", flush=True)
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
