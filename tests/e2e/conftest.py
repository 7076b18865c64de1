import functools

import pytest

from harness import Stage
from lan import Site
from nat import Internet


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


@pytest.fixture
def internet(site):
    """`internet(host_kind, guest_kind, same_subnet=False)` makes two homes behind routers."""
    return functools.partial(Internet, site)
