"""Fields for the text of an argument. A `Sentence` keeps its mathematics until it is written."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from limitcheck.spec import InputError, Step, Table


def _read_text(raw: object) -> str:
    if not isinstance(raw, str):
        raise InputError(f"expected text, not {raw!r:.60}")
    return raw


def _read_step(raw: object) -> Step:
    if isinstance(raw, str | Table):
        return raw
    match raw:
        case {"columns": [*columns], "rows": [*rows]} if all(
            isinstance(row, list | tuple) for row in rows
        ):
            cells = tuple(tuple(map(_read_text, row)) for row in rows)
            return Table(tuple(map(_read_text, columns)), cells)
    raise InputError("a step is a sentence, or a table with 'columns' and 'rows'")


def _step_data(step: Step) -> Any:
    if isinstance(step, Table):
        rows = [list(map(str, row)) for row in step.rows]
        return {"columns": list(map(str, step.columns)), "rows": rows}
    return str(step)


StoredText = Annotated[str, PlainValidator(_read_text), PlainSerializer(_step_data)]
"""A field for a string or a `Sentence`. A plain `str` field would drop the mathematics."""

StoredStep = Annotated[Step, PlainValidator(_read_step), PlainSerializer(_step_data)]
"""A field for a string, a `Sentence` or a `Table`."""
