"""An answer that wraps another object, for the questions that have no type of their own yet."""

import io
import os
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from numbers import Real
from pathlib import Path
from typing import Any

from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.outputs import write_json
from limitcheck.render.html import steps_html
from limitcheck.render.latex import paragraph
from limitcheck.render.terminal import printable, show_steps
from limitcheck.spec import InputError, Step

_STYLE = "<style>.limitcheck td, .limitcheck th { text-align: left !important }</style>"


def deadline_of(timeout: float | None) -> Deadline:
    """The deadline of a call. None means no limit."""
    if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
        raise InputError(f"a timeout is a positive number of seconds or None, not {timeout!r}")
    return Deadline(None if timeout == float("inf") else timeout)


def notebook_html(content: str) -> str:
    """A notebook would set whatever stands between dollar signs as LaTeX, unless told not to."""
    return f'<div class="limitcheck mathjax_ignore tex2jax_ignore">{_STYLE}{content}</div>'


class Wrapped:
    """The result of a call. `repr` gives its headline, and `print` its whole argument.

    It also has each attribute of the result that it presents, such as `verdict` or `rounds`.
    """

    def __init__(
        self,
        headline: str,
        steps: Iterable[Step],
        result: object,
        *,
        saved: Mapping[str, Any] | None = None,
    ) -> None:
        self.headline, self.steps = headline, tuple(steps)
        self._result, self._saved = result, saved

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._result, name)

    def __dir__(self) -> list[str]:
        return [name for name in {*super().__dir__(), *vars(self._result)} if name[0] != "_"]

    def __bool__(self) -> bool:
        raise TypeError("an answer may be unknown, so it has no truth value: test an attribute")

    def __repr__(self) -> str:
        return f"<{printable(self.headline)}>"

    def __str__(self) -> str:
        with redirect_stdout(io.StringIO()) as text:
            show_steps(self.steps, indent=0)
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        return notebook_html(steps_html(self.steps))

    def latex(self) -> str:
        """The argument as a LaTeX paragraph, which needs no package."""
        return paragraph(self.steps)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the evidence to a file, which `replay` checks again from the definitions."""
        if self._saved is None:
            raise InputError("this answer holds no witness or counterexample that can be saved")
        write_json(Path(path), self._saved)
