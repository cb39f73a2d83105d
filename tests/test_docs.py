"""Every snippet in the docs is run, page by page, in a scratch folder with a copy of examples/.

CONTRIBUTING.md says what each kind of fence means.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from limitcheck.spec.formats import parse_class
from support.commands import EXAMPLES, ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
}


def execute(command, folder, status=0):
    done = subprocess.run(
        command,
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=400,
    )
    assert done.returncode == status, f"{command}\n{done.stdout}"
    return done.stdout


def lines(text):
    """The lines that hold more than a rule, each with single spaces."""
    return list(
        filter(None, (" ".join(line.replace("─", "").split()) for line in text.split("\n")))
    )


def shows(output, expected):
    """Whether the expected lines are whole lines of the output, in order.

    A long line may be folded over several expected ones, and `...` stands for anything.
    """
    rest = "\n".join(["", *lines(output), ""])
    for piece in "\n".join(["", *lines(expected), ""]).split("..."):
        if piece.strip():
            wanted = map(re.escape, piece.strip().split("\n"))
            start = "\n" if piece.startswith("\n") else ""
            end = "(?=\n)" if piece.endswith("\n") else ""
            found = re.search(start + r"(?: |\n(?:.*\n)*?)".join(wanted) + end, rest)
            if found is None:
                return False
            rest = rest[found.end() :]
    return True


@pytest.mark.parametrize(
    ("expected", "shown"),
    [
        ("NC_n = 2n + 3", True),
        ("NC_n = 2n", False),
        ("2n + 3", False),
        ("NC_n = ...\nlast", True),
        ("first\nNC_n   =\n  2n + 3", True),
        ("first\nlast", True),
        ("last\n...\nfirst", False),
    ],
)
def test_an_expected_line_must_be_a_whole_line(expected, shown):
    assert shows("first\n───\n  NC_n = 2n + 3\nlast\n", expected) == shown


def run_console(session, folder):
    for entry in re.split(r"^\$ ", session.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = entry.partition("\n")
        status = re.search(r"# exit (\d+)$", command)
        output = execute(["bash", "-c", command], folder, int(status[1]) if status else 0)
        assert shows(output, expected), f"{command}\nshould show\n{expected}\nbut shows\n{output}"


def check_set_up(commands):
    """These install or run for minutes, so CI runs them; here they only have to exist."""
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    for line in commands.splitlines():
        words = line.partition("#")[0].split()
        if words[0] == "make":
            execute([*words, "--dry-run"], ROOT)
        else:
            assert words[:2] == ["pip", "install"], line
            assert set(re.findall(r"[\[,](\w+)", line)) <= set(extras), line


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_snippets(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    script = ""
    for language, title, body in FENCE.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(exist_ok=True)
            (tmp_path / title).write_text(body, encoding="utf-8")
        elif language == "console":
            run_console(body, tmp_path)
        elif language == "python":
            script += body
        elif language == "toml":
            parse_class(tomllib.loads(body))
        elif language == "json":
            json.loads(body)
        elif language == "sh":
            check_set_up(body)
        else:
            assert language == "text"
    if script:
        (tmp_path / "snippets.py").write_text(script, encoding="utf-8")
        execute([sys.executable, "snippets.py"], tmp_path)


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_paths_and_claim_ids_exist(page):
    from limitcheck.checkers.claims.catalog import builtin_claims, matching

    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    for link, part in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)]*)", re.sub(r"`.*?`", "", prose)):
        linked = page.parent / link if link else page
        assert linked.exists(), link
        assert not part or part in anchors(linked), f"{link}#{part}"
    folders = "api|spec|strategies|checkers|cli|tests|benchmarks|examples"
    for path in re.findall(rf"`((?:{folders})/[\w./-]*)`", prose):
        assert (ROOT / path).exists(), path
    assert matching(list(builtin_claims()), re.findall(r"`((?:noisy|shuffle)/[\w./*-]+)`", prose))
