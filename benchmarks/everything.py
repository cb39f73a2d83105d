"""Time every command and its Python function, at a usual size and at ten times that.

    python benchmarks/everything.py [--seed N] [--only WORD ...] [--worst N]

Each built-in class is used, and inputs that the seed generates. A time is the CPU time of all
processes. The command's includes start-up, and the function's is that of the call alone, in an
interpreter that has made one like it. Growth compares the function's two times.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import workloads
from measuring import duration, table

import limitcheck as lc
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.processes import call
from limitcheck.spec.formats.documents import portable

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
LIMIT = 30
"""Each run is stopped after this many seconds."""

GENERATOR = """
import limitcheck as lc
from limitcheck.checkers import fast_dimension
from limitcheck.spec.generation import uniform_generator
right = uniform_generator(lc.load("evens-odds"), fast_dimension)
def first(examples):
    return examples[0]
"""


@dataclass(frozen=True)
class Call:
    """One question. Its options are the function's keywords and, with dashes, the flags."""

    name: str
    arguments: tuple[Any, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    program: tuple[str, ...] = ()

    def command_seconds(self) -> float:
        line = [sys.executable, "-m", "limitcheck.cli", self.name, *map(str, self.arguments)]
        for key, value in (self.options | {"timeout": LIMIT}).items():
            line += [f"--{key.replace('_', '-')}", *([] if value is True else [str(value)])]
        before = _cpu()
        done = subprocess.run(
            [*line, *["--"] * bool(self.program), *self.program], capture_output=True
        )
        if done.returncode not in (0, 1, 3):
            sys.exit(f"{self.name} {self.arguments}: {done.stderr.decode()}")
        return _cpu() - before

    def ask(self) -> str:
        given = [list(self.program)] if self.program else self.arguments
        try:
            return str(getattr(lc, self.name)(*given, **self.options, timeout=LIMIT))
        except lc.Stopped as reason:
            return str(reason)

    def function_seconds(self) -> float:
        before, start = _cpu(), time.perf_counter()
        self.ask()
        return LIMIT if time.perf_counter() - start >= LIMIT else _cpu() - before


def _cpu() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _written(name: str, text: str) -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def _class_file(data: workloads.Data) -> str:
    text = json.dumps(data)
    return _written(f"class-{abs(hash(text))}.json", text)


def _sample(name: str, size: int, seed: int) -> str:
    """Scattered points of one member, so that the version space is not empty."""

    def points() -> str:
        member = next(iter(lc.load(name)))
        return json.dumps(
            portable(random.Random(seed).sample(member.support.first(2 * size), size))
        )

    return call(Deadline(), points)


def _labelled(rows: int, seed: int) -> str:
    draw = random.Random(seed)
    strings = ("".join(draw.choices("abcd", k=16)) for _ in range(rows))
    lines = (f"{s},{int(all(a in rest for rest in [iter(s)] for a in 'badc'))}" for s in strings)
    return _written(f"strings-{rows}.csv", "\n".join(["string,label", *lines]))


def _saved(question: Call) -> str:
    getattr(lc, question.name)(*question.arguments, **question.options).save("saved.json")
    return _written(f"saved-{abs(hash(repr(question)))}.json", Path("saved.json").read_text())


Job = tuple[str, Callable[[int], Call], int | None]
"""A title, the question at a size, and the usual size. None means that it has only one."""


def jobs(seed: int) -> Iterator[Job]:
    mine, seeded = _written("mine.py", GENERATOR), {"seed": seed}
    for c in lc.classes():
        yield f"analyze {c}", lambda _, c=c: Call("analyze", (c,)), None
        yield f"decide {c}", lambda _, c=c: Call("decide", (c,)), None
        yield (
            f"closure {c}, points",
            lambda k, c=c: Call("closure", (c,), {"sample": _sample(c, k, seed), "noise": 1}),
            100,
        )
        yield f"play {c}, rounds", lambda k, c=c: Call("play", (c,), {"rounds": k}), 100
        yield (
            f"attack {c}, a wrong generator",
            lambda _, c=c: Call("attack", (c, f"{mine}:first"), {"threshold": 9} | seeded),
            None,
        )
    files: dict[str, Callable[[int], workloads.Data]] = {
        "disjoint hypotheses": workloads.disjoint,
        "residue classes": lambda k: workloads.formulas(f"x % {k} == {i}" for i in range(k)),
        "random regions of 16 hypotheses": lambda k: workloads.random_class(16, 6 * k, 0.6, seed),
    }
    for title, data in files.items():
        for name in ("analyze", "decide", "play"):
            yield f"{name}, {title}", lambda k, n=name, d=data: Call(n, (_class_file(d(k)),)), 20
    yield (
        "attack, games of a right generator",
        lambda k: Call("attack", ("evens-odds", f"{mine}:right"), {"games": k} | seeded),
        100,
    )
    yield "compare", lambda _: Call("compare", ("angluin", "weak_angluin", "euc")), None
    yield "refute, slope", lambda k: Call("refute", (f"NC(H, n) <= {k}*n + C(H)",), seeded), 2
    yield "find, value", lambda k: Call("find", (f"NC(H, 1) == {k}",), seeded), 3
    union = "implies(uniform(H) and countable(G), in_the_limit(H | G))"
    yield "refute, a union", lambda _: Call("refute", (union,), seeded), None
    program = (sys.executable, str(EXAMPLES / "conformance" / "implementation.py"))
    yield "conform, draws", lambda k: Call("conform", (), {"draws": k} | seeded, program), 10
    yield "vectors", lambda _: Call("vectors", ("vectors",)), None
    yield (
        "replay, rounds",
        lambda k: Call("replay", (_saved(Call("play", ("columns",), {"rounds": k})),)),
        200,
    )
    yield "learn, strings", lambda k: Call("learn", (_labelled(k, seed),), seeded), 5000
    yield "experiment, runs", lambda k: Call("experiment", (), {"length": 8, "runs": k}), 2
    yield "show", lambda _: Call("show", ("theorem-4",), seeded), None
    yield "verify", lambda _: Call("verify", (), seeded), None
    yield "report", lambda _: Call("report", ("page.html", "tails"), {"no_claims": True}), None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="*", default=[""], help="titles that hold one of these")
    parser.add_argument("--worst", type=int, default=15, help="the rows of each table")
    options = parser.parse_args()
    rows, asked = [], set()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for title, question, size in jobs(options.seed):
            if not any(word in title for word in options.only):
                continue
            usual = question(size or 0)
            if usual.name not in asked:
                asked.add(usual.name)
                usual.ask()
            small = usual.function_seconds()
            large = question(10 * size).function_seconds() if size else 0.0
            rows.append(
                (f"{title}: {size}" if size else title, usual.command_seconds(), small, large)
            )
            print(*rows[-1], file=sys.stderr)
    for heading, badness in {
        "The longest": lambda row: max(row[1:]),
        "The fastest growing": lambda row: row[3] / row[2],
    }.items():
        table(
            heading,
            ("Question and size", "Command", "Function", "At ten times the size", "Growth"),
            (
                (
                    title,
                    duration(whole),
                    duration(small),
                    *([duration(large), f"{large / small:.1f}"] if large else ["", ""]),
                )
                for title, whole, small, large in sorted(rows, key=badness, reverse=True)[
                    : options.worst
                ]
            ),
        )


if __name__ == "__main__":
    main()
