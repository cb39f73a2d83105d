"""What `refute` and `find` share: running the search, saving its case and printing its verdict."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from limitcheck.checkers.conjectures import Conclusion
from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.search import find_text, refute_text
from limitcheck.checkers.documents.conjectures import ConclusionDocument, SavedConjecture
from limitcheck.checkers.runner.pools import Pool
from limitcheck.cli import outputs
from limitcheck.cli.progress import Progress
from limitcheck.cli.render.terminal import say, show_steps, show_table
from limitcheck.cli.status import Status
from limitcheck.cli.views.conjectures import argument_steps, conclusion_steps
from limitcheck.spec import Table

_STATUS = {"refuted": Status.FAILED, "none": Status.FAILED, "unknown": Status.UNKNOWN}


def ask(
    command: Literal["refute", "find"],
    text: str,
    *,
    max_size: int | None,
    classes: Sequence[str],
    json: bool,
    latex: bool,
    save: Path | None,
    save_class: Path | None,
    smt2: Path | None,
    seed: int,
    timeout: float | None,
    jobs: int | None,
    scheduler: str | None,
) -> Status:
    """Search, save, print, and give the exit status."""
    search = find_text if command == "find" else refute_text
    sought = "example" if command == "find" else "counterexample"
    with Progress("searching", timeout) as progress:
        conclusion = search(
            text,
            max_size=max_size,
            seed=seed,
            classes=classes,
            pool=Pool(progress.deadline, jobs, scheduler),
            patience=timeout and max(timeout / 10, 3.0),
            smt2=smt2,
            progress=lambda text: setattr(progress, "text", text),
        )
    stamp: dict[str, Any] = {"seed": seed, "budgets": {"max_size": max_size, "timeout": timeout}}
    if conclusion.example is None and (save or save_class):
        print(f"nothing was saved: there is no {sought}", file=sys.stderr)
    if conclusion.example and save:
        outputs.write_json(save, SavedConjecture.of(conclusion, **stamp).data())
    if conclusion.example and save_class:
        _save_classes(save_class, conclusion.example)
    if json:
        outputs.print_json(ConclusionDocument.of(command, conclusion, **stamp).data())
    elif latex:
        from limitcheck.cli.render.latex import paragraph

        print(paragraph(conclusion_steps(conclusion)), end="")
    else:
        _show(conclusion, sought)
    return _STATUS.get(conclusion.verdict, Status.OK)


def _show(conclusion: Conclusion, sought: str) -> None:
    headline: str = conclusion.verdict
    if conclusion.all_classes:
        headline = "proved" if conclusion.verdict == "proved" else "there is no example"
    elif conclusion.example is None and conclusion.verdict != "unknown":
        headline = f"no {sought} within the scopes below"
    say(f"{conclusion.text}: {headline}", style="bold")
    say()
    rows = tuple((scope.verdict, scope.text) for scope in conclusion.scopes)
    show_table(Table(("verdict", "scope"), rows))
    say()
    show_steps(argument_steps(conclusion), indent=0)


def _save_classes(path: Path, example: Example) -> None:
    """One file for each class. If there are several, its variable joins the file's name."""
    import tomli_w

    if not example.classes:
        print("no class was saved: the statement has no class variable", file=sys.stderr)
    for variable, data in example.classes.items():
        several = len(example.classes) > 1
        target = path.with_name(f"{path.stem}-{variable}{path.suffix}") if several else path
        as_json = path.suffix.lower() == ".json"
        outputs.write_file(target, outputs.json_text(data) if as_json else tomli_w.dumps(data))
        if several:
            print(f"saved {variable} as {target}", file=sys.stderr)
