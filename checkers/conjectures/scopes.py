"""Saying exactly what a search covered."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from limitcheck.checkers.class_grammar import builtin_files
from limitcheck.checkers.conjectures.conclusions import Coverage, Example
from limitcheck.checkers.conjectures.language import (
    Conjecture,
    Connective,
    Measure,
    Statement,
    walk,
)
from limitcheck.checkers.conjectures.surveys import FiniteSurvey
from limitcheck.checkers.conjectures.trials import HELD, IDLE, LATE, UNDECIDED, Tried
from limitcheck.spec.wording import and_list, counted

NEED = "meets the premises, with all that it needs defined"


def _hypotheses(count: int) -> str:
    return counted(count, "hypothesis", "hypotheses")


def _cases(counts: Counter[str]) -> str:
    return and_list([f"{counted(n, 'case')} from {origin} classes" for origin, n in counts.items()])


@dataclass(frozen=True)
class Wording:
    """The scopes of one conjecture. It is `partial` if some case may be undefined."""

    conjecture: Conjecture
    partial: bool = False

    def classes(self, size: str) -> str:
        names = self.conjecture.classes
        if len(names) > 1:
            return f"classes {', '.join(names)} with {size} together"
        return f"classes of {size}" if names else "the natural numbers"

    def _free(self, classes: str) -> str:
        """The classes and the integers that were left free."""
        names = self.conjecture.integers
        numbers = "every natural number" if len(names) == 1 else "all natural numbers"
        text = ", and ".join(
            filter(None, [classes, f"{numbers} {and_list(names)}" if names else ""])
        )
        return (text or "arithmetic with no variable") + ", where it is defined" * self.partial

    def all_classes(self) -> str:
        names = self.conjecture.classes
        classes = "every class" if len(names) == 1 else f"all classes {and_list(names or [''])}"
        nodes = walk(self.conjecture.statement)
        sized = {node.of for node in nodes if isinstance(node, Measure) and node.name == "size"}
        cardinals = "; all infinite sizes count as equal" if len(sized) > 1 else ""
        return self._free(f"{classes}, finite or not" if names else "") + cardinals

    def at_most(self, size: int) -> str:
        return self.classes(f"at most {_hypotheses(size)}")

    def up_to(self, size: int) -> str:
        classes = f"all {self.at_most(size)}, whatever their supports"
        return self._free(classes if self.conjecture.classes else "")

    def not_searched(self, size: int) -> str:
        """What a pass says nothing of."""
        larger = self.classes(f"more than {_hypotheses(size)}") if size > 0 else "finite classes"
        return f"{larger}, and infinite classes, apart from any that are counted above"

    def open_sizes(self, survey: FiniteSurvey) -> Iterator[Coverage]:
        """One scope for each run of sizes that were left open for one reason."""
        runs = groupby(enumerate(survey.open), lambda at: (at[1] - at[0], survey.open[at[1]]))
        for (_, reason), run in runs:
            first, *rest = (size for _, size in run)
            size = f"{first} to {rest[-1]} hypotheses" if rest else _hypotheses(first)
            yield Coverage("unknown", f"{self.classes(size)}: {reason}")

    def particular(self, survey: Tried, *, met: bool) -> Iterator[Coverage]:
        """The scopes of the candidates. `met` says whether every premise was met by some case."""
        held, idle = survey.ended(HELD), survey.ended(IDLE)
        if met and held:
            others = f" ({idle.total():,} more did not meet the premises)" if idle else ""
            yield Coverage("tested", self._free(_cases(held) + others))
        elif tried := held + idle:
            yield Coverage("unknown", f"{_cases(tried)}: none {NEED}")
        for ending, why in ((UNDECIDED, "no theorem gave an answer"), (LATE, "time ran out")):
            if survey.ended(ending):
                yield Coverage("unknown", f"{_cases(survey.ended(ending))}: {why}")
        if survey.stopped:
            yield Coverage("unknown", f"the classes that were still to be tried: {survey.stopped}")


def by_size(survey: FiniteSurvey) -> str:
    """What is claimed for an example from the search by size."""
    size = _hypotheses(survey.size) if survey.size else "integers alone"
    if survey.open:
        return f"{size}; there may be a smaller case"
    if survey.least:
        return f"{size}; the case below is minimal"
    return f"{size}, which is the fewest; its numbers may not be the least"


def by_building(example: Example) -> str:
    """What the classes of a built example are."""
    first, *others = example.classes.values()
    if any(data != first for data in others):
        return "classes that were built from their lines"
    for name, data in builtin_files().items():
        if {**data, "name": None} == {**first, "name": None}:
            return f"the built-in class {name}, which is infinite"
    size = next(iter(example.built.values()))["size"]
    if size in ("countable", "uncountable"):
        return "an infinite class that was built from its lines"
    return f"a class of {_hypotheses(int(size))} that was built from its lines"


def unmet(variable: str, extent: str, condition: Statement) -> str:
    """Why the candidates of one size are no test."""
    denied = isinstance(condition, Connective)
    atom = condition.operands[0] if isinstance(condition, Connective) else condition
    text = getattr(atom, "text", "one of its comparisons")
    return (
        f"in such a case {variable} may be {extent}, "
        f"and no such {variable} that was tried is known to make {text} {str(not denied).lower()}"
    )


def undefined_case(example: Example | None) -> str:
    """A case that is left out, by its values."""
    if example is None:
        return "some case may be left out, though none was found"
    values = [f"{term} = {value}" for term, value in {**example.integers, **example.values}.items()]
    values = [text.replace(" = true", "").replace(" = false", " false") for text in values]
    case = f"a case with {and_list(values)}" if values else "every case"
    return f"{case} is left out, since it needs {example.undefined}"
