"""The old way in to `documents.conformance`, kept until `documents.files` has moved."""

from typing import Any

from limitcheck.checkers.documents.conformance import Conformance
from limitcheck.spec import Judgement
from limitcheck.spec.formats.documents import validate


def replay_failures(data: Any) -> Judgement:
    return next(validate(Conformance, data).replay())[1]
