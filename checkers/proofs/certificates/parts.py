"""The parts into which a certificate falls. Each is proved, or not, on its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.envelopes import corners, show_largest
from limitcheck.spec import INF
from limitcheck.spec.kinds.witnesses import Line, Witness


class CannotCertify(Exception):
    """No proof of one part can be written. The message says why, and can follow "because"."""


@dataclass(frozen=True)
class Proof:
    """Lean text, and the files of lemmas that it needs."""

    text: str
    modules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Part:
    """A theorem with this name and proposition, and the same in words."""

    name: str
    proposition: str
    words: str


@dataclass(frozen=True)
class Ceiling:
    """The claim that NC_n is at most the largest of the lines, at every n or only at n = 0."""

    lines: tuple[Line, ...]
    noiseless: bool = False

    def shared(self, members: int) -> int | None:
        """The most points that so many members of a line may share, or None if they form none."""
        if self.noiseless:
            return max((line.intercept for line in self.lines), default=0)
        if members > max((line.slope for line in self.lines), default=-1):
            return None
        return min(line.at(n) - members * n for n, line in corners(self.lines))

    def lean(self) -> str:
        if self.noiseless or not self.lines:
            return str(self.shared(0) or 0)
        *rest, text = map(lean_line, self.lines)
        for line in reversed(rest):
            text = f"max ({line}) ({text})"
        return text


def lean_line(line: Line) -> str:
    term = "n" if line.slope == 1 else f"{line.slope} * n"
    return f"{term} + {line.intercept}" if line.intercept else term


class Prover(Protocol):
    """The proofs for one kind of class. Each method states its `part` as a theorem."""

    def definition(self) -> Proof:
        """The definition of the class `H`, for a reader."""

    def basics(self, part: Part) -> Proof:
        """That the class has a member, and that all supports are infinite. The others use it."""

    def line(self, part: Part, line: Line, witness: Witness) -> Proof: ...

    def upper_bound(self, part: Part, ceiling: Ceiling) -> Proof: ...

    def infinite(self, part: Part, level: int, witness: Witness) -> Proof: ...


@dataclass(frozen=True)
class Whole(Part):
    """The printed result, as the theorem `main`, with its proof from the parts."""

    proof: str


Step = tuple[Part, Callable[[Prover, Part], Proof]]

BASICS = Part(
    "basics",
    "(∃ h, Infinite (H h)) ∧ UUS H",
    "the class has a member and every support is infinite",
)


def plan(analysis: Analysis) -> tuple[list[Step], Whole | None]:
    """The parts of what the analysis found, and the whole if NC_n is settled at every level."""
    steps: list[Step] = [(BASICS, lambda prover, part: prover.basics(part))]
    for level in (0, 1):
        bounds = analysis.levels.get(level)
        if bounds is not None and bounds.lower is INF and bounds.witness is not None:
            infinite, prove = _infinite(level, bounds.witness)
            steps.append((infinite, prove))
            if level == 0:
                return steps, Whole("main", infinite.proposition, infinite.words, "infinite")
            return _noiseless(steps, analysis)
    steps += (_line(index, *entry) for index, entry in enumerate(analysis.lines.items(), 1))
    if not analysis.complete:
        return steps, None
    ceiling = Ceiling(tuple(analysis.lines))
    formula = show_largest(ceiling.lines)
    proposition = f"∀ (n : Nat) S, Witness H n S → S.length ≤ {ceiling.lean()}"
    upper = Part("upper_bound", proposition, f"NC_n ≤ {formula} for every n")
    *rest, reached = [f"{part.name} n" for part, _ in steps[1:]] or [""]
    for name in reversed(rest):
        reached = f"Reaches.max ({name}) ({reached})"
    steps.append((upper, lambda prover, part: prover.upper_bound(part, ceiling)))
    proof = f"fun n => ⟨upper_bound n, {f'.inr ({reached})' if reached else '.inl rfl'}⟩"
    proposition = f"∀ n : Nat, IsNC H n ({ceiling.lean()})"
    return steps, Whole("main", proposition, f"NC_n = {formula} for every n", proof)


def _noiseless(steps: list[Step], analysis: Analysis) -> tuple[list[Step], Whole | None]:
    """The value of NC_0, beside the proof that NC_n is infinite from n = 1."""
    highest = max(analysis.lines, key=lambda line: (line.intercept, -line.slope), default=None)
    lines = () if highest is None or not highest.intercept else (highest,)
    infinite = steps[-1][0]
    steps += (_line(1, line, analysis.lines[line]) for line in lines)
    ceiling = Ceiling(lines, noiseless=True)
    if (size := analysis.levels[0].value) != ceiling.shared(0):
        return steps, None
    upper = Part("upper_bound", f"∀ S, Witness H 0 S → S.length ≤ {size}", f"NC_0 ≤ {size}")
    steps.append((upper, lambda prover, part: prover.upper_bound(part, ceiling)))
    return steps, Whole(
        "main",
        f"IsNC H 0 {size} ∧ {infinite.proposition}",
        f"NC_0 = {size}, and {infinite.words}",
        f"⟨⟨upper_bound, {'.inr (line1 0)' if lines else '.inl rfl'}⟩, infinite⟩",
    )


def _infinite(level: int, witness: Witness) -> Step:
    premise, condition = ("1 ≤ n → ", " ≥ 1") if level else ("", "")
    part = Part(
        "infinite", f"∀ n : Nat, {premise}NCInfinite H n", f"NC_n = ∞ for every n{condition}"
    )
    return part, lambda prover, part: prover.infinite(part, level, witness)


def _line(index: int, line: Line, witness: Witness) -> Step:
    proposition = f"∀ n : Nat, ∃ S, Witness H n S ∧ S.length = {lean_line(line)}"
    part = Part(f"line{index}", proposition, f"NC_n ≥ {line} for every n")
    return part, lambda prover, part: prover.line(part, line, witness)
