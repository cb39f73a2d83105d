"""Opening a saved file, and passing it to the replay for its kind."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from limitcheck.spec import InputError, Judgement
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import FORMAT, parse_json, read_text, validate

KINDS = ("counterexamples", "witnesses", "closure", "game", "conjecture", "conformance")


def read_saved(path: Path) -> dict[str, Any]:
    """The data of a file that `--save` wrote."""
    with located(path):
        data = parse_json(read_text(path))
        if not isinstance(data, dict) or "format" not in data or "kind" not in data:
            raise InputError("this is not a file that --save wrote: it has no 'format' and 'kind'")
        if type(data["format"]) is not int or data["format"] != FORMAT:
            raise InputError(f"this is format {data['format']!r}, and this version reads {FORMAT}")
        if data["kind"] in ("verify", "show", "analyze", "play", "refute", "find", "conform"):
            raise InputError("this is the output of --json; replay reads what --save writes")
        if data["kind"] not in KINDS:
            raise InputError(unknown("kind", str(data["kind"]), KINDS))
        return data


def replay_file(path: Path, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
    """A title and a judgement for each statement in a saved file."""
    data = read_saved(path)
    with located(path):
        match data["kind"]:
            case "counterexamples":
                from limitcheck.checkers.documents.counterexamples import Counterexamples

                yield from validate(Counterexamples, data).replay(claims)
            case "witnesses":
                from limitcheck.checkers.documents.witnesses import SavedWitnesses

                yield from validate(SavedWitnesses, data).replay(claims)
            case "closure":
                from limitcheck.checkers.documents.closures import ClosureDocument

                yield from validate(ClosureDocument, data).replay(claims)
            case "game":
                from limitcheck.checkers.documents.games import SavedGame

                yield from validate(SavedGame, data).replay(claims)
            case "conjecture":
                from limitcheck.checkers.documents.conjectures import SavedConjecture

                yield from validate(SavedConjecture, data).replay(claims)
            case "conformance":
                from limitcheck.checkers.conformance.saved import replay_failures

                yield "the recorded failures", replay_failures(data)
