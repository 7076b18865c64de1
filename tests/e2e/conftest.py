import pytest

from harness import Stage
from lan import Site


@pytest.fixture
def stage(tmp_path):
    """Starts servers and windows, and ends them when the test does."""
    running = Stage(tmp_path)
    yield running
    running.close()


@pytest.fixture
def site(tmp_path):
    """Makes machines on private networks, and ends all that runs on them when the test does."""
    running = Site(tmp_path)
    yield running
    running.close()
