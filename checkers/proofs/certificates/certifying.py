"""Writing a certificate within a deadline, having Lean check it, and saying what came of that.

It is written part by part, so that a search that is stopped leaves the parts that it has.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates.certificate_text import LeanFile
from limitcheck.checkers.proofs.certificates.parts import BASICS, CannotCertify, Part, plan
from limitcheck.checkers.proofs.certificates.tables import TableProver
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import follow
from limitcheck.spec.formats.class_files import class_file, parse_class
from limitcheck.spec.formats.derived_files import UnionFile
from limitcheck.spec.formats.region_files import RegionFile
from limitcheck.spec.judgements import Sentence
from limitcheck.spec.kinds.families.member_names import fresh

if TYPE_CHECKING:
    from limitcheck.checkers.proofs.certificates.formula_certificates import FormulaProver

Check: TypeAlias = Literal["checked", "rejected", "unfinished", "not-run"]

_SEARCH_SHARE = 0.7
"""The search for a proof may take this share of the time that is left. The rest is for Lean."""


@dataclass(frozen=True)
class Certificate:
    """A Lean file, if anything could be certified. Only if `lean` is "checked" is it a proof."""

    file: LeanFile | None = None
    missing: tuple[str, ...] = ()
    """A sentence for each thing that the file lacks, with the reason."""
    lean: Check = "not-run"
    remark: str = ""
    """Why Lean did not check the file, if it did not."""
    pending: tuple[Part, ...] = ()
    """While the file is being written, the parts that have not been tried yet."""

    @property
    def whole(self) -> bool:
        """Whether the file has the theorem `main`, which is the whole result."""
        return bool(self.file and self.file.whole)

    @property
    def shortfall(self) -> str | None:
        """None if the file is whole, and Lean, if it is installed, has accepted it."""
        if not self.whole:
            return "the certificate is partial" if self.file else "no certificate was written"
        return None if self.lean in ("checked", "not-run") else "Lean did not check the certificate"

    def data(self) -> dict[str, Any]:
        """The field `certificate` of `analyze --json`."""
        proves = tuple(self.file.stated) if self.file else ()
        return {"whole": self.whole, "proves": proves, "missing": self.missing, "lean": self.lean}

    def sentences(self, path: Path | str) -> list[Sentence]:
        """What to tell a user once the text is in this file."""
        if self.file is None:
            return [*map(Sentence, self.missing), Sentence(f"{path} was not written.")]
        stated = f"It states that {'; and that '.join(self.file.stated)}."
        if self.whole:
            opening = f"Wrote {path}. {stated} The last of these is its theorem main."
            ending = (
                "Lean checked it, so this value of NC_n no longer rests on any assumption above."
            )
        else:
            opening = f"Wrote only a part to {path}, with no theorem main. {stated}"
            ending = "Lean checked that part."
        if self.lean != "checked":
            ending = f"The file was not checked: {self.remark}."
        return [Sentence(text) for text in (opening, *self.missing, ending)]

    def failing(self, parts: Iterable[Part], cause: object) -> "Certificate":
        """The same file, with the reason why it lacks these parts."""
        more = (f"It is not proved that {part.words}, because {cause}." for part in parts)
        return replace(self, missing=(*self.missing, *more))


def certify(data: Mapping[str, Any], analysis: Analysis, deadline: Deadline) -> Certificate:
    """A certificate of the analysis, for the class that this class-file data defines.

    Lean checks it if it is on the path. When time runs out, the result holds what is ready.
    """
    searching, draft = deadline.share(_SEARCH_SHARE), next(drafts(data, analysis))
    try:
        for latest in follow(searching, drafts, data, analysis):
            draft = latest
    except Stopped as reason:
        cause = "time ran out; raise --timeout" if searching.passed else reason
        draft = draft.failing(draft.pending, cause)
    with deadline.applied():
        return _checked(draft)


def _checked(draft: Certificate) -> Certificate:
    """The file with Lean's verdict. A part that Lean rejects is taken out, and `main` with it."""
    if (file := draft.file) is None:
        return draft
    try:
        reply = kernel.check(file.text(), file.theorems)
    except Stopped as reason:
        remark = f"{reason}; raise --timeout, or run lean on it yourself"
        return replace(draft, lean="unfinished", remark=remark)
    if reply.status != "failed":
        return replace(draft, lean="checked" if reply.checked else "not-run", remark=reply.message)
    line = re.match(r"Lean rejects line (\d+)", error := reply.message.splitlines()[0])
    part = file.part_at(int(line[1])) if line else None
    subject = f"our proof that {part.words}" if part else "our file"
    missing = *draft.missing, f"Lean rejected {subject}, which is a fault of limitcheck: {error}"
    return _checked(Certificate(file.without(part) if part else None, missing, "rejected"))


def drafts(data: Mapping[str, Any], analysis: Analysis) -> Iterator[Certificate]:
    """Ever fuller unchecked certificates, from the one that takes no work. Each is true."""
    parts, whole = plan(analysis)
    unsettled = "The analysis did not settle NC_n for every n, so there is no whole to prove."
    yield (draft := Certificate(None, () if whole else (unsettled,), pending=tuple(parts)))
    try:
        prover = _prover(data)
    except CannotCertify as reason:
        yield Certificate(None, (f"This class cannot be certified, because {reason}.",))
        return
    file = LeanFile(data.get("name") or "H", prover.definition(), (), None)
    for part in parts:
        draft = replace(draft, pending=draft.pending[1:])
        try:
            file = replace(file, proved=(*file.proved, (part, prover.prove(part))))
        except CannotCertify as reason:
            draft = draft.failing([part], reason)
            if part == BASICS:
                yield replace(draft, pending=())
                return
        if not draft.pending and not draft.missing:
            file = replace(file, whole=whole)
        yield (draft := replace(draft, file=file))


def _as_one_file(data: Mapping[str, Any]) -> dict[str, Any]:
    """A class of formulas without the keys `parts` and `members`. Other kinds stay as they are."""
    file = class_file(data)
    flat = file.data()
    if isinstance(file, UnionFile):
        parts = [_as_one_file(part) for part in file.parts]
        flat = {"hypotheses": {}, "families": {}}
        for part in parts:
            part.pop("name", None)
            for key, entries in flat.items():
                for name, entry in part.pop(key, {}).items():
                    entries[fresh(name, {*flat["hypotheses"], *flat["families"]})] = entry
        if not all(part.keys() <= {"point", "domain"} for part in parts):
            raise CannotCertify("it is a union with a part that is not a class of formulas")
        if any(part != parts[0] for part in parts):
            raise CannotCertify("its parts do not write `point` and `domain` in the same way")
        flat |= parts[0]
    if file.members is not None and flat.keys() & {"hypotheses", "families"} and "kind" not in flat:
        if not flat.get("hypotheses", {}).keys() >= set(file.members):
            raise CannotCertify("its key `members` picks from a family; write those as hypotheses")
        flat.pop("members", None)
        flat |= {"hypotheses": {name: flat["hypotheses"][name] for name in file.members}}
        flat.pop("families", None)
    return flat


def _prover(data: Mapping[str, Any]) -> "TableProver | FormulaProver":
    file = class_file(_as_one_file(data))
    if type(file) is RegionFile:
        return TableProver(file)
    # These load isl and Z3, which a table does without.
    from limitcheck.checkers.proofs.certificates.formula_certificates import FormulaProver
    from limitcheck.checkers.proofs.certificates.written import WrittenClass
    from limitcheck.spec.formats.formula_files import FormulaFile

    if type(file) is FormulaFile:
        return FormulaProver(WrittenClass.of(file), parse_class(data))
    raise CannotCertify("certificates cover only classes of formulas and tables of regions")
