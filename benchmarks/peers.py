"""The fastest thing that we know a user could write in place of limitcheck.

Usage: python benchmarks/peers.py REGIONS.json NOISE SECONDS  prints bounds on NC_n.

It gives the raw definition to CP-SAT with 8 workers, which bring in more strategies even on two
cores. That is over ten times faster than CP-SAT's defaults, or than Z3's optimiser.
"""

import json
import sys
from pathlib import Path
from typing import Any


def cp_sat(regions: list[dict[str, Any]], noise: int, seconds: float) -> tuple[int, int]:
    """Choose the consistent hypotheses, and how many points to take from each Venn region."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    taken = [model.new_int_var(0, noise if r["size"] == "inf" else r["size"], "") for r in regions]
    names = sorted({name for region in regions for name in region["in"]})
    consistent = {name: model.new_bool_var(name) for name in names}
    for region in regions:
        if region["size"] == "inf":
            model.add_bool_or([consistent[name] for name in names if name not in region["in"]])
    for name in names:
        missed = [w for w, region in zip(taken, regions, strict=True) if name not in region["in"]]
        model.add(sum(missed) <= noise).only_enforce_if(consistent[name])
    model.maximize(sum(taken))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 8
    solver.parameters.max_time_in_seconds = seconds
    solver.solve(model)
    return round(solver.objective_value), round(solver.best_objective_bound)


if __name__ == "__main__":
    file, noise, seconds = sys.argv[1:]
    print(list(cp_sat(json.loads(Path(file).read_text())["regions"], int(noise), float(seconds))))
