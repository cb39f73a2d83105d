"""The parts into which a certificate falls. Each is proved, or not, on its own."""

from collections.abc import Iterable
from dataclasses import dataclass

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.envelopes import corners, show_largest
from limitcheck.checkers.proofs.certificates.printing import theorem
from limitcheck.spec import INF
from limitcheck.spec.kinds.witnesses import Line, Witness


class CannotCertify(Exception):
    """No proof of one part can be written. The message says why, and can follow "because"."""


NO_PROOF = "there is no proof for this kind of witness"


@dataclass(frozen=True)
class LeanProof:
    """Lean text, and the files of lemmas that it needs."""

    text: str
    modules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Part:
    """A theorem with this name and proposition, and the same in words."""

    name: str
    proposition: str
    words: str
    bound: "Line | Ceiling | int | None" = None
    """A lower bound, an upper bound, or the level from which NC_n is infinite."""
    witness: Witness | None = None

    def proved_by(self, steps: Iterable[str]) -> str:
        return theorem(f"{self.name} : {self.proposition}", steps)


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


@dataclass(frozen=True)
class Whole(Part):
    """The printed result, as the theorem `main`, with its proof from the parts."""

    proof: str = ""


BASICS = Part(
    "basics",
    "(∃ h, Infinite (H h)) ∧ UUS H",
    "the class has a member and every support is infinite",
)
"""The proofs of all other parts use this one."""


def plan(analysis: Analysis) -> tuple[list[Part], Whole | None]:
    """The parts of what the analysis found, and the whole if NC_n is settled at every level."""
    for level in (0, 1):
        if (bounds := analysis.at(level)).lower is INF and bounds.witness is not None:
            premise, condition = ("1 ≤ n → ", " ≥ 1") if level else ("", "")
            stated = f"∀ n : Nat, {premise}NCInfinite H n", f"NC_n = ∞ for every n{condition}"
            infinite = Part("infinite", *stated, level, bounds.witness)
            if level:
                return _noiseless(infinite, analysis)
            return [BASICS, infinite], Whole("main", *stated, proof="infinite")
    lines = [_line(index, *entry) for index, entry in enumerate(analysis.lines.items(), 1)]
    if not analysis.complete:
        return [BASICS, *lines], None
    ceiling = Ceiling(tuple(analysis.lines))
    formula = show_largest(ceiling.lines)
    proposition = f"∀ (n : Nat) S, Witness H n S → S.length ≤ {ceiling.lean()}"
    upper = Part("upper_bound", proposition, f"NC_n ≤ {formula} for every n", ceiling)
    *rest, reached = [f"{part.name} n" for part in lines] or [""]
    for name in reversed(rest):
        reached = f"Reaches.max ({name}) ({reached})"
    proof = f"fun n => ⟨upper_bound n, {f'.inr ({reached})' if reached else '.inl rfl'}⟩"
    stated = f"∀ n : Nat, IsNC H n ({ceiling.lean()})", f"NC_n = {formula} for every n"
    return [BASICS, *lines, upper], Whole("main", *stated, proof=proof)


def _noiseless(infinite: Part, analysis: Analysis) -> tuple[list[Part], Whole | None]:
    """The value of NC_0, beside the proof that NC_n is infinite from n = 1."""
    highest = max(analysis.lines, key=lambda line: (line.intercept, -line.slope), default=None)
    lines = () if highest is None or not highest.intercept else (highest,)
    parts = [BASICS, infinite, *(_line(1, line, analysis.lines[line]) for line in lines)]
    ceiling = Ceiling(lines, noiseless=True)
    if (size := analysis.at(0).value) != ceiling.shared(0):
        return parts, None
    upper = Part(
        "upper_bound", f"∀ S, Witness H 0 S → S.length ≤ {size}", f"NC_0 ≤ {size}", ceiling
    )
    stated = f"IsNC H 0 {size} ∧ {infinite.proposition}", f"NC_0 = {size}, and {infinite.words}"
    proof = f"⟨⟨upper_bound, {'.inr (line1 0)' if lines else '.inl rfl'}⟩, infinite⟩"
    return [*parts, upper], Whole("main", *stated, proof=proof)


def _line(index: int, line: Line, witness: Witness) -> Part:
    proposition = f"∀ n : Nat, ∃ S, Witness H n S ∧ S.length = {lean_line(line)}"
    return Part(f"line{index}", proposition, f"NC_n ≥ {line} for every n", line, witness)
