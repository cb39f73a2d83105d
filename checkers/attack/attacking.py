"""A whole attack. It runs in a worker, which forks one process to search and one to confirm.

The generator is loaded once, before either. So the game that is reported is played again by a
generator that has seen no other game.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from limitcheck.checkers.attack.campaigns import Campaign, Findings, Loss, examples_of, outputs_of
from limitcheck.checkers.attack.demands import Demand
from limitcheck.checkers.attack.judge import Judge
from limitcheck.checkers.attack.players import Player
from limitcheck.checkers.attack.staged import StagedAdversary
from limitcheck.checkers.attack.watching import (
    HURRIED,
    TooCostly,
    Trace,
    Watch,
    abridged,
    small_size,
)
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import follow
from limitcheck.spec import INF, Step
from limitcheck.spec.generation import HypothesisClass, Point, Round, play
from limitcheck.spec.generation.game import rounds
from limitcheck.spec.wording import and_list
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
    games: int
    seed: int
    jobs: int

    def search(self, kind: type[Campaign] = Campaign) -> Findings:
        """Deal the games to the processes, and stop at the first that is lost."""
        jobs = min(self.jobs, self.games)
        traces = [Trace() for _ in range(jobs)]

        def share(job: int) -> Findings:
            with self.seat() as player:
                deadline = self.deadline.share(0.85)
                watch = Watch(player, self.reach, self.reply_timeout, deadline, traces[job])
                campaign = kind(self.hypotheses, self.demand, watch, self.seed)
                return campaign.run(range(job, self.games, jobs))

        found, deadline = Findings(), self.deadline.share(0.95)
        with closing(Pool(deadline, jobs).run(share, range(jobs))) as shares:
            for job, answer in shares:
                if isinstance(answer, Stopped):
                    may_refute = kind is Campaign and not deadline.passed
                    answer = self._after_a_crash(traces[job], answer, may_refute)
                found = found.join(answer)
                if found.loss:
                    break
        if found.loss:
            return self._confirmed(found, found.loss)
        return replace(found, doubt=found.doubt or self._gaps(found))

    def _gaps(self, found: Findings) -> tuple[Step, ...]:
        """Why games that were all won are still no pass. It is empty if they are one."""
        levels = self.demand.levels
        if found.rising:
            noise = and_list(sorted(found.rising))
            return (f"no threshold was found at noise {noise}, where it kept making mistakes",)
        if idle := [n for n in levels if not found.owing[n]]:
            return (f"no game at noise {and_list(idle)} owed an output, so none could fail",)
        if early := [n for n in levels if self.demand.cannot_be_kept(n, found.needs.get(n))]:
            return (
                f"no generator can keep this threshold at noise {and_list(early)} (Theorem 3.3), "
                "but the game that shows it was too costly to play",
            )
        return ()

    def _confirmed(self, found: Findings, loss: Loss) -> Findings:
        """Play the lost game again. A wrong output stands in any case, but a silence must recur."""
        again = self._afresh(loss.noise, examples_of(loss.transcript))
        if not loss.by_silence:
            same = outputs_of(again) == outputs_of(loss.transcript[: len(again)])
            return replace(found, deterministic=found.deterministic and same)
        if len(again) == len(loss.transcript) and again[-1].output is not None:
            doubt = f"it was once too slow after {abridged(examples_of(again))}, and then was not"
            return replace(found, loss=None, doubt=(doubt, "Raise reply_timeout."))
        return found

    def _after_a_crash(self, trace: Trace, reason: Stopped, may_refute: bool) -> Findings:
        """If the generator ends its process on a small game, its later rounds have no output."""
        entries = list(trace.read())
        if len(entries) < 2:
            return Findings(doubt=(str(reason),))
        (noise, name), *examples = entries
        if may_refute and all(size(x) <= small_size(x) for x in examples):
            target = self.hypotheses.member(name) if name else next(iter(self.hypotheses))
            if (length := self.demand.length(noise, target)) is not INF:
                more = (x for x in listing(target.support) if x not in examples)
                transcript = self._afresh(noise, [*examples, *islice(more, length)])
                judge = Judge(self.hypotheses, self.demand.terms(noise), [target])
                mistake = judge.first_mistake(transcript)
                if mistake and mistake.transcript[-1].note != HURRIED:
                    return Findings(loss=Loss(noise, mistake.target.name, mistake.transcript))
        game = f"a game at noise {noise} with the examples {abridged(examples)}"
        return Findings(doubt=(f"{reason}, in {game}",))

    def _afresh(self, noise: int, examples: Sequence[Point]) -> list[Round]:
        """A game in a process of its own. It is cut short if the time runs out."""

        def played() -> Iterator[Round]:
            with self.seat() as player, suppress(TooCostly, Stopped):
                watch = Watch(player, self.reach, self.reply_timeout)
                yield from rounds(watch.start(noise, len(examples)), lambda _: examples)

        transcript: list[Round] = []
        deadline = self.deadline.share(0.5)
        try:
            for move in follow(deadline, played):
                transcript.append(move)
        except Stopped:
            if not deadline.passed:
                rest = examples[len(transcript) :]
                transcript += (Round(x, None, "its process exited or crashed") for x in rest)
        return transcript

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
