"""Files that a release wrote open in every later one. Those in `stored/` are never edited."""

import json

import jsonschema
import pytest

from limitcheck.checkers import nc
from limitcheck.checkers.conformance.vector_files import vector_files
from limitcheck.questions.saved_files import replay_file
from limitcheck.spec import INF, Outcome
from limitcheck.spec.formats import load_class
from limitcheck.spec.formats.documents import FORMAT, portable
from support.commands import STORED

NC_1 = {
    "format-1/classes/formulas.toml": 3,
    "format-1/classes/found.toml": 4,
    "format-1/classes/regions.json": 10**18 + 2,
    "format-1/classes/strings.toml": 5,
    "format-1-b21adf3/classes/blocks.toml": INF,
    "format-1-b21adf3/classes/finite-changes.json": INF,
    "format-1-b21adf3/classes/nested-union.toml": 2,
}


def stored(kind):
    return sorted(str(path.relative_to(STORED)) for path in STORED.glob(f"*/{kind}/*"))


@pytest.mark.parametrize("kind", ["classes", "saved", "vectors"])
def test_every_format_has_files(kind):
    assert {int(name.split("/")[0].split("-")[1]) for name in stored(kind)} == {
        *range(1, FORMAT + 1)
    }


@pytest.mark.parametrize("name", stored("classes"))
def test_class_files_keep_their_meaning(name):
    hypotheses = load_class(STORED / name)
    if name.endswith("/union.toml"):
        assert hypotheses == load_class("multiples") | load_class("evens-odds")
    else:
        assert nc(hypotheses, 1) == NC_1[name]


@pytest.mark.parametrize("name", stored("saved"))
def test_saved_files_are_confirmed(name):
    assert {judgement.outcome for _, judgement in replay_file(STORED / name)} == {Outcome.HOLDS}


@pytest.fixture(scope="module")
def vectors():
    return json.loads(json.dumps(portable(vector_files())))


@pytest.mark.parametrize("name", stored("vectors"))
def test_vectors_fit_the_schema_and_keep_their_ids_and_answers(name, vectors):
    """Each file holds a few cases of its suite."""
    old = json.loads((STORED / name).read_text(encoding="utf-8"))
    jsonschema.validate(old, vectors[f"schemas/{old['suite']}.json"])
    new = {case["id"]: case for case in vectors[f"{old['suite']}.json"]["cases"]}
    for case in old["cases"]:
        for part in ("case", "expected"):
            assert new[case["id"]][part] == case[part]
