"""The result of an attack, and how what was found is put into words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from pydantic import Field

from limitcheck.answers import Answer, notebook_html
from limitcheck.checkers.attack.campaigns import EARLY_TARGETS, POOL, Findings, Loss
from limitcheck.checkers.attack.demands import LATEST_THRESHOLD, Demand
from limitcheck.checkers.attack.players import Player
from limitcheck.checkers.attack.watching import abridged
from limitcheck.questions.saved_attacks import SavedAttack
from limitcheck.render.assumed import assumes_sentences
from limitcheck.spec import INF, InputError, Math, Sentence, Size, Step, Table
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats.documents import StoredSize
from limitcheck.spec.generation import (
    Call,
    Guarantee,
    HypothesisClass,
    NoiseBudget,
    calls,
)
from limitcheck.spec.generation.referee import scoresheet
from limitcheck.spec.kinds.indexed import IndexedClass
from limitcheck.spec.wording import and_list, counted
from limitcheck.stamps import Stamped
from limitcheck.stored_steps import StoredStep
from limitcheck.strategies.moves_board import size

if TYPE_CHECKING:
    from limitcheck.render.pictures.canvas import Picture
    from limitcheck.spec.kinds.families.traps import CheckedTrap

Verdict: TypeAlias = Literal["refuted", "tested", "unknown"]

_ROWS = 14
"""A longer game is shown without its middle, unless every reason is asked for."""
_NOT_DETERMINISTIC = (
    "It is not deterministic: it answered one stream in two ways. It draws random numbers, or "
    "keeps state from one game to the next."
)


class Attack(Answer, Stamped):
    """Refuted by a game that the referee confirmed, tested as far as is said, or else unknown."""

    kind: Literal["attack"] = "attack"
    verdict: Verdict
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
class Account:
    """What was asked. Each method gives the answer for one sort of attack."""

    hypotheses: HypothesisClass
    player: Player
    demand: Demand
    stamp: dict[str, Any]

    def of_games(self, found: Findings, measured: Findings | None) -> Attack:
        more = () if measured is None else (*self._table(measured), *measured.doubt[:1])
        needs = None if measured is None else self._needs(measured)
        if found.loss:
            return self._refuted(found, found.loss, more, needs=needs)
        judged = "Each owed output was judged against every member that fits the examples."
        if isinstance(self.hypotheses, IndexedClass):
            judged = f"Outputs were judged against the target and at least the first {POOL} sets."
        elif not found.complete:
            judged = "Outputs were judged against the target and some rivals, not every member."
        levels, first = self.demand.levels, self.demand.terms(self.demand.levels[0])
        right = "from each target's threshold" if callable(first) else "on your terms"
        if None not in (thresholds := list(map(self.demand.threshold, levels))):
            right = _from(thresholds)
            if thresholds == [self.demand.dimensions[n].lower + 1 for n in levels]:
                judged += " No generator can keep a lower threshold."
        return self._unrefuted(found, right, judged, *more, needs=needs)

    def of_measurement(self, found: Findings) -> Attack:
        if found.rising and not found.doubt:
            noise = and_list(sorted(found.rising))
            found.doubt = (
                f"no threshold was found at noise {noise}, where it kept making mistakes",
            )
        needs = self._needs(found)
        right = _from([needs.get(noise) for noise in self.demand.levels])
        return self._unrefuted(found, right, *self._table(found), needs=needs)

    def of_limit(self, found: Findings, trap: "CheckedTrap | None") -> Attack:
        steps = [
            "Each stream was an enumeration of an early member, and a game passed if its second "
            f"half had no mistake. A countable class gave its first {EARLY_TARGETS} members."
        ]
        if trap is not None:
            steps += [f"With more noise the class has a trap, in which {trap.cost()}."]
        return self._unrefuted(found, "in the end", *steps * (not found.doubt))

    def of_trap(self, trap: "CheckedTrap", loss: Loss) -> Attack:
        target = self.hypotheses.member(loss.target)
        record = list(calls(loss.transcript, target, Guarantee(1, loss.noise)))
        summary = f"no generator is right in the limit at noise {loss.noise}: the class has a trap"
        steps = (
            trap.explanation()[0],
            f"It begins so against {self.player.name}, with the target {target.name}.",
            _sheet(record),
        )
        return self._lost(Findings(), loss, summary, steps, (trap.trap, loss.noise))

    def _refuted(self, found: Findings, loss: Loss, more: Sequence[Step], **fields: Any) -> Attack:
        """The referee judges the game once more, for the member that has the target's name."""
        target = self.hypotheses.member(loss.target)
        terms = self.demand.of(loss.noise, target)
        record = list(calls(loss.transcript, target, terms))
        if not ((last := record[-1]).owed and last.fault):
            raise InternalError(f"the referee does not confirm the game {loss}")
        if not isinstance(terms.streams, NoiseBudget):
            fields["noise"] = sum(call.noisy for call in record)
        cause, *details = last.fault.splitlines()
        did = (
            f"plays {abridged([last.output])[1:-1]:.200}, which is"
            if last.output is not None
            else ""
        )
        stream = abridged(call.example for call in record)
        steps: list[Step] = [
            Sentence(
                f"The target is {target.name} = ", Math(str(target.support)), f", and {terms}."
            ),
            _sheet(record),
            *["\n".join(details)] * bool(details),
        ]
        bounds, threshold = self.demand.dimensions[loss.noise], self.demand.threshold(loss.noise)
        if threshold is not None and max(threshold, 1) <= bounds.lower:
            dimension = Math(f"NC_{loss.noise} ≥ {bounds.lower}")
            steps += [Sentence("No generator can keep this threshold, as ", dimension, ".")]
        if max(size(call.example) for call in record) > 2**30:
            steps += ["If points of this size do not matter to you, set largest."]
        if "no answer" in cause:
            steps += ["If it is only slow, raise reply_timeout."]
        steps += [_NOT_DETERMINISTIC] * (not found.deterministic)
        summary = f"after {stream}, {self.player.name} {did or 'gives'} {cause}"
        return self._lost(found, loss, summary, (*steps, *more), terms, **fields)

    def _lost(
        self,
        found: Findings,
        loss: Loss,
        summary: str,
        steps: Sequence[Step],
        broken: Any,
        **fields: Any,
    ) -> Attack:
        target, stream = self.hypotheses.member(loss.target), [r.example for r in loss.transcript]
        saved = SavedAttack.of(self.hypotheses, target, loss.transcript, broken, **self.stamp)
        game = {
            "noise": loss.noise,
            "target": target.name,
            "stream": stream,
            "output": loss.transcript[-1].output,
            "call": self.player.call(stream, loss.noise),
            "saved": saved.data(),
        }
        return self._answer(found, "refuted", summary, steps, **game | fields)

    def _unrefuted(self, found: Findings, right: str, *steps: Step, **fields: Any) -> Attack:
        """A pass needs a game that owed something at every level, and nothing left in doubt."""
        idle = [noise for noise in self.demand.levels if not found.owing.get(noise)]
        games, levels = counted(sum(found.owing.values()), "game"), and_list(self.demand.levels)
        point = "string had length" if isinstance(self.hypotheses.universe.example, str) else ""
        largest = (
            f"{found.largest:,}"
            if found.largest < 10**10
            else f"about 10^{len(str(found.largest)) - 1}"
        )
        scope = [
            f"The games had {counted(len(found.targets), 'target')}. The longest had "
            f"{counted(found.longest, 'round')}, and the largest {point or 'point had size'} "
            f"{largest}." + " It was too slow for more." * found.slowed
        ] * bool(found.owing)
        if skipped := [
            noise for noise in self.demand.dimensions if noise not in self.demand.levels
        ]:
            scope += [f"Noise {and_list(skipped)} was left out: the threshold is infinite there."]
        if found.left_out:
            scope += [f"Targets whose threshold is above {LATEST_THRESHOLD} were left out."]
        scope += [_NOT_DETERMINISTIC] * (not found.deterministic)
        if found.doubt or idle:
            nothing = f"no game at noise {and_list(idle or [0])} owed an output, so none could fail"
            summary, *reasons = found.doubt or (nothing,)
            table = steps if fields.get("needs") else ()
            return self._answer(
                found, "unknown", str(summary), (*reasons, *table, *scope), **fields
            )
        summary = f"{self.player.name} was right {right}, in {games} at noise {levels}"
        return self._answer(found, "tested", summary, (*steps, *scope), **fields)

    def _answer(
        self, found: Findings, verdict: Verdict, summary: str, steps: Sequence[Step], **fields: Any
    ) -> Attack:
        dimensions = self.demand.dimensions
        assumes = [
            p for bounds in dimensions.values() if fields.get("needs") for p in bounds.assumes
        ]
        if isinstance(self.hypotheses, IndexedClass):
            assumes += ["that each set of the class is infinite"]
        return Attack(
            verdict=verdict,
            summary=summary,
            least={n: None if b.value is None else b.value + 1 for n, b in dimensions.items()},
            levels=sorted(noise for noise, games in found.owing.items() if games),
            games=sum(found.owing.values()),
            longest=found.longest,
            largest=found.largest,
            every_target=found.complete,
            deterministic=found.deterministic,
            assumes=list(dict.fromkeys(assumes)),
            explanation=tuple(steps),
            **self.stamp,
            **fields,
        )

    def _needs(self, found: Findings) -> dict[int, Size]:
        """Where NC_n is infinite, every threshold can be beaten (Theorem 3.3)."""
        needs: dict[int, Size] = {n: b.lower for n, b in self.demand.dimensions.items()}
        return {n: found.needs.get(n, INF) for n in needs if n in found.needs or needs[n] is INF}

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
    return f"from {and_list([*map(str, thresholds)])} distinct example{'s' * (thresholds != [1])}"


def _sheet(record: Sequence[Call]) -> Table:
    """The table of a game, without any traceback."""
    return scoresheet(replace(c, fault=c.fault and c.fault.splitlines()[0]) for c in record)
