"""scripts/soak.sh runs these tests, in namespaces of their own."""

import socket

import pytest

from harness import Stage


@pytest.fixture
def stage(tmp_path):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run these by scripts/soak.sh"
    running = Stage(tmp_path)
    yield running
    running.close()
