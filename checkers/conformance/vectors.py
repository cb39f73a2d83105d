"""The fixed cases as plain JSON, with JSON Schemas for them and for the protocol."""

from typing import Any, Literal

from pydantic import StrictStr, TypeAdapter, create_model

from limitcheck.checkers.conformance.messages import REPLIES, ErrorReply, Message, SkipReply
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.checkers.conformance.suites.suite import Suite
from limitcheck.spec.formats.documents import FORMAT

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def vector_files() -> dict[str, dict[str, Any]]:
    """The content of each file, by its relative path. It holds no version, date or seed."""
    files = {"schemas/protocol.json": protocol_schema()}
    for name, suite in SUITES.items():
        files[f"{name}.json"], files[f"schemas/{name}.json"] = _vectors(suite)
    return files


def _vectors(suite: Suite[Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    answers = [suite.expected(fixed.case) for fixed in suite.fixed()]
    cases = [
        {
            "id": suite.id(fixed),
            "source": fixed.source,
            "catches": fixed.catches,
            "case": fixed.case.data(),
            "expected": answer.data(),
        }
        for fixed, answer in zip(suite.fixed(), answers, strict=True)
    ]
    header = {"format": FORMAT, "kind": "vectors", "suite": suite.name}
    texts: dict[str, Any] = dict.fromkeys(("id", "source", "catches"), StrictStr)
    vector = create_model("Vector", **texts, case=suite.case, expected=type(answers[0]))
    constants: dict[str, Any] = {key: Literal[value] for key, value in header.items()}
    file = create_model("Vectors", **constants, guarantee=StrictStr, cases=list[vector])  # type: ignore[valid-type]
    content = {**header, "guarantee": suite.guarantee, "cases": cases}
    return content, {"$schema": _DIALECT, **file.model_json_schema()}


def protocol_schema() -> dict[str, Any]:
    """It accepts any request. Its definitions hold the replies too, such as `HelloReply`."""
    requests: list[type[Message]] = list(REPLIES)
    replies: list[type[Message]] = [*dict.fromkeys(REPLIES.values()), ErrorReply, SkipReply]
    _, schema = TypeAdapter.json_schemas(
        [(model, "validation", TypeAdapter(model)) for model in (*requests, *replies)]
    )
    definitions = schema["$defs"]
    for request in requests:
        definition = definitions[request.__name__]
        definition["required"] = ["op", *definition.get("required", ())]
    return {
        "$schema": _DIALECT,
        "title": "A request of the limitcheck conformance protocol, version 1",
        "oneOf": [{"$ref": f"#/$defs/{request.__name__}"} for request in requests],
        "$defs": definitions,
    }
