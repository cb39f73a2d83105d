"""limitcheck from Python: `import limitcheck as lc`. docs/reference.md is the guide.

>>> import limitcheck as lc
>>> lc.analyze(lc.family("x >= p", parameters="p")).formula
'NC_n = n'

Each name is imported when it is first used, so the command line starts at once.
"""

from importlib import import_module
from importlib.util import find_spec

__version__ = "0.2.0"

DEFAULT_TIMEOUT = 60.0

_HOMES = {
    "answers": "Answer",
    "building": "classes family finite_class load regions save",
    "checkers.runner.deadlines": "Stopped",
    "questions.attack_result": "assert_generates attack indexed",
    "questions.class_analysis": "analyze",
    "questions.compared_definitions": "compare",
    "questions.conformance_run": "conform conformance_cases vectors",
    "questions.conjecture_search": "find refute",
    "questions.decided_definition": "decide",
    "questions.learned_pattern": "learn",
    "questions.measured_experiment": "experiment",
    "questions.played_game": "play",
    "questions.replayed_file": "replay",
    "questions.sample_closure": "closure",
    "questions.verification": "show verify",
    "questions.written_report": "report",
    "spec": "INF InputError",
    "spec.generation": "Unsettled",
    "asking_conjectures": "find refute",
}

__all__ = sorted({name for names in _HOMES.values() for name in names.split()})


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split() and find_spec(module := f"{__name__}.{home}"):  # noqa: SIM102
            if hasattr(import_module(module), name):
                return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
