"""Running `refute` or `find`, and showing what came of it."""

import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from limitcheck.checkers.conjectures import Conclusion
from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.search import find_text, refute_text
from limitcheck.checkers.runner.pools import Pool
from limitcheck.cli import outputs
from limitcheck.cli.progress import Progress
from limitcheck.cli.render.terminal import say, show_steps, show_table
from limitcheck.cli.status import Status
from limitcheck.cli.views.claims import steps_json
from limitcheck.spec import Step, Table


@dataclass(frozen=True)
class Question:
    """What differs between the two commands."""

    command: str
    search: Callable[..., Conclusion]
    sought: str
    truth: bool
    """The truth value of the user's statement in the case that is sought."""


REFUTE = Question("refute", refute_text, "counterexample", False)
FIND = Question("find", find_text, "example", True)

_STATUS = {"refuted": Status.FAILED, "none": Status.FAILED, "unknown": Status.UNKNOWN}


def ask(
    question: Question,
    text: str,
    *,
    max_size: int | None,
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
    with Progress("searching", timeout) as progress:
        conclusion = question.search(
            text,
            max_size=max_size,
            seed=seed,
            pool=Pool(progress.deadline, jobs, scheduler),
            patience=timeout and max(timeout / 10, 3.0),
            smt2=smt2,
            progress=lambda text: setattr(progress, "text", text),
        )
    budgets: dict[str, Any] = {"seed": seed, "max_size": max_size, "timeout": timeout}
    if conclusion.example is None and (save or save_class):
        print(f"nothing was saved: there is no {question.sought}", file=sys.stderr)
    if conclusion.example and save:
        from limitcheck.checkers.conjectures.saved import saved_case

        content = saved_case(conclusion.text, question.truth, conclusion.example)
        outputs.write_json(save, outputs.document("conjecture", content, **budgets))
    if conclusion.example and save_class:
        _save_classes(save_class, conclusion.example)
    if json:
        outputs.print_json(
            outputs.document(question.command, _json(question, conclusion), **budgets)
        )
    elif latex:
        from limitcheck.cli.render.latex import paragraph

        scopes = (f"{scope.verdict.capitalize()}: {scope.text}." for scope in conclusion.scopes)
        opening = f"Consider {conclusion.text}."
        print(paragraph([opening, *scopes, *_argument(question, conclusion)]), end="")
    else:
        _show(question, conclusion)
    return _STATUS.get(conclusion.verdict, Status.OK)


def _json(question: Question, conclusion: Conclusion) -> dict[str, Any]:
    example = conclusion.example
    return {
        "statement": conclusion.text,
        "verdict": conclusion.verdict,
        "scopes": [asdict(scope) for scope in conclusion.scopes],
        "assumes": conclusion.assumes,
        question.sought: example and {"integers": example.integers, "classes": example.classes},
        "minimal": conclusion.minimal,
        "values": example.values if example else {},
        "explanation": steps_json(example.steps if example else ()),
    }


def _argument(question: Question, conclusion: Conclusion) -> list[Step]:
    assumed = [f"Assumes {text}." for text in conclusion.assumes]
    if conclusion.example is None:
        return [*assumed, "Nothing is claimed outside these scopes."]
    ending = f"So {conclusion.text} is {str(question.truth).lower()} here."
    return [*conclusion.example.steps, ending, *assumed]


def _show(question: Question, conclusion: Conclusion) -> None:
    passed = conclusion.example is None and conclusion.verdict != "unknown"
    headline = f"no {question.sought} within the scopes below" if passed else conclusion.verdict
    say(f"{conclusion.text}: {headline}", style="bold")
    say()
    rows = tuple((scope.verdict, scope.text) for scope in conclusion.scopes)
    show_table(Table(("verdict", "scope"), rows))
    say()
    show_steps(_argument(question, conclusion), indent=0)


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
