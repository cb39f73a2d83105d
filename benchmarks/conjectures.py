"""How long `limitcheck refute` takes, as a user runs it, and whether its searches agree."""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from limitcheck.spec.generation import NOTIONS

TRUE = [
    "implies(n <= m, NC(H,n) <= NC(H,m))",
    "2*NC(H,n+1) <= NC(H,n) + NC(H,n+2)",
    "NC(H,n+m) <= NC(H,n) + NC(H,m)",
    "implies(n >= 1, NC(H,n) <= n*NC(H,1))",
    "implies(n >= 2, NC(H,n-1) >= isqrt(NC(H,n)))",
    "NC(H,n) <= n*size(H) + C(H)",
    "implies(H <= G, NC(H,n) <= NC(G,n))",
    "implies(in_the_limit(H) and finite(G), in_the_limit(H|G))",
    "noisy_in_the_limit(H) == in_the_limit(add_finite(H))",
    "implies(antichain(H), angluin(H))",
]
FALSE = [
    "NC(H,n) <= 2*n + C(H)",
    "NC(H,1) == inf or NC(H,n) <= 20*n + C(H)",
    "implies(uniform(H) and countable(G), in_the_limit(H|G))",
    "implies(weak_angluin(H), angluin(H))",
    *(f"implies({p}(H) and {p}(G), {p}(H|G))" for p in (n.replace("-", "_") for n in NOTIONS)),
]
OPEN = [
    "implies(in_the_limit(H|G) and in_the_limit(G|F) and in_the_limit(H|F), in_the_limit(H|G|F))",
    "implies(euc(H), noisy_in_the_limit(H))",
]
"""No theorem here proves these, so every search runs to its end."""


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _run(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, "-m", "limitcheck.cli", *arguments]
    return subprocess.run(command, capture_output=True, check=False)


def time_command(conjecture: str) -> str:
    """One row: the whole command, with start-up, and whether what it saved replays."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "case.json")
        start, cpu = time.monotonic(), _cpu()
        result = json.loads(_run("refute", "--json", conjecture, "--save", str(saved)).stdout)
        seconds = f"{time.monotonic() - start:5.1f} s ({_cpu() - cpu:4.1f} s of CPU)"
        lines = [f"{scope['verdict']}: {scope['text']}" for scope in result["scopes"]]
        if saved.exists():
            lines.append(f"replay exits with {_run('replay', str(saved)).returncode}")
    return "\n    ".join([f"{seconds}  {result['verdict']}  {conjecture}", *lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generated", type=int, default=300, help="conjectures for each check")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for conjecture in TRUE + FALSE + OPEN:
        print(time_command(conjecture), flush=True)

    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from support.conjectures import compare_with_brute_force, cross_check

    random, count = Random(arguments.seed), arguments.generated
    outcomes = Counter(compare_with_brute_force(random, 3) for _ in range(count))
    print(f"No disagreement with brute force, up to 3 hypotheses: {dict(outcomes)}", flush=True)
    outcomes = Counter(cross_check(random, 4, 10) for _ in range(count))
    print(f"No proof contradicted by 4 hypotheses, or by 10 candidates: {dict(outcomes)}")


if __name__ == "__main__":
    main()
