"""Writing a certificate, part by part, so that a search that is stopped leaves the parts it has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.proofs.certificates.certificate_text import LeanFile
from limitcheck.checkers.proofs.certificates.parts import BASICS, CannotCertify, Prover, plan
from limitcheck.checkers.proofs.certificates.tables import TableProver
from limitcheck.spec.formats.class_files import class_file, parse_class
from limitcheck.spec.formats.derived_files import UnionFile
from limitcheck.spec.formats.region_files import RegionFile
from limitcheck.spec.kinds.families.member_names import fresh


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
