"""The replay of a saved case, under its old name."""

from collections.abc import Mapping
from typing import Any

from limitcheck.checkers.documents.conjectures import SavedConjecture
from limitcheck.spec import Judgement
from limitcheck.spec.formats.documents import validate


def replay_conjecture(data: Mapping[str, Any]) -> Judgement:
    return validate(SavedConjecture, data).judge()
