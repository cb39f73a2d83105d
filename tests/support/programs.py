"""Programs that some tests need, and that pip cannot install."""

import os
import shutil

import pytest


def program(*names):
    """The path of the first that is installed. If none is, a test is skipped, but fails in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path
