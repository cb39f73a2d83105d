"""What every answer can do: print itself, show itself in a notebook, and be saved."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from limitcheck.spec import InputError, Step

FilePath = str | os.PathLike[str]

_STYLE = "<style>.limitcheck td, .limitcheck th { text-align: left !important }</style>"


def notebook_html(content: str) -> str:
    """A notebook would set whatever stands between dollar signs as LaTeX, unless told not to."""
    return f'<div class="limitcheck mathjax_ignore tex2jax_ignore">{_STYLE}{content}</div>'


class Answer:
    """The result of a question. `repr` gives its headline, and `print` a brief account.

    Each question has one subclass. It is plain data, so that a worker process can return it, and
    it is usually also a `Stamped` document, whose fields are what `--json` prints.
    """

    @property
    def headline(self) -> str:
        """The result in one line, which never says more than its scope."""
        raise NotImplementedError

    @property
    def success(self) -> bool | None:
        """What the command's exit status says: 0 for True, 1 for False and 3 for None."""
        return True

    def steps(self, *, explain: bool = False) -> Iterable[Step]:
        """The account of the result, which comes first. With `explain`, every reason in full."""
        raise NotImplementedError

    def data(self) -> dict[str, Any]:
        """What `--json` prints."""
        return super().data()  # type: ignore[misc,no-any-return]

    def evidence(self) -> Mapping[str, Any] | None:
        """The data of the file that `save` writes, if there is anything for `replay` to check."""
        return None

    def show(self, *, explain: bool = False) -> None:
        """Print the account, as the command does."""
        from limitcheck.render.terminal import show_steps

        show_steps(self.steps(explain=explain), indent=0)

    def latex(self) -> str:
        """The whole argument as a LaTeX paragraph, which needs no package."""
        from limitcheck.render.latex import paragraph

        return paragraph(self.steps(explain=True))

    def save(self, path: FilePath) -> None:
        """Write the evidence to a file, which `replay` checks again from the definitions."""
        from limitcheck.outputs import write_json

        if (evidence := self.evidence()) is None:
            raise InputError("this answer holds no witness or counterexample that can be saved")
        write_json(Path(path), evidence)

    def __bool__(self) -> bool:
        raise TypeError("an answer may be unknown, so it has no truth value: test an attribute")

    def __repr__(self) -> str:
        from limitcheck.render.terminal import printable

        return f"<{printable(self.headline)}>"

    def __str__(self) -> str:
        from limitcheck.render.terminal import captured

        return captured(self.show)

    def _repr_html_(self) -> str:
        from limitcheck.render.html import steps_html

        return notebook_html(steps_html(self.steps(explain=True)))
