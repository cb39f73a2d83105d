"""Measure limitcheck against its peers and its targets, and print the tables of the manual.

Usage: python benchmarks/run.py [SECTION]...  The exit status is 1 if any answers disagree.
"""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.util import find_spec
from itertools import islice
from math import log2
from pathlib import Path
from typing import Any, TypeAlias

import peers
import workloads
from measuring import agree, command, duration, in_process, table, target
from workloads import Data

Rows: TypeAlias = Iterator[list[object]]

NOISE = 3
SOLVER_SECONDS = 15
COMMAND_SECONDS = 10


def _engine(data: Data) -> Callable[[], Any]:
    from limitcheck.checkers.dimension.engines import analyze
    from limitcheck.spec.formats import parse_class

    hypotheses = parse_class(data)
    return lambda: [(line.slope, line.intercept) for line in analyze(hypotheses).lines]


def _at(lines: Any, noise: int) -> int:
    return max((slope * noise + intercept for slope, intercept in lines), default=0)


def _against_solvers() -> Rows:
    solvers = [
        ("z3", peers.z3_optimize),
        ("ortools.sat.python.cp_model", peers.cp_sat),
        ("ortools.sat.python.cp_model", partial(peers.cp_sat, workers=8)),
    ]
    for members, regions, seed in [(12, 40, 0), (16, 60, 0), (16, 60, 1), (16, 60, 2)]:
        data = workloads.random_class(members, regions, 0.6, seed)
        ours, problem = in_process(_engine, data), (peers.table(data), members, NOISE)
        runs = [
            in_process(partial, solver, *problem, SOLVER_SECONDS, library=library)
            for library, solver in solvers
        ]
        for run in runs:
            if run.answer is not None:
                agree(_at(ours.answer, NOISE), run.answer, f"NC_{NOISE} of a random class")
        cells = [f"over {SOLVER_SECONDS} s" if run.answer is None else run for run in runs]
        ratios = [min(run.seconds for run in rivals) / ours.seconds for rivals in (runs[:2], runs)]
        judged = [f"{r:,.0f}" + f", {target(r >= 500)}" * (members == 16) for r in ratios]
        yield [f"{members} × {regions}", seed, _at(ours.answer, NOISE), ours, *cells, *judged]


def solvers() -> None:
    if find_spec("ortools") is None:
        sys.exit("the solvers section needs OR-Tools: pip install '.[bench]'")
    columns = ["class", "seed", f"NC_{NOISE}", "limitcheck, all n", "Z3 Optimize", "CP-SAT"]
    columns += ["CP-SAT, 8 workers", "ratio to defaults", "ratio to the best"]
    table(f"Solvers, at n = {NOISE}", columns, _against_solvers())


def _against_enumeration() -> Rows:
    cases = [(16, 60, 0.6, 0), (32, 120, 0.6, 0), *((64, 200, 0.4, seed) for seed in range(3))]
    for members, regions, density, seed in cases:
        data = workloads.random_class(members, regions, density, seed)
        ours = in_process(_engine, data)
        plain = in_process(partial, peers.mmcs, peers.table(data), members)
        # Beyond the largest intercept the steepest line leads, so these levels decide for all n.
        for noise in range(max(plain.answer.values()) + 2):
            agree(_at(ours.answer, noise), _at(plain.answer.items(), noise), f"NC_{noise}")
        ratio = plain.seconds / ours.seconds
        judged = f"{ratio:.1f}" + f", {target(ratio >= 2)}" * (members == 64)
        yield [f"{members} × {regions}", seed, ours, plain, judged]


def enumeration() -> None:
    columns = ["class", "seed", "limitcheck", "plain MMCS", "ratio"]
    table("Plain enumeration, all n", columns, _against_enumeration())


def _analyzed(cases: list[workloads.Easy]) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "class.json")
        for name, data, formula, *options in cases:
            file.write_text(json.dumps(data))
            run = command("analyze", str(file), f"--timeout={COMMAND_SECONDS}", *options)
            status, output = run.answer
            if status == 3:
                yield [name, "unknown", f"over {COMMAND_SECONDS} s", target(False)]
                continue
            printed = [line for line in output.splitlines() if line.startswith("NC_n = ")]
            agree((status, printed), (0, [f"NC_n = {formula}"]), name)
            yield [name, formula, run, target(run.seconds < 5 and run.megabytes < 500)]


def easy() -> None:
    columns = ["class", "NC_n", "`limitcheck analyze`", "5 s, 500 MB"]
    table("Easy classes, as regions", columns, _analyzed(workloads.easy_regions()))
    table("Easy classes, as formulas", columns, _analyzed(workloads.easy_formulas()))


def _starts() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "class.json")
        file.write_text(json.dumps(workloads.sharing(3)))
        for name, arguments, goal in [
            ("`limitcheck --help`", ["--help"], 0.3),
            ("`limitcheck analyze`, 2 hypotheses in 3 regions", ["analyze", str(file)], 0.6),
        ]:
            run = command(*arguments)
            agree(run.answer[0], 0, f"the exit status of {name}")
            yield [name, run, f"{goal} s, {target(run.seconds < goal)}"]


def startup() -> None:
    table("Start-up", ["command", "time", "target"], _starts())


def _game(name: str, rounds: int) -> Callable[[], bool]:
    """Three noisy examples, then the target in order. The answer is whether the end is right."""
    from limitcheck.checkers.dimension.engines import fast_dimension
    from limitcheck.checkers.fast import generators as fast
    from limitcheck.spec import generation as spec
    from limitcheck.spec.formats import parse_class

    shared = "inf" if name == "Theorem 3.1" else 5
    hypotheses = parse_class(workloads.sharing(shared))
    wanted, other = (h.support for h in hypotheses)
    examples = [*(other - wanted).first(3), *islice(wanted, rounds - 3)]
    chain = cache(hypotheses.first)
    new_generator = {
        "Theorem 3.1": lambda: fast.CoreGenerator(hypotheses),
        "Appendix E": lambda: fast.UniformGenerator(hypotheses, fast_dimension),
        "Appendix G": lambda: fast.RaceGenerator([other, wanted]),
        "Algorithm 1": lambda: spec.window_generator(spec.closure_generator(hypotheses)),
        "Appendix F": lambda: spec.non_uniform_generator(chain, fast_dimension),
    }[name]

    def play() -> bool:
        last = spec.play(new_generator(), examples)[-1].output
        return last in wanted and last not in examples

    return play


def _games(names: list[str], lengths: list[int]) -> Rows:
    for name in names:
        runs = [in_process(_game, name, rounds) for rounds in lengths]
        agree([run.answer for run in runs], [True] * len(runs), f"the last outputs of {name}")
        each = [run.seconds / rounds for run, rounds in zip(runs, lengths, strict=True)]
        exponent = log2(each[-1] / each[-2]) / log2(lengths[-1] / lengths[-2])
        yield [name, *map(duration, each), f"t^{exponent:.2f}", f"{runs[-1].megabytes:.0f} MB"]


def generators() -> None:
    for title, names, lengths in [
        ("Incremental generators", ["Theorem 3.1", "Appendix E", "Appendix G"], [10_000, 100_000]),
        ("Other generators", ["Algorithm 1", "Appendix F"], [100, 200, 400]),
    ]:
        columns = ["generator", *(f"{t:,} examples" for t in lengths), "growth", "memory"]
        table(f"{title}, mean time per round", columns, _games(names, lengths))


SECTIONS = {f.__name__: f for f in (solvers, enumeration, easy, startup, generators)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(f"usage: python benchmarks/run.py [{' | '.join(SECTIONS)}]...")
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
