"""limitcheck from Python: `import limitcheck as lc`. docs/python.md is the guide.

>>> import limitcheck as lc
>>> lc.analyze(lc.family("x >= p", parameters="p")).formula
'NC_n = n'

Each name is imported when it is first used, so the command line starts at once.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from limitcheck.analyses import ClassAnalysis, analyze
    from limitcheck.answers import Answer
    from limitcheck.asking import closure, find, play, refute, replay, show, verify
    from limitcheck.building import classes, family, finite_class, load, regions, save
    from limitcheck.checkers.runner.deadlines import Stopped
    from limitcheck.spec import INF, InputError
    from limitcheck.spec.generation import Unsettled

__all__ = [
    "INF",
    "Answer",
    "ClassAnalysis",
    "InputError",
    "Stopped",
    "Unsettled",
    "analyze",
    "classes",
    "closure",
    "family",
    "find",
    "finite_class",
    "load",
    "play",
    "refute",
    "regions",
    "replay",
    "save",
    "show",
    "verify",
]

_HOMES = {
    "analyses": "ClassAnalysis analyze",
    "answers": "Answer",
    "building": "classes family finite_class load regions save",
    "checkers.runner.deadlines": "Stopped",
    "asking": "closure find play refute replay show verify",
    "spec": "INF InputError",
    "spec.generation": "Unsettled",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
