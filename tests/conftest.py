"""Property tests are seeded and quick. `--thorough` gives them 40 times the cases.

Tests marked `slow` or `lean` run only with `--slow`.
"""

import os
import shutil

import pytest
from hypothesis import HealthCheck, settings


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run many more generated cases")
    parser.addoption("--slow", action="store_true", help="run the slow tests too")


def pytest_configure(config):
    os.environ.pop("COLUMNS", None)
    settings.register_profile(
        "limitcheck",
        max_examples=2000 if config.getoption("thorough") else 50,
        derandomize=True,
        database=None,
        deadline=None,
        print_blob=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("limitcheck")


def pytest_collection_modifyitems(config, items):
    if config.getoption("slow") or config.getoption("thorough"):
        return
    slow = {item for item in items if any(map(item.get_closest_marker, ("slow", "lean")))}
    config.hook.pytest_deselected(items=list(slow))
    items[:] = [item for item in items if item not in slow]


def pytest_runtest_setup(item):
    if item.get_closest_marker("lean") and not shutil.which("lean"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Lean is not on the path")


@pytest.fixture
def thorough(request):
    return request.config.getoption("thorough")
