import pytest

from harness import Stage


@pytest.fixture
def stage(tmp_path):
    """Starts servers and windows, and ends them when the test does."""
    running = Stage(tmp_path)
    yield running
    running.close()
