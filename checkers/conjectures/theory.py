"""Putting a statement to the facts about all classes, in the hope of a proof."""

from dataclasses import dataclass
from typing import Any

from limitcheck.checkers.conjectures.class_facts import ASSUMED, LINES, AllClasses
from limitcheck.checkers.conjectures.symbolic import Inquiry, Translation, allowed
from limitcheck.checkers.smt.export import exporting
from limitcheck.checkers.smt.gateway import Answer, Problem, Sat, Symbolic, Unsat

QUICK_SECONDS = 0.5


@dataclass(frozen=True)
class Ruling:
    """What the facts about all classes say of a goal."""

    impossible: bool | None = None
    """None if Z3 gave up."""
    theorems: tuple[str, ...] = ()
    """The theorems that together rule the goal out."""
    assumes: tuple[str, ...] = ()
    few_may: bool = True
    """Whether the facts leave room for the goal among as few hypotheses as will be searched."""


class Posed:
    """The goal, required of some classes, and the theorems that can be added about them."""

    def __init__(self, inquiry: Inquiry, *, alike: bool = False) -> None:
        self.inquiry, self.problem = inquiry, Problem("all classes")
        self.classes = AllClasses(self.problem, inquiry.conjecture, alike=alike)
        for name in inquiry.conjecture.classes:  # What is known of a part bears on the whole.
            self.classes.profile(name)
        self.translation = Translation(self.problem, self.classes, inquiry.conjecture.integers)
        self.problem.require(self.translation.truth(inquiry.goal)[0])
        self.theorems = self.classes.theorems()
        self.assumed = {words: (phrase,) for words, phrase in ASSUMED.items()}

    def solve(self, *extra: Symbolic, seconds: float | None = None) -> Answer:
        return self.problem.solve(*extra, seconds=allowed(seconds or self.inquiry.patience))

    def settle(self) -> Answer:
        """Solve with every theorem, and with each one about definitions that a model breaks."""
        while isinstance(answer := self.solve(*self.theorems.values()), Sat):
            if not (self.inquiry.conjecture.definitions and self._learn(answer)):
                break
        return answer

    def _learn(self, model: Sat) -> bool:
        """Add a theorem that no class has the properties of one of the model's, if there is one."""
        from limitcheck.checkers.definitions.proving import impossible

        problem, classes, named = self.problem, self.classes, self.inquiry.conjecture.names()
        definitions = self.inquiry.conjecture.definitions

        def proof(truths: dict[str, bool]) -> Any:
            keys = {definitions.get(name, name): truths[name] for name in truths}
            return impossible(keys, thorough=False)

        for mask, profile in classes.profiles.items():
            truths = {n: model.truth(fact) for n, fact in profile.has.items()}
            if model.truth(classes.is_empty(mask)) or not (found := proof(truths)):
                continue
            for name in sorted(truths, key=named.__contains__):
                if shorter := proof(fewer := {n: truths[n] for n in truths if n != name}):
                    truths, found = fewer, shorter
            had = " and ".join(name for name in truths if truths[name]) or "not empty"
            lacked = " or ".join(name for name in truths if not truths[name]) or "impossible"
            words = " ".join([f"A class that is {had} is {lacked}.", *found.reasons])
            self.assumed[words] = tuple(found.assumes)
            self.theorems[words] = problem.all(
                problem.any([classes.is_empty(m), *(p.has[n] != truths[n] for n in truths)])
                for m, p in classes.profiles.items()
            )
            return True
        return False


def is_impossible(inquiry: Inquiry) -> bool:
    """Whether the theorems rule the goal out."""
    return isinstance(Posed(inquiry).settle(), Unsat)


def rule_on(inquiry: Inquiry, most: int) -> Ruling:
    """A proof that no classes meet the goal, or else whether `most` hypotheses have any chance."""
    posed = Posed(inquiry)
    with exporting(inquiry.smt2, "proof"):
        answer = posed.settle()
    if isinstance(answer, Unsat):
        needed = _needed(posed)
        assumes = (phrase for words in needed for phrase in posed.assumed.get(words, ()))
        return Ruling(True, needed, tuple(dict.fromkeys(assumes)))
    everyone = posed.classes.size(-1)
    few = [posed.problem.negation(everyone.plus), everyone.finite <= most]
    among_few = posed.solve(*posed.theorems.values(), *few, seconds=inquiry.patience / 4)
    return Ruling(
        False if isinstance(answer, Sat) else None, few_may=not isinstance(among_few, Unsat)
    )


def _needed(posed: Posed) -> tuple[str, ...]:
    """The theorems that are left when each that the proof can do without is dropped.

    Those that take something on trust are dropped first, and the most basic ones last.
    """
    kept = dict(posed.theorems)
    for words in sorted(posed.theorems, key=lambda words: bool(posed.assumed.get(words)))[::-1]:
        if words == LINES and posed.inquiry.conjecture.names() & {"NC", "slope"}:
            continue  # The very form of the terms rests on it.
        others = [fact for other, fact in kept.items() if other != words]
        if isinstance(posed.solve(*others, seconds=QUICK_SECONDS), Unsat):
            del kept[words]
    return tuple(kept)


def ignores_classes(inquiry: Inquiry) -> bool:
    """Whether the goal is shown to depend on the integers alone: no two classes differ on it."""
    posed, conjecture = Posed(inquiry), inquiry.conjecture
    others = AllClasses(posed.problem, conjecture, tag="other_")
    _, fails = Translation(posed.problem, others, conjecture.integers).truth(inquiry.goal)
    facts = [*posed.theorems.values(), *others.theorems().values()]
    return isinstance(posed.solve(fails, *facts), Unsat)
