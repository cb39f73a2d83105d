"""Running the command line as a user would."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
STORED = ROOT / "tests" / "stored"
LIMITCHECK = [sys.executable, "-m", "limitcheck.cli"]


def run(*arguments, status=0, cwd=None, program=LIMITCHECK):
    """Run limitcheck, and insist on its exit status."""
    command = [*program, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd, timeout=500)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def run_json(command, *arguments, status=0):
    return json.loads(run(command, "--json", *arguments, status=status).stdout)


def run_without_z3(*arguments):
    """Run limitcheck where importing Z3 fails, and insist that it succeeds."""
    script = "import sys; sys.modules['z3'] = None; from limitcheck.cli import main; main()"
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=500)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


_STOPPING = """
from pathlib import Path
from limitcheck.cli import main
from limitcheck.render import progress

said = []
progress.Progress.update = lambda self, text: said.append(text)

class Conditional(progress.Deadline):
    def elapsed(self):
        return self.seconds if {condition} else 0

progress.Deadline = Conditional
main()
"""


def stopping_when(condition):
    """A limitcheck whose `--timeout` runs out once an expression is true, at any machine's speed.

    The expression may use `Path`, and `said`, which lists the command's reports of progress.
    """
    return [sys.executable, "-c", _STOPPING.format(condition=condition)]


def run_until(condition, command, *arguments):
    """Run a command until its time runs out, as `stopping_when` has it."""
    program = stopping_when(condition)
    return run(command, "--timeout", 400, *arguments, status=3, program=program)
