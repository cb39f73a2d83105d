"""Optional dependencies."""

from importlib.util import find_spec

from limitcheck.spec import InputError


def require_extra(extra: str, *modules: str) -> None:
    """Stop with an install hint unless all the modules of an extra are installed."""
    for module in modules:
        if find_spec(module) is None:
            raise InputError(
                f"this needs {module}; in a clone of limitcheck, run: pip install '.[{extra}]'"
            )
