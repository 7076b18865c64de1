"""scripts/upgrade.sh builds the release and runs these tests, in namespaces of their own."""

import socket

import pytest

import harness
import lan


@pytest.fixture
def stage(tmp_path):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run these by scripts/upgrade.sh"
    running = harness.Stage(tmp_path)
    yield running
    running.close()


def choosing(program, stage, monkeypatch):
    def choose():
        for module in harness, lan:
            monkeypatch.setattr(module, "PROGRAM", program)
        return stage
    return choose


@pytest.fixture
def old(stage, monkeypatch):
    """`old()` is the stage, set to start release 0.1.0 next."""
    return choosing(harness.ROOT / "build/foreign/0.1.0/build/release/mazewars", stage, monkeypatch)


@pytest.fixture
def new(stage, monkeypatch):
    return choosing(harness.PROGRAM, stage, monkeypatch)
