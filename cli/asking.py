"""What every command does: it asks one question, saves and prints the answer, and exits."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from click import Command, Context, Parameter, UsageError
from click.core import ParameterSource

from limitcheck.cli.options import FORMATS, OUTPUT
from limitcheck.cli.status import BY_ANSWER

if TYPE_CHECKING:
    from limitcheck.answers import Answer


class Question(Command):
    """A command whose function returns an answer. An option that has no value is not passed on."""

    def invoke(self, ctx: Context) -> NoReturn:
        given = {
            name: value
            for name, value in ctx.params.items()
            if value not in (None, ()) or ctx.get_parameter_source(name) != ParameterSource.DEFAULT
        }
        if given.get("json") and given.get("latex"):
            raise UsageError("--json and --latex cannot be combined", ctx)
        from limitcheck.render.progress import Progress

        Progress.shown = True
        if not given.get("json"):
            Progress.meanwhile.append(partial(import_module, "limitcheck.render.terminal"))
        if outputs := [given[p.name] for p in self.params if p.type is OUTPUT and p.name in given]:
            _protect_inputs(given.values(), outputs)
        forms = {p.name: given.pop(p.name) for p in FORMATS if p.name in given}
        assert self.callback
        _finish(ctx.invoke(self.callback, **given), **forms)


def question(*parameters: Parameter) -> Callable[[Callable[..., "Answer"]], Question]:
    """Make a function the command of its name, with its docstring for the help."""

    def command(function: Callable[..., "Answer"]) -> Question:
        text = function.__doc__ or ""
        return Question(
            function.__name__,
            callback=function,
            params=list(parameters),
            help=text,
            short_help=text.partition("\n")[0],  # or the list of commands would cut it short
        )

    return command


def remark(text: str) -> None:
    """Print on standard error, apart from the answer."""
    from limitcheck.render.terminal import printable

    print(printable(text), file=sys.stderr)


def _protect_inputs(arguments: Iterable[Any], outputs: Sequence[Path]) -> None:
    """Raise `InputError` if an output is also among the other arguments, or is given twice."""
    from limitcheck.spec.errors import InputError
    from limitcheck.spec.formats.files import protect, refuse_input

    values = (v for given in arguments for v in (given if isinstance(given, tuple) else [given]))
    named = Counter(Path(v) for v in values if isinstance(v, str | Path)) - Counter(outputs)
    files = [path for path in named if os.path.isfile(path)]  # noqa: PTH113 (this never raises)
    folders = [path.absolute() for path in named if os.path.isdir(path)]  # noqa: PTH112
    for path in outputs:
        if path.suffix == ".py" and any(map(path.absolute().is_relative_to, folders)):
            files.append(path)  # It lies in a folder of claims.
    protect(*files)
    places = Counter(os.path.realpath(path) for path in outputs)
    for path in outputs:
        with suppress(OSError):  # Writing it will say what is wrong.
            refuse_input(path)
            if places[os.path.realpath(path)] > 1 and not path.is_char_device():
                raise InputError(f"{path}: two outputs cannot share one file")


def _finish(
    answer: "Answer",
    *,
    json: bool = False,
    latex: bool = False,
    explain: bool = False,
    save: Path | None = None,
) -> NoReturn:
    """Where the answer holds nothing that can be saved, say so and leave the file alone."""
    from limitcheck.outputs import print_json

    if save and answer.evidence() is None:
        remark(f"{save} was not written: there is no witness or counterexample.")
    elif save:
        answer.save(save)
    if json:
        print_json(answer.data())
    elif latex:
        print(answer.latex(), end="")
    else:
        answer.show(explain=explain)
    sys.exit(BY_ANSWER[answer.success])
