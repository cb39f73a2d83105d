"""The other commands as functions. Each does its work in a process that can be stopped."""

from collections.abc import Callable, Iterable

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.building import ClassOrName
from limitcheck.checkers.conjectures import Conclusion
from limitcheck.checkers.conjectures.search import find_text, refute_text
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.conjecture_search import SavedConjecture
from limitcheck.render.conjecture_view import conclusion_steps
from limitcheck.spec import InputError
from limitcheck.wrapped import Wrapped, deadline_of

_GRACE_SECONDS = 5


def _text(given: object, what: str) -> str:
    if not isinstance(given, str):
        raise InputError(f"{what} is a string, not {given!r:.60}")
    return given


def _asked(
    search: Callable[..., Conclusion],
    text: str,
    classes: Iterable[ClassOrName],
    timeout: float | None,
    jobs: int | None,
    max_size: int | None,
    seed: int,
) -> Wrapped:
    text, pool = _text(text, "a statement"), Pool(deadline_of(timeout), jobs)
    # The search stops itself at the deadline, and needs a moment more to say what it covered.
    outer = deadline_of(timeout and timeout + _GRACE_SECONDS)
    conclusion = call(outer, search, text, max_size=max_size, seed=seed, classes=classes, pool=pool)
    stamp = {"seed": seed, "budgets": {"max_size": max_size, "timeout": timeout}}
    saved = SavedConjecture.of(conclusion, **stamp).data() if conclusion.example else None
    return Wrapped(repr(conclusion)[1:-1], conclusion_steps(conclusion), conclusion, saved=saved)


def refute(
    conjecture: str,
    *,
    classes: Iterable[ClassOrName] = (),
    max_size: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Wrapped:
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
) -> Wrapped:
    """Find an example of a condition, or show that it has none. The answer is like `refute`'s."""
    return _asked(find_text, condition, classes, timeout, jobs, max_size, seed)
