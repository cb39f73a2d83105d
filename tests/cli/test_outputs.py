"""No command loses a file, and no trouble with an output reads as a verdict."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from limitcheck.spec import InputError, limits
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import json_text, read_text, validate
from limitcheck.spec.formats.files import write_file
from support.commands import EXAMPLES, LIMITCHECK, run


@pytest.mark.parametrize(
    "command",
    [
        "analyze r.toml --save r.toml",
        "analyze link.toml --save ./r.toml",
        "closure r.toml --sample [0] --save hard.toml",
        "play r.toml --save r.toml",
        "verify mine.py --save mine.py",
        "verify . --save mine.py",
        "show mine/a --claims mine.py --save mine.py",
        "conform --junit mine.py -- python mine.py",
        "conform --transcript r.toml --known-failures r.toml -- true",
        "report page.html --from page.html",
        "experiment page.svg page.svg --plot page.svg",
    ],
)
def test_no_command_overwrites_its_input(command, tmp_path):
    names = ["r.toml", "mine.py", "page.html", "page.svg"]
    for name in names:
        shutil.copy(EXAMPLES / "regions.toml", tmp_path / name)
    (tmp_path / "link.toml").symlink_to("r.toml")
    (tmp_path / "hard.toml").hardlink_to(tmp_path / "r.toml")
    assert "is an input" in run(*command.split(), status=2, cwd=tmp_path).stderr
    assert {(tmp_path / n).read_text() for n in names} == {(EXAMPLES / "regions.toml").read_text()}


def test_two_outputs_cannot_share_a_file(tmp_path):
    done = run("find", "C(H) == 1", "--save", "a", "--save-class", "./a", status=2, cwd=tmp_path)
    assert "share one file" in done.stderr


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_file_that_is_replaced_keeps_its_mode(mode, tmp_path):
    path = tmp_path / "saved.json"
    path.write_text("earlier")
    path.chmod(mode)
    write_file(path, "later")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("later", mode)


@pytest.mark.parametrize("command", ["--help", "classes --json", "analyze evens-odds --save a"])
def test_a_closed_pipe_ends_quietly_and_files_are_still_written(command, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*LIMITCHECK, *command.split()], stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    assert (tmp_path / "a").exists() == ("--save" in command)


@pytest.mark.parametrize(
    ("redirect", "status", "lines"), [(">/dev/full", 74, 1), (">&-", 74, 1), ("2>&-", 0, 0)]
)
def test_an_output_that_cannot_be_written_is_no_verdict(redirect, status, lines):
    command = ["sh", "-c", f'"$@" {redirect}', "sh", *LIMITCHECK, "analyze", "evens-odds"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, lines)


def test_a_document_opens_though_it_is_larger_than_a_class_file_may_be(tmp_path):
    path, padding = tmp_path / "saved.json", "a" * limits.FILE_BYTES
    write_file(path, json_text({"format": 1, "class": padding}))
    assert json.loads(read_text(path))["class"] == padding
    write_file(path, json_text({"regions": padding}))
    with pytest.raises(InputError, match="16 MiB"):
        read_text(path)


def test_long_integers_are_read_as_they_were_written():
    class Long(Case):
        n: int
        more: list[int]

    case = Long(n=2**15000, more=[-(3**12000), 2])
    assert validate(Long, json.loads(json_text(case.data()))) == case
    with pytest.raises(InputError, match="digits is over the limit"):
        json_text(10**100_001)


def test_the_installed_command_keeps_the_status_the_output_and_the_exit_handlers():
    script = (
        "import atexit, limitcheck.cli as c; from limitcheck.cli import app; main = app.main; "
        "app.main = lambda: (atexit.register(print, 'last', end=''), main()); c.script()"
    )
    program = [sys.executable, "-c", script]
    assert run("analyze", "evens-odds", program=program).stdout.endswith("proofs.\nlast")
    assert "error:" in run("analyze", "no-such-class", status=2, program=program).stderr
