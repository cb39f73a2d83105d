"""limitcheck from Python: `import limitcheck as lc`. docs/reference.md is the guide.

>>> import limitcheck as lc
>>> lc.analyze(lc.family("x >= p", parameters="p")).formula
'NC_n = n'

Each name is imported when it is first used, so the command line starts at once.
"""

from os import getpid
from threading import RLock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limitcheck.answers import Answer
    from limitcheck.building import classes, family, finite_class, load, regions, save
    from limitcheck.checkers.runner.deadlines import Stopped
    from limitcheck.questions.attack_result import assert_generates, attack, indexed
    from limitcheck.questions.class_analysis import analyze
    from limitcheck.questions.compared_definitions import compare
    from limitcheck.questions.conformance_run import conform, conformance_cases, vectors
    from limitcheck.questions.conjecture_search import find, refute
    from limitcheck.questions.decided_definition import decide
    from limitcheck.questions.learned_pattern import learn
    from limitcheck.questions.measured_experiment import experiment
    from limitcheck.questions.played_game import play
    from limitcheck.questions.replayed_file import replay
    from limitcheck.questions.sample_closure import closure
    from limitcheck.questions.verification import show, verify
    from limitcheck.questions.written_report import report
    from limitcheck.spec.errors import InputError, Unsettled
    from limitcheck.spec.sizes import INF

__version__ = "0.2.0"

DEFAULT_TIMEOUT = 60.0

__all__ = [
    "INF",
    "Answer",
    "InputError",
    "Stopped",
    "Unsettled",
    "analyze",
    "assert_generates",
    "attack",
    "classes",
    "closure",
    "compare",
    "conform",
    "conformance_cases",
    "decide",
    "experiment",
    "family",
    "find",
    "finite_class",
    "indexed",
    "learn",
    "load",
    "play",
    "refute",
    "regions",
    "replay",
    "report",
    "save",
    "show",
    "vectors",
    "verify",
]

_HOMES = {
    ".answers": "Answer",
    ".building": "classes family finite_class load regions save",
    ".checkers.runner.deadlines": "Stopped",
    ".questions.attack_result": "assert_generates attack indexed",
    ".questions.class_analysis": "analyze",
    ".questions.compared_definitions": "compare",
    ".questions.conformance_run": "conform conformance_cases vectors",
    ".questions.conjecture_search": "find refute",
    ".questions.decided_definition": "decide",
    ".questions.learned_pattern": "learn",
    ".questions.measured_experiment": "experiment",
    ".questions.played_game": "play",
    ".questions.replayed_file": "replay",
    ".questions.sample_closure": "closure",
    ".questions.verification": "show verify",
    ".questions.written_report": "report",
    ".spec.sizes": "INF",
    ".spec.errors": "InputError Unsettled",
}

_loading: "dict[int, RLock]" = {}
"""Threads load in turn, or Python's own locks on modules can deadlock. A fork gets a new lock."""

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with _loading.setdefault(getpid(), RLock()):
            from limitcheck.spec.exports import exported

            return exported(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
