"""The schemas must compile in validators that refuse unknown keywords, as Ajv does by default."""

from jsonschema import Draft202012Validator
from jsonschema_specifications import REGISTRY
from referencing.jsonschema import DRAFT202012

from limitcheck.checkers.conformance.vector_files import vector_files

VOCABULARIES = [uri for uri in REGISTRY if "/2020-12/meta/" in uri]
KEYWORDS = {word for uri in VOCABULARIES for word in REGISTRY.contents(uri)["properties"]}


def keywords(schema):
    inner = (word for part in DRAFT202012.subresources_of(schema) for word in keywords(part))
    return {*schema, *inner} if isinstance(schema, dict) else set()


def test_a_foreign_keyword_is_found_at_any_depth():
    schema = {"$defs": {"a": {"items": {"oneOf": [True], "discriminator": {}}}}}
    assert keywords(schema) - KEYWORDS == {"discriminator"}


def test_the_schemas_use_only_standard_keywords():
    schemas = [content for name, content in vector_files().items() if name.startswith("schemas/")]
    assert "Match" in schemas[0]["$defs"]
    for schema in schemas:
        Draft202012Validator.check_schema(schema)
        assert keywords(schema) <= KEYWORDS
