"""`public_api.txt` lists what users may rely on. It may gain lines and optional parameters only."""

import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import get_origin

from typer.main import get_command

from limitcheck.cli.app import app

MODULES = [
    "",
    "spec",
    "spec.formats",
    "spec.generation",
    "spec.kinds",
    "spec.shuffle",
    "strategies",
    "strategies.shuffle",
    "checkers",
    "checkers.conformance",
    "checkers.conjectures",
    "checkers.fast",
    "checkers.kinds",
    "cli",
]


def parameters(value):
    """The parameters without their types; `=…` marks a default. A type alias has none."""
    if get_origin(value) is not None:
        return ""
    if inspect.isclass(value) and issubclass(value, Enum):
        return f"[{', '.join(value.__members__)}]"
    code = value.__init__ if inspect.isclass(value) else value
    ours = getattr(code, "__module__", "").startswith("limitcheck.")
    if not (ours and callable(code)):
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(value).parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "…")


def surface():
    for name in MODULES:
        module = import_module(f"limitcheck.{name}".rstrip("."))
        for public in module.__all__:
            yield f"{module.__name__}.{public}{parameters(getattr(module, public))}"
    for name, command in get_command(app).commands.items():
        flags = sorted(flag for p in command.params for flag in p.opts if flag.startswith("-"))
        yield " ".join(["limitcheck", name, *flags])


def test_the_public_names_and_flags_are_the_listed_ones():
    listed = Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8")
    assert list(surface()) == listed.splitlines()
