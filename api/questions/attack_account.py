"""The result of an attack, and how what was found is put into words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from limitcheck.answers import Answer, notebook_html
from limitcheck.checkers.attack.campaigns import EARLY_TARGETS, POOL, AttackVerdict, Findings, Loss
from limitcheck.checkers.attack.demands import LATEST_THRESHOLD, Demand
from limitcheck.checkers.attack.players import Player
from limitcheck.checkers.attack.watching import abridged
from limitcheck.questions.saved_attacks import SavedAttack
from limitcheck.render.assumed import assumes_sentences
from limitcheck.spec import INF, InputError, Math, Sentence, Size, Step, Table
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats.documents import StoredSize
from limitcheck.spec.generation import Call, Guarantee, HypothesisClass, NoiseBudget, calls
from limitcheck.spec.generation.refereeing import scoresheet
from limitcheck.spec.kinds.indexed import IndexedClass
from limitcheck.spec.wording import and_list, counted
from limitcheck.stamps import Stamped
from limitcheck.stored_steps import StoredStep
from limitcheck.strategies.moves_board import size

if TYPE_CHECKING:
    from limitcheck.render.pictures.canvas import Picture
    from limitcheck.spec.kinds.families.traps import CheckedTrap

_ROWS = 14
"""A longer game is shown without its middle, unless every reason is asked for."""
_NOT_DETERMINISTIC = (
    "It is not deterministic: it answered one stream in two ways. It draws random numbers, or "
    "keeps state from one game to the next."
)


class Attack(Answer, Stamped):
    """Refuted by a game that the referee confirmed, tested as far as is said, or else unknown."""

    kind: Literal["attack"] = "attack"
    verdict: AttackVerdict
    summary: str
    noise: int | None = None
    target: str | None = None
    stream: list[Any] | None = None
    output: Any = None
    """The last output of a lost game. It is None too if the generator gave none."""
    call: str | None = None
    """Python code that gives that output."""
    needs: dict[int, StoredSize] | None = None
    """For each level that was measured, the least threshold that was not beaten."""
    least: dict[int, StoredSize | None] = Field(default_factory=dict)
    """NC_n + 1, the least threshold that any generator can keep, where it is known."""
    levels: list[int]
    """The noise levels at which some game owed an output."""
    games: int
    """How many games owed one."""
    longest: int
    largest: int
    every_target: bool
    """Whether each owed output was judged against every member of the class."""
    deterministic: bool
    assumes: list[str]
    explanation: tuple[StoredStep, ...]
    saved: Any = Field(None, exclude=True)

    @property
    def headline(self) -> str:
        return f"{self.verdict}: {self.summary}"

    @property
    def success(self) -> bool | None:
        return {"tested": True, "refuted": False}.get(self.verdict)

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        yield self.headline
        for step in self.explanation:
            if isinstance(step, Table) and len(step.rows) > _ROWS and not explain:
                gap = ("…",) * len(step.columns)
                yield replace(step, rows=(*step.rows[:5], gap, *step.rows[-6:]))
            else:
                yield step
        if self.call:
            in_full = explain or len(self.call) < 400
            yield f"To see it: {self.call}" if in_full else "--explain gives a call that shows it."
        yield from assumes_sentences(self.assumes)

    def evidence(self) -> dict[str, Any] | None:
        return self.saved  # type: ignore[no-any-return]

    def plot(self) -> "Picture":
        """The measured thresholds beside NC_n + 1, as an SVG picture with `save(path)`."""
        from limitcheck.render.pictures.needs_picture import draw_needs

        if self.needs is None:
            raise InputError("there is nothing to plot: attack with measure=True (--measure)")
        return draw_needs(self.needs, self.least)

    def _repr_html_(self) -> str:
        return super()._repr_html_() + (notebook_html(self.plot().svg) if self.needs else "")


@dataclass(frozen=True)
class AttackAccount:
    """The words for what an attack found. The verdict is that of the `Findings`."""

    hypotheses: HypothesisClass
    player: Player
    demand: Demand
    stamp: dict[str, Any]
    measured: Findings | None = None

    def of_games(self, found: Findings) -> Attack:
        if found.loss:
            return self._of_loss(found, found.loss)
        levels, demand = self.demand.levels, self.demand
        judged = "Each owed output was judged against every member that fits the examples."
        if isinstance(self.hypotheses, IndexedClass):
            judged = f"Outputs were judged against the target and at least the first {POOL} sets."
        elif not found.complete:
            judged = "Outputs were judged against the target and some rivals, not every member."
        if None in (thresholds := list(map(demand.threshold, levels))):
            by_target = callable(demand.terms(levels[0]))
            right = "from each target's threshold" if by_target else "on your terms"
            return self._unrefuted(found, right, judged)
        if thresholds == [demand.dimensions[n].lower + 1 for n in levels]:
            judged += " No generator can keep a lower threshold."
        return self._unrefuted(found, _from(thresholds), judged)

    def of_measurement(self, found: Findings) -> Attack:
        return self._unrefuted(found, _from([found.needs[n] for n in self.demand.levels]))

    def of_limit(self, found: Findings, trap: "CheckedTrap | None") -> Attack:
        steps = [
            "Each stream was an enumeration of an early member, and a game passed if its second "
            f"half had no mistake. In a countable class no target is past the {EARLY_TARGETS}th."
        ]
        if trap is not None:
            steps += [f"With more noise the class has a trap, in which {trap.cost()}."]
        return self._unrefuted(found, "in the end", *steps)

    def of_trap(self, trap: "CheckedTrap", loss: Loss) -> Attack:
        target = self.hypotheses.member(loss.target)
        summary = f"no generator is right in the limit at noise {loss.noise}: the class has a trap"
        steps = (
            trap.explanation()[0],
            f"It begins so against {self.player.name}, with the target {target.name}.",
            _sheet(calls(loss.transcript, target, Guarantee(1, loss.noise))),
        )
        game = self._game(loss, (trap.trap, loss.noise))
        return self._answer(Findings(loss=loss), summary, steps, **game)

    def _of_loss(self, found: Findings, loss: Loss) -> Attack:
        """The referee judges the game once more, for the member that has the target's name."""
        target = self.hypotheses.member(loss.target)
        terms = self.demand.of(loss.noise, target)
        record = list(calls(loss.transcript, target, terms))
        if not ((last := record[-1]).owed and last.fault):
            raise InternalError(f"the referee does not confirm the game {loss}")
        game, (cause, _, traceback) = self._game(loss, terms), last.fault.partition("\n")
        if not isinstance(terms.streams, NoiseBudget):
            game["noise"] = sum(call.noisy for call in record)
        support = Math(str(target.support))
        steps = [Sentence(f"The target is {target.name} = ", support, f", and {terms}.")]
        did = "gives"
        if last.output is not None:
            did = f"plays {abridged([last.output])[1:-1]:.200}, which is"
        summary = f"after {abridged(game['stream'])}, {self.player.name} {did} {cause}"
        remarks = filter(None, [traceback, *self._advice(loss)])
        return self._answer(found, summary, (*steps, _sheet(record), *remarks), **game)

    def _advice(self, loss: Loss) -> Iterator[Step]:
        if self.demand.cannot_be_kept(loss.noise):
            dimension = Math(f"NC_{loss.noise} ≥ {self.demand.dimensions[loss.noise].lower}")
            yield Sentence("No generator can keep this threshold, as ", dimension, ".")
        if max(size(move.example) for move in loss.transcript) > 2**30:
            yield "If points of this size do not matter to you, set largest."
        if loss.by_silence:
            yield "If it is only slow, raise reply_timeout."

    def _game(self, loss: Loss, broken: Any) -> dict[str, Any]:
        """The fields of a refutation."""
        target, stream = self.hypotheses.member(loss.target), [r.example for r in loss.transcript]
        saved = SavedAttack.of(self.hypotheses, target, loss.transcript, broken, **self.stamp)
        return {
            "noise": loss.noise,
            "target": target.name,
            "stream": stream,
            "output": loss.transcript[-1].output,
            "call": self.player.call(stream, loss.noise),
            "saved": saved.data(),
        }

    def _unrefuted(self, found: Findings, right: str, *how: Step) -> Attack:
        """A pass says from when the generator was `right`, and `how` that was judged."""
        games, levels = counted(found.owing.total(), "game"), and_list(self.demand.levels)
        passed = f"{self.player.name} was right {right}, in {games} at noise {levels}"
        summary, *steps = found.doubt or (passed, *how)
        return self._answer(found, str(summary), (*steps, *self._scope(found)))

    def _scope(self, found: Findings) -> Iterator[Step]:
        """How far the games went, and what they left out."""
        if found.owing.total():
            of_strings = isinstance(self.hypotheses.universe.example, str)
            digits = len(str(found.largest))
            yield (
                f"The games had {counted(len(found.targets), 'target')}. The longest had "
                f"{counted(found.longest, 'round')}, and the largest "
                f"{'string had length' if of_strings else 'point had size'} "
                f"{f'{found.largest:,}' if digits <= 10 else f'about 10^{digits - 1}'}."
            )
        if found.slowed:
            yield "It was too slow for more."
        if skipped := sorted(self.demand.dimensions.keys() - self.demand.levels):
            yield f"Noise {and_list(skipped)} was left out: the threshold is infinite there."
        if found.left_out:
            yield f"Targets whose threshold is above {LATEST_THRESHOLD} were left out."

    def _answer(self, found: Findings, summary: str, steps: Sequence[Step], **game: Any) -> Attack:
        dimensions, explanation, assumes = self.demand.dimensions, [*steps], list[str]()
        if not found.deterministic:
            explanation += [_NOT_DETERMINISTIC]
        if self.measured:
            table = list(self._table(self.measured))
            explanation = table + explanation if found is self.measured else explanation + table
            assumes += (premise for bounds in dimensions.values() for premise in bounds.assumes)
            if self.measured.doubt and found is not self.measured:
                explanation += [f"The measurement is unfinished: {self.measured.doubt[0]}."]
        if isinstance(self.hypotheses, IndexedClass):
            assumes += ["that each set of the class is infinite"]
        return Attack(
            verdict=found.verdict,
            summary=summary,
            needs=self._needs(self.measured) if self.measured else None,
            least={n: None if b.value is None else b.value + 1 for n, b in dimensions.items()},
            levels=sorted(+found.owing),
            games=found.owing.total(),
            longest=found.longest,
            largest=found.largest,
            every_target=found.complete,
            deterministic=found.deterministic,
            assumes=list(dict.fromkeys(assumes)),
            explanation=tuple(explanation),
            **self.stamp,
            **game,
        )

    def _needs(self, found: Findings) -> dict[int, Size]:
        """Where NC_n is infinite, every threshold can be beaten (Theorem 3.3)."""
        endless = [n for n, bounds in self.demand.dimensions.items() if bounds.lower is INF]
        return {n: found.needs.get(n, INF) for n in sorted([*found.needs, *endless])}

    def _table(self, found: Findings) -> Iterator[Step]:
        rows = []
        for noise, needed in self._needs(found).items():
            least = self.demand.dimensions[noise].value
            shown = f"{needed} or more" if noise in found.rising else str(needed)
            rows.append((str(noise), shown, "unknown" if least is None else str(least + 1)))
        yield Table(("noise n", "examples needed", Sentence(Math("NC_n + 1"))), tuple(rows))
        yield (
            "Needed is one more than the most distinct examples at which a mistake was found, so "
            "the true threshold is no lower. No generator needs fewer than NC_n + 1."
        )


def _from(thresholds: Sequence[object]) -> str:
    examples = "example" if thresholds == [1] else "examples"
    return f"from {and_list([*map(str, thresholds)])} distinct {examples}"


def _sheet(record: Iterable[Call]) -> Table:
    """The table of a game, without any traceback."""
    return scoresheet(replace(c, fault=c.fault and c.fault.splitlines()[0]) for c in record)
