"""Property tests are seeded and quick. `--thorough` gives them 40 times the cases."""

import pytest
from hypothesis import HealthCheck, settings


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run many more generated cases")


def pytest_configure(config):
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


@pytest.fixture
def thorough(request):
    return request.config.getoption("thorough")
