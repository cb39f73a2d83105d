"""The one shortest way to write an eventually periodic set of natural numbers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from limitcheck.spec.logic.terms import And, Comparison, Formula, Or, Remainder, Term


@dataclass(frozen=True)
class Runs:
    """Runs of consecutive numbers, and from `threshold` on, some residues modulo `modulus`."""

    runs: tuple[range, ...]
    threshold: int
    modulus: int
    residues: frozenset[int]

    @classmethod
    def of(
        cls, parts: Iterable[range], threshold: int, modulus: int, residues: Collection[int]
    ) -> Self:
        """With the least modulus and threshold. The parts come in order, below the threshold."""
        runs, kept = joined(parts), frozenset(residues)
        periods = (d for d in range(1, modulus + 1) if modulus % d == 0)
        period = next(d for d in periods if all((r + d) % modulus in kept for r in kept))
        kept = frozenset(r % period for r in kept)
        if not kept:
            return cls(tuple(runs), runs[-1].stop if runs else 0, 1, kept)
        while threshold > 0:
            held = bool(runs) and runs[-1].stop == threshold
            if held != ((threshold - 1) % period in kept):
                break
            threshold = runs[-1].start if period == 1 else threshold - 1
            if held and (rest := range(runs.pop().start, threshold)):
                runs.append(rest)
        return cls(tuple(runs), threshold, period, kept)

    def condition(self) -> Formula:
        """The condition on x, as a tree."""

        def between(term: Term, run: range) -> Formula:
            return And((Comparison(term, ">=", run.start), Comparison(term, "<", run.stop)))

        spans = joined(range(r, r + 1) for r in sorted(self.residues))
        residue = Or(tuple(between(Remainder("x", self.modulus), span) for span in spans))
        tail = And((Comparison("x", ">=", self.threshold), residue))
        return Or((*(between("x", run) for run in self.runs), tail))

    def formula(self, x: str = "x") -> str:
        """The condition on x, as a class file would have it."""
        cases = _cases(x, self.runs)
        if self.residues:
            tail = f"{x} >= {self.threshold}"
            if self.modulus > 1:
                tail += f" and {among(f'{x} % {self.modulus}', self.residues, self.modulus)}"
            cases.append(f"({tail})" if cases and self.modulus > 1 else tail)
        direct = " or ".join(cases) or "False"
        if self.modulus > 1 or not self.residues or not self.runs:
            return direct
        starts = [*(run.start for run in self.runs[1:]), self.threshold]
        gaps = [range(run.stop, start) for run, start in zip(self.runs, starts, strict=True)]
        but = f"{x} >= {self.runs[0].start} and {negated(' or '.join(_cases(x, gaps)))}"
        return min(direct, but, key=len)


def joined(parts: Iterable[range]) -> list[range]:
    """Ranges that come in order, with those that touch made one and the empty ones left out."""
    runs: list[range] = []
    for part in filter(None, parts):
        touches = runs and runs[-1].stop == part.start
        runs.append(range(runs.pop().start, part.stop) if touches else part)
    return runs


def among(term: str, values: Collection[int], modulus: int | None = None) -> str:
    """That a term takes one of these values. A remainder may name the values that it avoids."""
    equal, member = "==", "in"
    if modulus is not None and modulus > len(values) > modulus / 2:
        values, equal, member = set(range(modulus)).difference(values), "!=", "not in"
    listed = ", ".join(map(str, sorted(values)))
    return f"{term} {equal} {listed}" if len(values) == 1 else f"{term} {member} {{{listed}}}"


def negated(formula: str) -> str:
    """The opposite of a formula, with no `not (...)` around a single test."""
    if " and " not in formula and " or " not in formula and " not in " not in formula:
        for test, opposite in ((" == ", " != "), (" in ", " not in ")):
            if test in formula:
                return formula.replace(test, opposite)
    return f"not ({formula})"


def _cases(x: str, runs: Collection[range]) -> list[str]:
    single = [number for run in runs if run.stop - run.start < 4 for number in run]
    long = [f"{run.start} <= {x} <= {run.stop - 1}" for run in runs if run.stop - run.start >= 4]
    return [among(x, single), *long] if single else long
