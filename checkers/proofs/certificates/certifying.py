"""Writing a certificate within a deadline, having Lean check it, and saying what came of that.

It is written part by part, so that a search that is stopped leaves the parts that it has.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates.certificate_text import LeanFile
from limitcheck.checkers.proofs.certificates.parts import BASICS, CannotCertify, Prover, plan
from limitcheck.checkers.proofs.certificates.tables import TableProver
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import follow
from limitcheck.spec.formats.class_files import class_file, parse_class
from limitcheck.spec.formats.derived_files import UnionFile
from limitcheck.spec.formats.region_files import RegionFile
from limitcheck.spec.judgements import Sentence
from limitcheck.spec.kinds.families.member_names import fresh

Check: TypeAlias = Literal["checked", "rejected", "unfinished", "not-run"]

_SEARCH_SHARE = 0.7
"""The search for a proof may take this share of the time that is left. The rest is for Lean."""


@dataclass(frozen=True)
class CertificateReport:
    """What a certificate states. Only where `lean` is "checked" is that known to be proved."""

    whole: bool
    """Whether the file has the theorem `main`, which is the whole result."""
    proves: tuple[str, ...]
    missing: tuple[str, ...]
    """A sentence for each thing that the file lacks, with the reason."""
    lean: Check


@dataclass(frozen=True)
class Certificate:
    """The text of a Lean file, or None if nothing could be certified, and what is known of it."""

    text: str | None
    report: CertificateReport
    remark: str = ""
    """Why Lean did not check the file, if it did not."""

    @property
    def succeeded(self) -> bool:
        """Whether the file is whole, and Lean, if it is installed, has accepted it."""
        return self.report.whole and self.report.lean in ("checked", "not-run")

    @property
    def shortfall(self) -> str:
        if self.text is None:
            return "no certificate was written"
        return (
            "Lean did not check the certificate"
            if self.report.whole
            else "the certificate is partial"
        )

    def sentences(self, path: Path | str) -> list[Sentence]:
        """What to tell a user once the text is in this file."""
        report = self.report
        if self.text is None:
            return [*map(Sentence, report.missing), Sentence(f"{path} was not written.")]
        stated = "; and that ".join(report.proves)
        if report.whole:
            opening = (
                f"Wrote {path}. It states that {stated}. The last of these is its theorem main."
            )
        else:
            opening = f"Wrote only a part to {path}, with no theorem main. It states that {stated}."
        if report.lean != "checked":
            ending = f"The file was not checked: {self.remark}."
        elif report.whole:
            ending = (
                "Lean checked it, so this value of NC_n no longer rests on any assumption above."
            )
        else:
            ending = "Lean checked that part."
        return [Sentence(text) for text in (opening, *report.missing, ending)]


def certify(data: Mapping[str, Any], analysis: Analysis, deadline: Deadline) -> Certificate:
    """A certificate of the analysis, for the class that this class-file data defines.

    Lean checks it if it is on the path. When time runs out, the result holds what is ready.
    """
    searching = deadline.share(_SEARCH_SHARE)
    draft = Draft.of(analysis)
    try:
        for latest in follow(searching, drafts, data, analysis):
            draft = latest
    except Stopped as reason:
        cause = "time ran out; raise --timeout" if searching.passed else str(reason)
        late = (f"It is not proved that {words}, because {cause}." for words in draft.pending)
        draft = replace(draft, missing=(*draft.missing, *late))
    with deadline.applied():
        return _checked(draft.file, draft.missing)


def _checked(
    file: LeanFile | None, missing: tuple[str, ...], lean: Check = "not-run"
) -> Certificate:
    """The file with Lean's verdict. A part that Lean rejects is taken out, and `main` with it."""
    if file is None:
        return Certificate(None, CertificateReport(False, (), missing, lean))
    text = file.text()
    try:
        answer = kernel.check(text, file.theorems)
    except Stopped as reason:
        lean, remark = "unfinished", f"{reason}; raise --timeout, or run lean on it yourself"
    else:
        lean, remark = "checked" if answer.checked else "not-run", answer.message
        if answer.status == "failed":
            line = re.match(r"Lean rejects line (\d+)", remark)
            part = file.part_at(int(line[1])) if line else None
            subject = f"our proof that {part.words}" if part else "our file"
            sentence = (
                f"Lean rejected {subject}, which is a fault of limitcheck: {remark.splitlines()[0]}"
            )
            return _checked(file.without(part) if part else None, (*missing, sentence), "rejected")
    report = CertificateReport(file.whole is not None, tuple(file.stated), missing, lean)
    return Certificate(text, report, "" if lean == "checked" else remark)


@dataclass(frozen=True)
class Draft:
    """The file so far, if anything is proved, and what it lacks."""

    file: LeanFile | None
    missing: tuple[str, ...]
    """A sentence for each part that cannot be proved."""
    pending: tuple[str, ...]
    """The parts, in words, that have not been tried yet."""

    @classmethod
    def of(cls, analysis: Analysis) -> "Draft":
        """The draft before any work is done."""
        steps, whole = plan(analysis)
        unsettled = "The analysis did not settle NC_n for every n, so there is no whole to prove."
        return cls(None, () if whole else (unsettled,), tuple(part.words for part, _ in steps))


def drafts(data: Mapping[str, Any], analysis: Analysis) -> Iterator[Draft]:
    """Ever fuller drafts for the class in this data. Whichever comes last is true."""
    try:
        prover = _prover(data)
    except CannotCertify as reason:
        yield Draft(None, (f"This class cannot be certified, because {reason}.",), ())
        return
    steps, whole = plan(analysis)
    file = LeanFile(data.get("name") or "H", prover.definition(), (), None)
    draft = Draft.of(analysis)
    for part, prove in steps:
        draft = replace(draft, pending=draft.pending[1:])
        try:
            file = replace(file, proved=(*file.proved, (part, prove(prover, part))))
        except CannotCertify as reason:
            sentence = f"It is not proved that {part.words}, because {reason}."
            draft = replace(draft, missing=(*draft.missing, sentence))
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


def _prover(data: Mapping[str, Any]) -> Prover:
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
