"""The other commands as functions. Each does its work in a process that can be stopped."""

import os
from pathlib import Path

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.tasks import Request, plan, plan_explanation, verify_all
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.questions.saved_counterexamples import Counterexamples
from limitcheck.render.claim_view import explanation, summary_steps
from limitcheck.spec import InputError
from limitcheck.wrapped import Wrapped, deadline_of


def verify(
    *selection: str | os.PathLike[str],
    thorough: bool = False,
    lean: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Wrapped:
    """Check the papers' claims, those that patterns select, or those in your files.

    The answer has `reports`, by claim, and `results`, by numbered result.
    """
    deadline, request = deadline_of(timeout), Request(Budget(thorough, seed), lean)
    chosen = call(deadline, plan, [str(item) for item in selection], request)
    review = verify_all(chosen, Pool(deadline, jobs))
    steps = list(summary_steps(review))
    saved = Counterexamples.of(review.reports.values(), **request.stamp(timeout))
    return Wrapped(str(steps[-1]), steps, review, saved=saved.data())


def show(
    name: str,
    *,
    claims: str | os.PathLike[str] | None = None,
    thorough: bool = False,
    lean: bool = False,
    seed: int = 0,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Wrapped:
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
    return Wrapped(headline, steps, review, saved=saved.data())
