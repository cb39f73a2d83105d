"""Every trap that is found in generated classes, played against every generator of `play`.

Usage: python benchmarks/traps.py [COUNT [SEED]]
"""

import sys
from collections import Counter

from measuring import agree, table
from sieges import generated

from limitcheck.checkers.attack.offered_generators import GENERATORS
from limitcheck.checkers.attack.playing import against_adversary
from limitcheck.checkers.kinds.families.sieges import find_trap
from limitcheck.spec.formats import parse_class

MISTAKES = 5


def main(count: int = 200, seed: int = 1) -> None:
    beaten: Counter[str] = Counter()
    traps = 0
    for data in generated(count, seed):
        hypotheses = parse_class(data)
        if (trap := find_trap(hypotheses)) is None:
            continue
        traps += 1
        for generator in GENERATORS:
            record = against_adversary(hypotheses, generator, mistakes=MISTAKES)
            noise = sum(call.noisy for call in record.calls)
            agree(noise <= trap.noise, True, f"the noise against {generator} on {data}")
            wrong = sum(record.calls[number - 1].fault is not None for number in record.forced)
            beaten[generator] += wrong == MISTAKES
    title = f"{traps} traps in {count} generated classes, seed {seed}"
    table(title, ["generator", f"traps that forced {MISTAKES} mistakes"], beaten.items())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
