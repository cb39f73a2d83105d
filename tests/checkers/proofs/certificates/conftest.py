"""The lemmas are compiled once, so that most tests have Lean check only the generated part."""

import pytest

from limitcheck.checkers.kinds.engines import analyze
from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.certificates.certificate_text import LEMMAS, source, with_imports
from limitcheck.checkers.proofs.certificates.certifying import drafts
from limitcheck.spec.formats import class_data, load_class, parse_class


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lemmas")
    for module in with_imports(sorted(path.stem for path in LEMMAS.glob("*.lean"))):
        path = folder / f"{module}.lean"
        path.write_text(source(module), encoding="utf-8")
        arguments = [f"--root={folder}", "-o", str(path.with_suffix(".olean")), str(path)]
        assert kernel.elaborate(arguments, modules=folder) == (None, []), module
    return folder


@pytest.fixture
def drafted():
    """The last draft for a built-in class or for class-file data."""

    def last(given, analysis=None):
        data = class_data(load_class(given)) if isinstance(given, str) else given
        return list(drafts(data, analysis or analyze(parse_class(data))))[-1]

    return last
