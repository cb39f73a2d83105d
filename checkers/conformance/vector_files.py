"""The fixed cases as plain JSON, with JSON Schemas for them and for the protocol."""

from typing import Any, Literal

from pydantic import StrictStr, TypeAdapter, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from limitcheck.checkers.conformance.messages import REPLIES, ErrorReply, Message, SkipReply
from limitcheck.checkers.conformance.suites import SUITES
from limitcheck.checkers.conformance.suites.suite import Suite
from limitcheck.spec.formats.documents import FORMAT

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


class _Standard(GenerateJsonSchema):
    """Writes only the keywords of JSON Schema, since strict validators refuse any other."""

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        return {"oneOf": super().tagged_union_schema(schema)["oneOf"]}

    def normalize_name(self, name: str) -> str:
        """A request is defined under the name of its operation, as `Match` is."""
        return super().normalize_name(name).removesuffix("Request")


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
    return content, {"$schema": _DIALECT, **file.model_json_schema(schema_generator=_Standard)}


def protocol_schema() -> dict[str, Any]:
    """It accepts any request. Its definitions hold the replies too, such as `HelloReply`."""
    requests: list[type[Message]] = list(REPLIES)
    replies: list[type[Message]] = [*dict.fromkeys(REPLIES.values()), ErrorReply, SkipReply]
    references, schema = TypeAdapter.json_schemas(
        [(model, "validation", TypeAdapter(model)) for model in (*requests, *replies)],
        schema_generator=_Standard,
    )
    definitions, choices = schema["$defs"], [references[r, "validation"] for r in requests]
    for choice in choices:
        definition = definitions[choice["$ref"].rpartition("/")[2]]
        definition["required"] = ["op", *definition.get("required", ())]
    return {
        "$schema": _DIALECT,
        "title": "A request of the limitcheck conformance protocol, version 1",
        "oneOf": choices,
        "$defs": definitions,
    }
