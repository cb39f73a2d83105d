"""A long search for runs that break Theorem 4, on more letters and positions than `verify` uses.

Usage: python benchmarks/skipping.py [COUNT] [SEED]

Each instance is drawn on the learner's thresholds, and run against every oracle. The learner that
does not check its elements is known to be wrong, so its row shows what the search can find.
"""

import sys
import time
from dataclasses import replace
from random import Random

from limitcheck.checkers.fast.query_tables import TabulatedInstance
from limitcheck.checkers.papers.shuffle.shared.attacks import against_every_oracle
from limitcheck.checkers.papers.shuffle.shared.cases import TreeRun
from limitcheck.checkers.papers.shuffle.theorem_4.runs import WithinBudget
from limitcheck.spec.shuffle.skipping import plain_tree_learner, tree_learner
from limitcheck.strategies.shuffle_tasks import product_task

LEARNERS = {
    "without the check": replace(tree_learner, checks_elements=False),
    "repaired": tree_learner,
    "repaired, plain queries": plain_tree_learner,
}


def main(count: int = 200, seed: int = 0) -> None:
    random, start = Random(seed), time.process_time()
    found = {name: [] for name in LEARNERS}
    for _ in range(count):
        s, n = random.choice([2, 3, 3, 3, 4, 5]), random.choice([3, 4, 4, 5, 5, 6, 7, 8, 10])
        instance, epsilon, budget = product_task(random, s, n, TabulatedInstance)
        # A saved case is limited in size, so that it can be summed over. These are not saved.
        case = TreeRun.model_construct(
            target=instance.target,
            distribution=instance.distribution,
            epsilon=epsilon,
            budget=budget,
        )
        for name, learner in LEARNERS.items():
            found[name].append(against_every_oracle(WithinBudget(learner), case, instance))

    print(f"{count:,} instances, s ≤ 5, n ≤ 10, C ≤ 2: {time.process_time() - start:.0f} CPU s")
    print("| Learner | Broken | Non-trivial passes | With every oracle | Worst error/ε of a pass |")
    print("|---|---|---|---|---|")
    for name, results in found.items():
        broken = sum(result.breaking_noise is not None for result in results)
        passes = [result for result in results if result.counts]
        whole = sum(result.every_oracle for result in passes)
        worst = float(max(result.worst for result in results))
        print(f"| {name} | {broken} | {len(passes):,} | {whole:,} | {worst:.3g} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
