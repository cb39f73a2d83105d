"""`verify` and `show`: claims checked with their controls, and what that shows of their papers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.checkers.claims.catalog import preload
from limitcheck.checkers.claims.claim_reports import Report, result_of
from limitcheck.checkers.claims.papers import Paper
from limitcheck.checkers.claims.searches import Budget
from limitcheck.checkers.claims.standings import Review
from limitcheck.checkers.claims.tasks import Plan, Request, plan, plan_explanation, verify_all
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.questions import claim_accounts, claim_documents
from limitcheck.questions.claim_accounts import Section
from limitcheck.questions.saved_counterexamples import Counterexamples
from limitcheck.render.progress import Progress
from limitcheck.render.terminal import say, show_steps, show_table
from limitcheck.spec import Step, Table
from limitcheck.spec.formats.files import made_folder, protect
from limitcheck.stamps import Stamped

_SUMMARY_WIDTH = 100


class Verification(Review, Answer):
    """The claims of a run as `reports`, and what they show about `results` and `papers`, by id.

    `asked` are the claims that were asked for: `show` runs others too, only to explain them.
    With `by_result`, the account has a row for each numbered result, and not for each claim.
    """

    def __init__(
        self,
        reports: Iterable[Report],
        papers: Iterable[Paper] = (),
        needs: Iterable[str] = (),
        *,
        asked: Iterable[str] | None = None,
        by_result: bool = False,
        kind: str = "verify",
        **stamp: Any,
    ) -> None:
        super().__init__(reports, papers, needs)
        wanted = self.reports.keys() if asked is None else set(asked)
        self.asked = [report for report in self.reports.values() if report.id in wanted]
        self.by_result = by_result and all(paper.declared for paper in self.papers.values())
        self.stamp = Stamped(kind=kind, **stamp)

    @classmethod
    def read(cls, data: object) -> Self:
        """What any release printed with `--json`, checked for its shape and not for its truth."""
        return cls(**claim_documents.read(data))

    @property
    def success(self) -> bool | None:
        """A claim that was run only to explain another counts if it is a surprise."""
        return Review([*self.asked, *(r for r in self.reports.values() if r.surprising)]).success

    @property
    def headline(self) -> str:
        if self.stamp.kind == "verify":
            return claim_accounts.tally(self)
        return claim_accounts.verdict_on(self.asked, self)

    def _sections(self, explain: bool) -> Iterator[Section]:
        if self.stamp.kind == "show":
            return claim_accounts.explanation(self.asked, self, explain=explain)
        account = claim_accounts.by_result if self.by_result else claim_accounts.by_claim
        return account(self, explain=explain)

    def steps(self, *, explain: bool = False) -> list[Step]:
        sections = self._sections(explain)
        return [
            step for title, steps in sections for step in (title and f"{title}:", *steps) if step
        ]

    def show(self, *, explain: bool = False) -> None:
        width = _SUMMARY_WIDTH if self.by_result else None
        for number, (title, steps) in enumerate(self._sections(explain)):
            if number:
                say()
            if title:
                say(title, style="bold", width=width)
            if self.stamp.kind == "show":
                show_steps(steps)
                continue
            for step in steps:
                if isinstance(step, Table):
                    show_table(step, width=width, rule=not self.by_result)
                else:
                    say(step, width=width)

    def data(self) -> dict[str, Any]:
        return self.stamp.data() | claim_documents.written(self.asked, self)

    def evidence(self) -> dict[str, Any]:
        """The counterexamples of the claims asked for, and those that refute a result asked for."""
        ids, stamp = {report.id for report in self.asked}, self.stamp
        shown = (
            report
            for key, report in self.reports.items()
            if key in ids or (report.refutes_statement and result_of(key) in ids)
        )
        return Counterexamples.of(shown, seed=stamp.seed, budgets=stamp.budgets).data()


class Listing(Answer, Stamped):
    """Claims as they are stated. None of them was run."""

    kind: str = "show"
    claims: Sequence[dict[str, Any]]

    @property
    def headline(self) -> str:
        return f"{len(self.claims)} claims, listed and not run"

    def steps(self, *, explain: bool = False) -> list[Step]:
        """No expected verdict is listed: it could be quoted as if it had been computed."""
        return [
            Table(("claim", "statement"), tuple((c["id"], c["statement"]) for c in self.claims))
        ]

    def show(self, *, explain: bool = False) -> None:
        show_steps(self.steps(), indent=-2)


def planned(progress: Progress, planner: Callable[..., Plan], *arguments: Any) -> Plan:
    """A plan, made in a worker because finding a user's claims runs their code."""
    chosen: Plan = call(progress.deadline, planner, *arguments)
    protect(*chosen.tasks[0].files)
    return chosen


def carried_out(chosen: Plan, pool: Pool, progress: Progress, **options: Any) -> Verification:
    """Run the claims of a plan. `options` are those of `Verification`."""
    request = chosen.tasks[0].request
    if request.smt2:
        made_folder(request.smt2)
    reports, stamp = verify_all(chosen, pool, progress.update), request.stamp(pool.deadline.seconds)
    return Verification(
        reports, chosen.papers, chosen.needs, asked=chosen.asked, **options, **stamp
    )


def verify(
    *selection: FilePath,
    all: bool = False,
    thorough: bool = False,
    lean: bool = False,
    smt2: FilePath | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Verification:
    """Check the papers' claims, those that patterns select, or those in your files.

    With `all`, the account has a row for each claim. `smt2` is a folder for the solver's queries.
    """
    request = Request(Budget(thorough, seed), lean, Path(smt2) if smt2 else None)
    with Progress("finding the claims", timeout) as progress:
        pool = Pool(progress.deadline, jobs, scheduler)
        preload(words := [str(item) for item in selection])
        chosen = planned(progress, plan, words, request)
        return carried_out(chosen, pool, progress, by_result=not (all or chosen.by_pattern))


def show(
    name: str | None = None,
    *,
    claims: FilePath | None = None,
    thorough: bool = False,
    lean: bool = False,
    smt2: FilePath | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Verification | Listing:
    """Run and explain one result or claim. With no name, or one that matches several, list them."""
    request = Request(Budget(thorough, seed), lean, Path(smt2) if smt2 else None)
    with Progress("finding the claims", timeout) as progress:
        pool = Pool(progress.deadline, jobs, scheduler)
        chosen = planned(progress, plan_explanation, name, claims and Path(claims), request)
        if chosen.only_listed:
            return Listing(claims=[claim_documents.stated(task.unchecked) for task in chosen.tasks])
        return carried_out(chosen, pool, progress, kind="show")
