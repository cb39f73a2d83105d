"""`public_api.txt` lists the names, parameters and flags that a released manual has shown."""

import inspect
import re
from enum import Enum
from pathlib import Path
from pkgutil import resolve_name

import pytest

import limitcheck as lc
from limitcheck.cli.app import application

LINES = Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8").splitlines()
COMMANDS = application().commands


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith("limitcheck.")])
def test_a_promised_name_keeps_its_parameters(line):
    """`=…` marks a default. Parameters may be added after these, if they have one."""
    module, name, rest = re.fullmatch(r"([\w.]+)\.(\w+)(.*)", line).groups()
    value = resolve_name(f"{module}:{name}")
    if rest.startswith("["):
        assert issubclass(value, Enum) and set(re.findall(r"\w+", rest)) <= set(value.__members__)
    elif rest:
        promised = inspect.signature(eval(f"lambda {rest[1:-1].replace('…', '...')}: 0"))
        now = inspect.signature(value).parameters
        for place, (key, old) in enumerate(promised.parameters.items()):
            assert key in now
            assert old.default is old.empty or now[key].default is not old.empty
            assert old.kind is not old.POSITIONAL_OR_KEYWORD or list(now)[place] == key
        added = [new for key, new in now.items() if key not in promised.parameters]
        assert all(new.default is not new.empty or new.kind is new.VAR_KEYWORD for new in added)


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith("limitcheck ")])
def test_a_command_keeps_its_flags(line):
    _, name, *flags = line.split()
    assert set(flags) <= {flag for parameter in COMMANDS[name].params for flag in parameter.opts}


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"classes"}))
def test_each_option_of_a_command_is_a_keyword_of_its_function_with_the_same_default(name):
    """Those that choose how the answer is shown or kept are methods, and `--list` a function."""
    methods = {"json", "latex", "explain", "save", "save_class", "list_cases"}
    reserved = {"class": "classes", "from": "saved"}
    keywords = inspect.signature(getattr(lc, name)).parameters
    for parameter in (p for p in COMMANDS[name].params if p.name not in methods):
        spelt = parameter.opts[0].removeprefix("--").replace("-", "_")
        assert parameter.name == reserved.get(spelt, spelt) and parameter.name in keywords
        if isinstance(parameter.default, int | float | str):
            assert parameter.default == keywords[parameter.name].default
