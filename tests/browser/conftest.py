import os
import subprocess
from pathlib import Path

import pytest

import browser
from harness import Stage


@pytest.fixture(scope="session", autouse=True)
def lan_address():
    links = subprocess.check_output(["/sbin/ip", "-brief", "link", "show", "up"], text=True)
    assert len(links.splitlines()) == 1, "run these through scripts/isolated_pytest.sh"
    subprocess.run(["/sbin/ip", "address", "add", browser.HOST, "dev", "lo"], check=True)


@pytest.fixture
def stage(tmp_path):
    running = Stage(tmp_path)
    yield running
    running.close()


@pytest.fixture(params=[browser.chromium, browser.firefox], ids=lambda kind: kind.__name__)
def kind(request):
    return request.param


@pytest.fixture
def photograph(kind):
    """Keeps a screenshot, if SCREENSHOTS names a folder."""
    def keep(window, name):
        if folder := os.environ.get("SCREENSHOTS"):
            # A browser shows a frame some time after the game has drawn it.
            window.xdotool("sleep", 0.4)
            window.screenshot(Path(folder) / f"{kind.__name__}-{name}.png")
    return keep
