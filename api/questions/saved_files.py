"""Opening a saved file, and passing it to the model for its kind."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from limitcheck.checkers.assumptions import watching_solver
from limitcheck.render.assumed import assumes_sentences
from limitcheck.spec import InputError, Judgement
from limitcheck.spec.errors import located, unknown
from limitcheck.spec.formats.documents import FORMAT, parse_json, read_text, validate
from limitcheck.stamps import Saved

KINDS = {
    "counterexamples": "saved_counterexamples:Counterexamples",
    "witnesses": "saved_witnesses:SavedWitnesses",
    "closure": "sample_closure:Closure",
    "attack": "attack_result:SavedAttack",
    "decision": "decided_definition:SavedDecision",
    "comparison": "compared_definitions:SavedComparison",
    "game": "played_game:SavedGame",
    "conjecture": "conjecture_search:SavedConjecture",
    "conformance": "conformance_run:Conformance",
}
"""The model of each kind of saved file, in this package. Only the one needed is imported."""

_ONLY_PRINTED = (
    "verify",
    "show",
    "analyze",
    "decide",
    "compare",
    "play",
    "refute",
    "find",
    "conform",
)


def read_saved(path: Path) -> dict[str, Any]:
    """The data of a file that `--save` wrote."""
    with located(path):
        data = parse_json(read_text(path))
        if not isinstance(data, dict) or "format" not in data or "kind" not in data:
            raise InputError("this is not a file that --save wrote: it has no 'format' and 'kind'")
        if type(data["format"]) is not int or data["format"] != FORMAT:
            raise InputError(f"this is format {data['format']!r}, and this version reads {FORMAT}")
        if data["kind"] in _ONLY_PRINTED:
            raise InputError("this is the output of --json; replay reads what --save writes")
        if data["kind"] not in list(KINDS):
            raise InputError(unknown("kind", str(data["kind"]), KINDS))
        return data


def replay_file(path: Path, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
    """A title and a judgement for each statement in a saved file. One that asked Z3 says so."""
    data = read_saved(path)
    model: type[Saved] = resolve_name(f"{__package__}.{KINDS[data['kind']]}")
    with located(path), watching_solver() as solver:
        for title, judgement in validate(model, data).replay(claims):
            yield title, replace(judgement, steps=(*judgement.steps, *assumes_sentences(solver)))
            solver.clear()
