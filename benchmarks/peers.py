"""What a user would write in place of limitcheck. Each takes a table of Venn regions."""

from collections.abc import Sequence
from typing import Any, TypeAlias

Table: TypeAlias = Sequence[tuple[frozenset[int], int | None]]
"""For each region, the hypotheses that it lies in and its size, which is None if infinite."""


def table(data: dict[str, Any]) -> Table:
    """The regions of class-file data whose hypotheses are named h0, h1, …."""
    return [
        (frozenset(int(name[1:]) for name in r["in"]), None if r["size"] == "inf" else r["size"])
        for r in data["regions"]
    ]


def z3_optimize(regions: Table, members: int, noise: int, seconds: float) -> int | None:
    """NC_n by the raw encoding in Z3's optimiser, or None if time runs out."""
    import z3

    solver = z3.Optimize()
    solver.set(timeout=round(1000 * seconds))
    taken = [z3.Int(f"w{r}") for r in range(len(regions))]
    ok = [z3.Bool(f"ok{i}") for i in range(members)]
    for w, (inside, size) in zip(taken, regions, strict=True):
        # Z3 is far slower if told that at most `noise` points of an infinite region are taken.
        lacked = z3.Or([ok[i] for i in range(members) if i not in inside])
        solver.add(w >= 0, lacked if size is None else w <= size)
    for i in range(members):
        missed = [w for w, (inside, _) in zip(taken, regions, strict=True) if i not in inside]
        solver.add(z3.Implies(ok[i], z3.Sum(missed) <= noise))
    total = solver.maximize(z3.Sum(taken))
    return int(total.value().as_long()) if solver.check() == z3.sat else None


def cp_sat(
    regions: Table, members: int, noise: int, seconds: float, workers: int = 0
) -> int | None:
    """NC_n by the raw encoding in CP-SAT, or None if time runs out.

    By default there is a worker for each core. Eight bring in more strategies, even on two cores.
    """
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    taken = [model.new_int_var(0, noise if size is None else size, "") for _, size in regions]
    ok = [model.new_bool_var("") for _ in range(members)]
    for inside, size in regions:
        if size is None:
            model.add_bool_or([ok[i] for i in range(members) if i not in inside])
    for i in range(members):
        missed = [w for w, (inside, _) in zip(taken, regions, strict=True) if i not in inside]
        model.add(sum(missed) <= noise).only_enforce_if(ok[i])
    model.maximize(sum(taken))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = workers
    solver.parameters.max_time_in_seconds = seconds
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


def mmcs(regions: Table, members: int) -> dict[int, int]:
    """The largest intercept of each slope, by Murakami and Uno's MMCS on bitsets, unpruned."""
    edges = [
        sum(1 << i for i in range(members) if i not in inside)
        for inside, size in regions
        if size is None
    ]
    finite = [(inside, size) for inside, size in regions if size is not None]
    meets = [sum(1 << e for e, edge in enumerate(edges) if edge >> i & 1) for i in range(members)]
    holds = [
        sum(1 << r for r, (inside, _) in enumerate(finite) if i in inside) for i in range(members)
    ]
    best: dict[int, int] = {}

    def extend(critical: list[int], unmet: int, free: int, shared: int) -> None:
        if not unmet:
            size = 0
            while shared:
                size += finite[(shared & -shared).bit_length() - 1][1]
                shared &= shared - 1
            if size > best.get(len(critical), -1):
                best[len(critical)] = size
            return
        branches, rest = free, unmet
        while rest:
            options = edges[(rest & -rest).bit_length() - 1] & free
            if options.bit_count() < branches.bit_count():
                branches = options
            rest &= rest - 1
        free &= ~branches
        while branches:
            bit = branches & -branches
            branches ^= bit
            i = bit.bit_length() - 1
            spared = ~meets[i]
            still = [mask & spared for mask in critical]
            if all(still):
                still.append(unmet & meets[i])
                extend(still, unmet & spared, free, shared & holds[i])
                free |= bit

    extend([], (1 << len(edges)) - 1, (1 << members) - 1, (1 << len(finite)) - 1)
    return best
