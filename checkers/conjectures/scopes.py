"""Saying exactly what a search covered."""

from dataclasses import dataclass
from itertools import groupby

from limitcheck.checkers.claims.results import Verdict
from limitcheck.checkers.conjectures.conclusions import Coverage
from limitcheck.checkers.conjectures.language import Conjecture, omissions, premises
from limitcheck.checkers.conjectures.surveys import FiniteSurvey, InfiniteSurvey


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


def _hypotheses(count: int) -> str:
    return _counted(count, "hypothesis", "hypotheses")


@dataclass(frozen=True)
class Wording:
    """The scopes of one conjecture."""

    conjecture: Conjecture

    def _classes(self, size: str) -> str:
        names = self.conjecture.classes
        if len(names) > 1:
            return f"classes {', '.join(names)} with {size} together"
        return f"classes of {size}" if names else "the natural numbers"

    def _free(self, *ranges: str) -> str:
        """What else was left free, and what was left out."""
        integers = ", ".join(self.conjecture.integers)
        text = ", ".join([*ranges, f"any {integers}"] if integers else ranges)
        if risks := omissions(self.conjecture.statement):
            text += f"; cases that need {' or '.join(risks)} are left out"
        return text

    def _need(self) -> str:
        return "meets the premises" if premises(self.conjecture.statement) else "is not left out"

    def up_to(self, size: int) -> str:
        classes, most = self.conjecture.classes, f"at most {_hypotheses(size)}"
        if len(classes) > 1:
            return self._free(f"all {self._classes(most)}", "any overlap", "any region sizes")
        if classes:
            return self._free(f"every class of {most}", "any region sizes")
        return self._free("arithmetic with no class")

    def vacuous(self, size: int) -> str:
        among = self._classes(f"at most {_hypotheses(size)}")
        return f"no case was found that {self._need()}, among {among}"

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

    def infinite(self, survey: InfiniteSurvey, tested: bool) -> tuple[Coverage, ...]:
        builtin = sum(name is not None for name in survey.passed)
        counts = f"{builtin} built-in and {len(survey.passed) - builtin} generated infinite classes"
        scopes = []
        if tested:
            others = f" ({survey.idle} more had no case that {self._need()})" if survey.idle else ""
            scopes.append(Coverage(Verdict.TESTED, self._free(counts + others)))
        elif tried := len(survey.passed) + survey.idle:
            among = _counted(tried, "infinite class", "infinite classes")
            scopes.append(
                Coverage(Verdict.UNKNOWN, f"no case was found that {self._need()}, among {among}")
            )
        if survey.unsettled:
            classes = _counted(survey.unsettled, "infinite class", "infinite classes")
            scopes.append(
                Coverage(
                    Verdict.UNKNOWN, f"{classes}: not settled within the time limit for one class"
                )
            )
        if survey.stopped:
            which = "other infinite classes" if scopes else "infinite classes"
            scopes.append(Coverage(Verdict.UNKNOWN, f"{which}: {survey.stopped}"))
        return tuple(scopes)
