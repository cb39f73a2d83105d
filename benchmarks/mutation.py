"""How many small faults the tests of the mathematics notice.

    python benchmarks/mutation.py                              every mutant
    python benchmarks/mutation.py --sample 1000 --seed 1       a random sample
    python benchmarks/mutation.py 'spec/generation/stream*'    some modules

mutmut cannot follow package-dir, so it works on a copy of the last commit, laid out as one package.
The copy's test runs load this file as a pytest plugin.
"""

import argparse
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import chdir
from pathlib import Path
from time import process_time

import pytest
from hypothesis import Phase, settings

ROOT = Path(__file__).resolve().parents[1]
COPY = ROOT / "build" / "mutation"
LEFT_OUT = COPY / "left-out.txt"
PACKAGE = Path("src/limitcheck")
MODULES = ["spec/*", "checkers/kinds/*"]
TESTS = ["tests/spec", "tests/checkers/kinds"]

QUICK_SECONDS = 1
HUNG_SECONDS = 5
MEMORY_BYTES = 4 * 2**30

# By exit status. Only the first two count as noticed.
FATES = {1: "failed", -signal.SIGPROF: "hung", 0: "survived", 5: "unreached", 33: "unreached"}
COLUMNS = ["failed", "hung", "survived", "unreached", "other"]


def mutant_is_active():
    return "__mutmut_" in os.environ["MUTANT_UNDER_TEST"]


left_out = set(LEFT_OUT.read_text().splitlines() if LEFT_OUT.exists() else [])
asked_for = []


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    import limitcheck.spec

    if not Path(limitcheck.spec.__file__).is_relative_to(Path.cwd()):
        raise pytest.UsageError(f"{limitcheck.spec.__file__} is not the mutated copy")
    # Any failing case kills a mutant, so shrinking it would be wasted.
    settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
    settings.load_profile("mutation")
    # pytest would collect a whole file again for each test that mutmut names in it.
    asked_for[:] = [argument for argument in config.args if "::" in argument]
    config.args = list(dict.fromkeys(argument.partition("::")[0] for argument in config.args))
    if mutant_is_active():
        config.option.tbstyle = "no"
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def pytest_collection_modifyitems(items):
    by_id = {item.nodeid: item for item in items if item.nodeid not in left_out}
    items[:] = [by_id[test] for test in asked_for or by_id if test in by_id]


def forget_cached_results():
    """A result cached by an earlier test would hide the code that computes it."""
    for name, module in list(sys.modules.items()):
        if name.startswith("limitcheck."):
            for value in vars(module).values():
                if callable(value) and hasattr(value, "cache_clear"):
                    value.cache_clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Without a mutant, find the tests that are slow or start a process. With one, stop a hang.

    Both go by CPU time, so that a busy machine kills no mutant.
    """
    if mutant_is_active():
        signal.setitimer(signal.ITIMER_PROF, HUNG_SECONDS)
        return (yield)
    start, children = process_time(), resource.getrusage(resource.RUSAGE_CHILDREN)
    result = yield
    forget_cached_results()
    slow = process_time() - start > QUICK_SECONDS
    if slow or resource.getrusage(resource.RUSAGE_CHILDREN) != children:
        left_out.add(item.nodeid)
        LEFT_OUT.write_text("".join(f"{test}\n" for test in sorted(left_out)))
    return result


def lay_out(modules):
    shutil.rmtree(COPY, ignore_errors=True)
    (COPY / PACKAGE.parent).mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", "HEAD"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=COPY, check=True)
    (COPY / "api").rename(COPY / PACKAGE)
    for folder in ("spec", "strategies", "checkers", "cli"):
        (COPY / folder).rename(COPY / PACKAGE / folder)
    options = {
        "source_paths": ["src"],
        "only_mutate": [f"{PACKAGE}/{glob}" for glob in modules],
        "also_copy": ["benchmarks", "docs", "examples"],
        "pytest_add_cli_args_test_selection": TESTS,
        "pytest_add_cli_args": ["-p", "mutation", "-p", "no:cacheprovider"],
        "timeout_constant": 60,  # mutmut's limit is by the wall clock, so keep it out of the way
        "use_git_change_detection": False,
    }
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in options.items()]
    with (COPY / "pyproject.toml").open("a") as file:
        file.writelines(["\n[tool.mutmut]\n", *lines])


def generate():
    """`mutmut run` does this too, but a sample has to be drawn before any mutant runs."""
    with chdir(COPY):
        from mutmut.__main__ import copy_src_dir, create_mutants

        copy_src_dir()
        create_mutants(1)


def statuses():
    """The exit status of each mutant's test run, or None if it has had none."""
    found = {}
    for path in sorted((COPY / "mutants").rglob("*.py.meta")):
        found |= json.loads(path.read_text())["exit_code_by_key"]
    return found


def run(mutants, workers):
    environment = {
        **os.environ,
        "PYTHONPATH": str(ROOT / "benchmarks"),
        "PYTHONHASHSEED": "0",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    command = [Path(sys.executable).with_name("mutmut"), "run", f"--max-children={workers}"]
    if subprocess.call([*command, *mutants], cwd=COPY, env=environment, stdout=sys.stderr):
        sys.exit("mutmut stopped early, so there is no figure")


def show(fates):
    rows = defaultdict(Counter)
    for mutant, fate in fates.items():
        rows["/".join(mutant.split(".")[1:-2])][fate] += 1
    print(f"{'package':28}", *(f"{column:>9}" for column in COLUMNS), f"{'killed':>12}")
    for package, row in [*sorted(rows.items()), ("all", Counter(fates.values()))]:
        killed = row["failed"] + row["hung"]
        score = f"{f'{killed}/{row.total()}':>12} {killed / row.total():6.1%}"
        print(f"{package:28}", *(f"{row[column]:9}" for column in COLUMNS), score)


def main():
    parser = argparse.ArgumentParser(description="Mutation testing of the last commit.")
    parser.add_argument("modules", nargs="*", default=MODULES, help="globs that end in * or .py")
    parser.add_argument("--sample", type=int, help="try only this many mutants, drawn at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()

    lay_out(options.modules)
    generate()
    chosen = mutants = list(statuses())
    if not mutants:
        parser.error(f"nothing to mutate in {' '.join(options.modules)}")
    if options.sample and options.sample < len(mutants):
        chosen = random.Random(options.seed).sample(mutants, options.sample)
    run([] if chosen is mutants else chosen, options.workers)

    found = statuses()
    fates = {mutant: FATES.get(found[mutant], "other") for mutant in sorted(chosen)}
    (COPY / "fates.txt").write_text("".join(f"{fate} {name}\n" for name, fate in fates.items()))
    print(f"{len(chosen):,} of {len(mutants):,} mutants; each is listed in {COPY / 'fates.txt'}")
    show(fates)


if __name__ == "__main__":
    main()
