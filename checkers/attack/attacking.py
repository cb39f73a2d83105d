"""A whole attack. It runs in a worker, which forks one process to search and one to confirm.

The generator is loaded once, before either. So the game that is reported is played again by a
generator that has seen no other game.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from limitcheck.checkers.attack.campaigns import Campaign, Findings, Loss, outputs_of
from limitcheck.checkers.attack.demands import Demand
from limitcheck.checkers.attack.judge import Judge
from limitcheck.checkers.attack.players import Player
from limitcheck.checkers.attack.staged import StagedAdversary
from limitcheck.checkers.attack.watching import TooCostly, Trace, Watch, abridged, small_size
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import follow
from limitcheck.spec import INF
from limitcheck.spec.generation import HypothesisClass, Point, Round, play
from limitcheck.spec.generation.game import rounds
from limitcheck.strategies.moves_board import Reach, listing, size

if TYPE_CHECKING:
    from limitcheck.spec.kinds.families.traps import CheckedTrap

_TRAPPED_MISTAKES, _TRAPPED_ROUNDS = 4, 200


@dataclass(frozen=True)
class Assault:
    """One generator on one class. Each process enters `seat` to get the generator."""

    hypotheses: HypothesisClass
    seat: Callable[[], AbstractContextManager[Player]]
    demand: Demand
    reach: Reach
    reply_timeout: float | None
    deadline: Deadline

    def search(
        self, games: int, seed: int, jobs: int, *, measure: bool = False, patience: float = 0
    ) -> Findings:
        """Deal the games to so many processes, and stop at the first that is lost."""
        jobs = min(jobs, games)
        traces = [Trace() for _ in range(jobs)]

        def share(job: int) -> Findings:
            with self.seat() as player:
                deadline = self.deadline.share(0.85)
                watch = Watch(player, self.reach, self.reply_timeout, deadline, traces[job])
                campaign = Campaign(self.hypotheses, self.demand, watch, seed)
                return campaign.run(range(job, games, jobs), measure=measure, patience=patience)

        found = Findings()
        with closing(Pool(self.deadline.share(0.95), jobs).run(share, range(jobs))) as shares:
            for job, answer in shares:
                if isinstance(answer, Stopped):
                    answer = self._after_a_crash(traces[job], answer, not (measure or patience))
                found = found.join(answer)
                if found.loss:
                    break
        return found

    def _after_a_crash(self, trace: Trace, reason: Stopped, judged: bool) -> Findings:
        """If the generator ends its process on a small game, its later rounds have no output."""
        entries = list(trace.read())
        if len(entries) < 2:
            return Findings(doubt=(str(reason),))
        (noise, name), *examples = entries
        doubt = f"{reason}, in a game at noise {noise} with the examples {abridged(examples)}"
        if judged and "time" not in str(reason) and all(size(x) <= small_size(x) for x in examples):
            target = self.hypotheses.member(name) if name else next(iter(self.hypotheses))
            if (length := self.demand.length(noise, target)) is not INF:
                more = (x for x in listing(target.support) if x not in set(examples))
                transcript = self.afresh(noise, [*examples, *islice(more, length)])
                judge = Judge(self.hypotheses, self.demand.terms(noise), [target])
                if mistake := judge.first_mistake(transcript):
                    return Findings(loss=Loss(noise, mistake.target.name, mistake.transcript))
        return Findings(doubt=(doubt,))

    def afresh(self, noise: int, examples: Sequence[Point]) -> list[Round]:
        """A game in a process of its own. It is cut short if the time runs out."""

        def played() -> Iterator[Round | None]:
            with self.seat() as player, suppress(TooCostly):
                watch = Watch(player, self.reach, self.reply_timeout)
                yield from rounds(watch.start(noise, len(examples)), lambda _: examples)

        transcript: list[Round] = []
        deadline = self.deadline.share(0.5)
        try:
            for move in filter(None, follow(deadline, played)):
                transcript.append(move)
        except Stopped:
            if not deadline.passed:
                rest = examples[len(transcript) :]
                transcript += (Round(x, None, "its process exited or crashed") for x in rest)
        return transcript

    def confirmed(self, found: Findings) -> Findings:
        """The findings, after the lost game has been played again to see whether it recurs."""
        loss = found.loss
        if loss is None or "no answer" in loss.transcript[-1].note:
            return found
        again = self.afresh(loss.noise, [move.example for move in loss.transcript])
        same = outputs_of(again) == outputs_of(loss.transcript[: len(again)])
        return replace(found, deterministic=found.deterministic and same)

    def trapped(self, trap: "CheckedTrap", noise: int) -> Loss:
        """The first few of the mistakes that a trap forces on any generator."""
        adversary = StagedAdversary(trap, _TRAPPED_MISTAKES, _TRAPPED_ROUNDS)
        with self.seat() as player:
            watch = Watch(player, self.reach, self.reply_timeout, self.deadline)
            try:
                transcript = play(watch.start(noise, _TRAPPED_ROUNDS), adversary)
            except TooCostly:
                raise Stopped("the generator is too slow for the points of the trap") from None
        return Loss(
            noise, adversary.target().name, transcript[: max(adversary.forced(), default=0)]
        )
