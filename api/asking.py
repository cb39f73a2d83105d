"""The other commands as functions. Each does its work in a process that can be stopped."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from limitcheck.answers import Answer, deadline_of
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.attack.playing import against_adversary, against_stream
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.tasks import Request, plan, plan_explanation, verify_all
from limitcheck.checkers.conjectures import Conclusion
from limitcheck.checkers.conjectures.search import find_text, refute_text
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call, follow
from limitcheck.cli.options import DEFAULT_TIMEOUT
from limitcheck.questions.conjecture_search import SavedConjecture
from limitcheck.questions.played_game import PlayedGame, SavedGame
from limitcheck.questions.replayed_file import Replay
from limitcheck.questions.sample_closure import ClosureDocument
from limitcheck.questions.saved_counterexamples import Counterexamples
from limitcheck.questions.saved_files import replay_file
from limitcheck.render.claim_view import explanation, summary_steps
from limitcheck.render.closure_view import closure_steps
from limitcheck.render.conjecture_view import conclusion_steps
from limitcheck.render.game_view import game_steps
from limitcheck.render.replay_view import replay_steps
from limitcheck.spec import InputError, Step
from limitcheck.spec.formats.codecs import read_point
from limitcheck.spec.generation import Point

_GRACE_SECONDS = 5


def _text(given: object, what: str) -> str:
    if not isinstance(given, str):
        raise InputError(f"{what} is a string, not {given!r:.60}")
    return given


def closure(
    hypotheses: ClassOrName,
    sample: Iterable[Point],
    noise: int = 0,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Answer:
    """What the members that miss at most `noise` points of the sample have in common.

    The answer has `size` (None if there is no such member), `closure`, `formula` and
    `version_space`.
    """
    given = list(sample)

    def closed() -> tuple[dict[str, Any], list[Step], SimpleNamespace]:
        chosen = as_class(hypotheses)
        points = tuple(read_point(point, chosen.universe) for point in given)
        found = ClosureDocument.of(chosen, points, noise, budgets={"timeout": timeout})
        fields = {key: value for key, value in found if key != "hypotheses"}
        return found.data(), list(closure_steps(found)), SimpleNamespace(**fields)

    saved, steps, fields = call(deadline_of(timeout), closed)
    return Answer(str(steps[-1]), steps, fields, saved=saved)


def play(
    hypotheses: ClassOrName,
    *,
    noise: int | None = None,
    generator: str = "appendix-e",
    target: str | None = None,
    stream: Iterable[Point] = (),
    rounds: int | None = None,
    mistakes: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Answer:
    """A game against the adversary, or on your `stream` of examples of the member `target`.

    The answer has `rounds`, `target`, `forced_rounds` and `outcome`.
    """
    examples = list(stream)
    if (examples and target is None) or (mistakes is not None and target is not None):
        raise InputError("give either a target with its stream, or the mistakes to be forced")

    def played() -> tuple[PlayedGame, dict[str, Any]]:
        chosen = as_class(hypotheses)
        if target is None:
            record = against_adversary(chosen, generator, noise, rounds, mistakes)
        else:
            points = [read_point(point, chosen.universe) for point in examples]
            member = chosen.member(_text(target, "the name of a target"))
            record = against_stream(chosen, generator, member, points, noise, rounds)
        return PlayedGame.of(record, timeout), SavedGame.of(chosen, record, timeout).data()

    game, saved = call(deadline_of(timeout), played)
    return Answer(" ".join(game.conclusion), game_steps(game), game, saved=saved)


def _asked(
    search: Callable[..., Conclusion],
    text: str,
    classes: Iterable[ClassOrName],
    timeout: float | None,
    jobs: int | None,
    max_size: int | None,
    seed: int,
) -> Answer:
    text, pool = _text(text, "a statement"), Pool(deadline_of(timeout), jobs)
    # The search stops itself at the deadline, and needs a moment more to say what it covered.
    outer = deadline_of(timeout and timeout + _GRACE_SECONDS)
    conclusion = call(outer, search, text, max_size=max_size, seed=seed, classes=classes, pool=pool)
    stamp = {"seed": seed, "budgets": {"max_size": max_size, "timeout": timeout}}
    saved = SavedConjecture.of(conclusion, **stamp).data() if conclusion.example else None
    return Answer(repr(conclusion)[1:-1], conclusion_steps(conclusion), conclusion, saved=saved)


def refute(
    conjecture: str,
    *,
    classes: Iterable[ClassOrName] = (),
    max_size: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Answer:
    """Prove a conjecture or find a counterexample, trying your own `classes` too.

    The answer has `verdict`, `scopes`, `all_classes`, `assumes` and `example`.
    """
    return _asked(refute_text, conjecture, classes, timeout, jobs, max_size, seed)


def find(
    condition: str,
    *,
    classes: Iterable[ClassOrName] = (),
    max_size: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Answer:
    """Find an example of a condition, or show that it has none. The answer is like `refute`'s."""
    return _asked(find_text, condition, classes, timeout, jobs, max_size, seed)


def verify(
    *selection: str | os.PathLike[str],
    thorough: bool = False,
    lean: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Answer:
    """Check the papers' claims, those that patterns select, or those in your files.

    The answer has `reports`, by claim, and `results`, by numbered result.
    """
    deadline, request = deadline_of(timeout), Request(Budget(thorough, seed), lean)
    chosen = call(deadline, plan, [str(item) for item in selection], request)
    review = verify_all(chosen, Pool(deadline, jobs))
    steps = list(summary_steps(review))
    saved = Counterexamples.of(review.reports.values(), **request.stamp(timeout))
    return Answer(str(steps[-1]), steps, review, saved=saved.data())


def show(
    name: str,
    *,
    claims: str | os.PathLike[str] | None = None,
    thorough: bool = False,
    lean: bool = False,
    seed: int = 0,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Answer:
    """Run and explain one result or claim. The answer has the attributes of `verify`'s."""
    deadline, request = deadline_of(timeout), Request(Budget(thorough, seed), lean)
    chosen = call(deadline, plan_explanation, name, Path(claims) if claims else None, request)
    if not chosen.tasks:
        raise InputError(f"{name!r} matches claims of several results; give it to verify")
    review = verify_all(chosen, Pool(deadline))
    steps = [
        step
        for title, blocks in explanation(chosen.entries, review)
        for block in ([title], *blocks)
        for step in block
    ]
    asked = [review.reports[key] for key in chosen.entries]
    headline = "; ".join(f"{r.id} is {r.result.verdict}: {r.result.scope}" for r in asked)
    saved = Counterexamples.of(asked, **request.stamp(timeout))
    return Answer(headline, steps, review, saved=saved.data())


def replay(
    path: str | os.PathLike[str],
    *,
    claims: str | os.PathLike[str] | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Answer:
    """Check a saved file from the definitions. The answer's `confirmed` is True, False or None."""
    judged = follow(deadline_of(timeout), replay_file, Path(path), Path(claims) if claims else None)
    replayed = Replay.of(list(judged), budgets={"timeout": timeout})
    return Answer(replayed.word, replay_steps(replayed), replayed)
