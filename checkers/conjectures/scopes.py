"""Saying exactly what a search covered."""

import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from limitcheck.checkers.claims.claim_reports import Verdict
from limitcheck.checkers.conjectures.conclusions import Coverage
from limitcheck.checkers.conjectures.examples import Example
from limitcheck.checkers.conjectures.language import Conjecture, Measure, omissions, premises, walk
from limitcheck.checkers.conjectures.surveys import ClassSurvey, FiniteSurvey
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.wording import and_list, counted

BUILT_IN = "the built-in class {}, which is infinite"
_MIXED = "with a built-in class beside a single hypothesis"


def _hypotheses(count: int) -> str:
    return counted(count, "hypothesis", "hypotheses")


@dataclass(frozen=True)
class Wording:
    """The scopes of one conjecture."""

    conjecture: Conjecture

    def _classes(self, size: str) -> str:
        names = self.conjecture.classes
        if len(names) > 1:
            return f"classes {', '.join(names)} with {size} together"
        return f"classes of {size}" if names else "the natural numbers"

    def _free(self, classes: str) -> str:
        """The classes, the integers that were left free, and the cases that were left out."""
        text = classes
        if names := self.conjecture.integers:
            numbers = "every natural number" if len(names) == 1 else "all natural numbers"
            text = ", and ".join(filter(None, [classes, f"{numbers} {and_list(names)}"]))
        if risks := omissions(self.conjecture.statement):
            text += f"; cases that need {' or '.join(risks)} are left out"
        return text

    def _need(self) -> str:
        return "meets the premises" if premises(self.conjecture.statement) else "is not left out"

    def all_classes(self) -> str:
        names = self.conjecture.classes
        classes = "every class" if len(names) == 1 else f"all classes {and_list(names)}"
        nodes = walk(self.conjecture.statement)
        sized = {node.of for node in nodes if isinstance(node, Measure) and node.name == "size"}
        cardinals = "; all infinite sizes count as equal" if len(sized) > 1 else ""
        return self._free(f"{classes}, finite or not") + cardinals

    def never_applies(self, *, shown: bool) -> str:
        """The scope of a proof whose premises no case is known to meet."""
        none = f"no case {self._need()}" if shown else f"no case was found that {self._need()}"
        return f"all classes: nothing can fail, but {none}"

    def up_to(self, size: int) -> str:
        classes, most = self.conjecture.classes, f"at most {_hypotheses(size)}"
        if len(classes) > 1:
            return self._free(f"all {self._classes(most)}, whatever their supports")
        if classes:
            return self._free(f"every class of {most}, whatever their supports")
        return self._free("" if self.conjecture.integers else "arithmetic with no variable")

    def vacuous(self, size: int) -> str:
        among = self._classes(f"at most {_hypotheses(size)}")
        return f"{among}: no case was found that {self._need()}"

    def too_small(self, size: int) -> str:
        among = self._classes(f"at most {_hypotheses(size)}")
        return f"{among}: none can be such a case, but only because they are so few"

    def not_searched(self, size: int, survey: ClassSurvey) -> str:
        """What a pass says nothing of."""
        larger = self._classes(f"more than {_hypotheses(size)}") if size else "finite classes"
        others = ", apart from those counted above" if survey.passed or survey.idle else ""
        return f"{larger}, and infinite classes{others}"

    def open_sizes(self, survey: FiniteSurvey) -> tuple[Coverage, ...]:
        """One scope for each run of sizes that were left open for one reason."""
        scopes = []
        runs = groupby(enumerate(survey.open), lambda at: (at[1] - at[0], survey.open[at[1]]))
        for (_, reason), run in runs:
            first, *rest = (size for _, size in run)
            size = f"{first} to {rest[-1]} hypotheses" if rest else _hypotheses(first)
            scopes.append(Coverage(Verdict.UNKNOWN, f"{self._classes(size)}: {reason}"))
        return tuple(scopes)

    def found(self, survey: FiniteSurvey) -> str:
        size = _hypotheses(survey.size) if survey.size else "integers alone"
        if survey.open:
            return f"{size}; there may be a smaller case"
        if survey.least:
            return f"{size}; the case below is minimal"
        return f"{size}, which is the fewest; its numbers may not be the least"

    def built(self, example: Example) -> str:
        files = list(example.classes.values())
        if any(data != files[0] for data in files):
            return "classes that were built from their lines"
        size = next(iter(example.built.values()))["size"]
        if name := _builtin_name(files[0]):
            return BUILT_IN.format(name)
        if size in ("countable", "uncountable"):
            return "an infinite class that was built from its lines"
        return f"a class of {_hypotheses(int(size))} that was built from its lines"

    def _candidates(self, counts: Counter[str]) -> str:
        several = len(self.conjecture.classes) > 1
        nouns = {
            "given": ("case with your classes", "cases with your classes")
            if several
            else ("class of yours", "classes of yours"),
            "built-in": ("built-in infinite class", "built-in infinite classes"),
            "generated": ("case with generated classes", "cases with generated classes")
            if several
            else ("generated class", "generated classes"),
            "mixed": (f"case {_MIXED}", f"cases {_MIXED}"),
        }
        return and_list([counted(count, *nouns[origin]) for origin, count in counts.items()])

    def particular(self, survey: ClassSurvey, tested: bool) -> tuple[Coverage, ...]:
        scopes = []
        if tested:
            others = f" ({survey.idle} more had no case that {self._need()})" if survey.idle else ""
            text = self._free(self._candidates(survey.passed) + others)
            scopes.append(Coverage(Verdict.TESTED, text))
        elif tried := survey.passed.total() + survey.idle:
            among = counted(tried, "particular case")
            scopes.append(Coverage(Verdict.UNKNOWN, f"{among}: none {self._need()}"))
        if survey.unsettled:
            why = "a value or a notion stayed undecided in the time allowed"
            text = f"{self._candidates(survey.unsettled)}: {why}"
            scopes.append(Coverage(Verdict.UNKNOWN, text))
        if survey.stopped:
            which = "other infinite classes" if scopes else "infinite classes"
            scopes.append(Coverage(Verdict.UNKNOWN, f"{which}: {survey.stopped}"))
        return tuple(scopes)


def _builtin_name(data: Mapping[str, Any]) -> str | None:
    for name, path in builtin_classes().items():
        known = tomllib.loads(path.read_text(encoding="utf-8"))
        if {**known, "name": None} == {**data, "name": None}:
            return name
    return None
