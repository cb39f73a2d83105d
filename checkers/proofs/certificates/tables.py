"""Certificates for tables of regions. Lean's kernel searches the minimal subfamilies itself."""

from collections.abc import Iterable, Iterator

from limitcheck.checkers.proofs.certificates.parts import (
    NO_PROOF,
    CannotCertify,
    Ceiling,
    LeanProof,
    Part,
)
from limitcheck.checkers.proofs.certificates.printing import comment, theorem
from limitcheck.spec import INF, Size
from limitcheck.spec.formats.region_files import RegionFile
from limitcheck.spec.kinds.witnesses import Line, MinimalSubfamily

MOST_CELLS = 20_000
"""The most rows times hypotheses."""

MOST_STEPS = 10_000
"""The most steps of the kernel's search."""


class TableProver:
    def __init__(self, file: RegionFile) -> None:
        listed = (name for region in file.regions for name in region.inside)
        names = dict.fromkeys(listed if file.members is None else file.members)
        self._numbers = {name: number for number, name in enumerate(names)}
        self._count, self._sizes = len(names), [region.size for region in file.regions]
        if self._count * len(self._sizes) > MOST_CELLS:
            raise CannotCertify(
                f"the table has {len(self._sizes):,} regions and {self._count:,} hypotheses, and a "
                f"certificate holds at most {MOST_CELLS:,} regions times hypotheses"
            )
        self._inside = [
            sorted({self._numbers[name] for name in region.inside if name in self._numbers})
            for region in file.regions
        ]
        self._infinite = _bits(row for row, size in enumerate(self._sizes) if size is INF)
        self._rows = [
            _bits(row for row, inside in enumerate(self._inside) if number in inside)
            for number in range(self._count)
        ]
        self._lacking = [2**self._count - 1 - _bits(inside) for inside in self._inside]

    def definition(self) -> LeanProof:
        legend = (
            comment(f"Hypothesis {number} is {name!r}.") for name, number in self._numbers.items()
        )
        rows = (
            f"  {{ inside := {inside}, size := {_lean_size(size)} }}"
            for inside, size in zip(self._inside, self._sizes, strict=True)
        )
        table = "def table : List Region := [\n" + ",\n".join(rows) + "]"
        return LeanProof(
            "\n".join([*legend, table, "", f"def H := tableClass {self._count} table"]),
            ("Regions",),
        )

    def prove(self, part: Part) -> LeanProof:
        match part.bound, part.witness:
            case None, _:
                return self._basics(part)
            case Line(slope, intercept), MinimalSubfamily(names):
                members = [self._numbers[name] for name in names]
                shown = f"agrees.line {members} {slope} {intercept} (by decide +kernel) n"
                return LeanProof(part.proved_by(["intro n", f"exact ({shown}).cast (by omega)"]))
            case Ceiling() as ceiling, _:
                return self._upper_bound(part, ceiling)
        raise CannotCertify(NO_PROOF)

    def _basics(self, part: Part) -> LeanProof:
        supports = "have supports : UUS H := agrees.supports (by decide +kernel)"
        texts = [
            "def incidence : Incidence where\n"
            f"  rows := {_lookup(self._rows, len(self._sizes))}\n"
            f"  lacking := {_lookup(self._lacking, self._count)}\n"
            f"  infinite := {self._infinite:#x}",
            theorem(f"agrees : Agrees incidence {self._count} table", ["decide +kernel"]),
            part.proved_by([supports, "exact ⟨⟨0, supports 0⟩, supports⟩"]),
        ]
        return LeanProof("\n\n".join(texts), ("Tables",))

    def _upper_bound(self, part: Part, ceiling: Ceiling) -> LeanProof:
        for steps, _ in enumerate(self.search_steps()):
            if steps == MOST_STEPS:
                raise CannotCertify(
                    f"Lean's search of the minimal subfamilies would take over {MOST_STEPS:,} steps"
                )
        slopes = range(max((line.slope for line in ceiling.lines), default=-1) + 1)
        proof = [
            f"refine fun n => agrees.upper_bound {list(map(ceiling.shared, slopes))}",
            "  (by decide +kernel) ?_",
            "simp only [List.zipIdx_cons, List.zipIdx_nil, List.forall_mem_cons, List.not_mem_nil,",
            "  false_imp_iff, implies_true, and_true] <;> omega",
        ]
        return LeanProof(part.proved_by(proof))

    def search_steps(self) -> Iterator[None]:
        """One item for each step that `Incidence.search` of Subfamilies.lean will take."""
        stack = [(self._infinite, list[int](), 2**self._count - 1)]
        while stack:
            shared, private, free = stack.pop()
            yield
            if shared and (options := free & self._lacking[shared.bit_length() - 1]):
                chosen = options.bit_length() - 1
                rows, rest = self._rows[chosen], free ^ 1 << chosen
                stack.append((shared, private, rest))
                if all(kept := [own & rows for own in private]):
                    stack.append((shared & rows, [*kept, shared & ~rows], rest))


def _lean_size(size: Size) -> str:
    return ".infinite" if size is INF else f".finite {size}"


def _bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)


def _lookup(entries: list[int], width: int) -> str:
    """A list of numbers as a function that the kernel evaluates in one step."""
    packed = sum(entry << width * index for index, entry in enumerate(entries))
    return f"fun i => Nat.mod (Nat.shiftRight {packed:#x} (Nat.mul i {width})) {2**width:#x}"
