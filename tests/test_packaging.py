"""What a user installs: a clean wheel, an sdist without stray tests, and types for their mypy."""

import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

import limitcheck as lc
from support.commands import ROOT, run


def test_the_changelog_begins_with_this_version():
    assert run("--version").stdout == f"limitcheck {lc.__version__}\n"
    assert (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("## ")[1].split()[
        0
    ] == lc.__version__


@pytest.mark.slow
def test_a_build_holds_no_deleted_module_and_no_tests(tmp_path):
    clone, built = tmp_path / "clone", tmp_path / "built"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    stale = clone / "build" / "lib" / "limitcheck" / "deleted.py"
    stale.parent.mkdir(parents=True)
    stale.touch()
    for hook in ("build_wheel", "build_sdist"):
        code = f"from setuptools import build_meta; build_meta.{hook}({str(built)!r})"
        subprocess.run([sys.executable, "-c", code], cwd=clone, check=True, capture_output=True)
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
        assert "limitcheck/py.typed" in wheel.namelist()
        assert "limitcheck/deleted.py" not in wheel.namelist()
    with tarfile.open(next(built.glob("*.tar.gz"))) as sdist:
        assert not [name for name in sdist.getnames() if "/tests" in name]


@pytest.mark.slow
def test_a_users_mypy_sees_our_types_after_make(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "mine.py").write_text("import limitcheck as lc\n\nlc.classes() + 1\n")
    command = [sys.executable, "-m", "mypy", "mine.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (
        '"list[str]" and "int"' in done.stdout
        or '"list" matches argument type "int"' in done.stdout
    )
