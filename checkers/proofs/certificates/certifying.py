"""Making a certificate within a deadline, having Lean check it, and saying what came of that."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates.certificate_text import LeanFile
from limitcheck.checkers.proofs.certificates.writing import Draft, drafts
from limitcheck.checkers.runner.deadlines import Deadline, Stopped
from limitcheck.checkers.runner.processes import follow
from limitcheck.spec.judgements import Sentence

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
