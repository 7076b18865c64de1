"""Prints the page's figures: scripts/isolated_pytest.sh tests/browser/measure.py"""

import subprocess
import time

import pytest

from browser import Setup, serve, visit

SECONDS = 30


@pytest.fixture(params=["unlimited", "20mbit"])
def link(request):
    if request.param == "unlimited":
        yield
        return
    queue = ["/sbin/tc", "qdisc", "add", "dev", "lo", "root"]
    subprocess.run([*queue, "tbf", "rate", request.param, "burst", "70kb", "latency", "200ms"],
                   check=True)
    yield
    subprocess.run(["/sbin/tc", "qdisc", "del", "dev", "lo", "root"], check=True)


def test_seconds_from_the_address_to_the_lobby(stage, kind, link):
    """In a browser that has finished starting, with nothing in its cache."""
    server = serve(stage)
    zoe = visit(stage, kind, server.port, Setup(kiosk=False), file="page.css")
    zoe.xdotool("sleep", 10, "key", "ctrl+l", "sleep", 1,
                "type", f"http://{server.address}/?name=Zoe")
    zoe.xdotool("sleep", 1, "key", "Return")
    print(zoe.wait_for_log(r"([\d.]+) info: Screen: lobby")[1])


@pytest.mark.parametrize("theme", ["vector", "alto", "stone"])
def test_frames_among_30_players(stage, kind, theme, photograph):
    server = serve(stage, "--bots", 29, "--start", "--win-score", 100000, "--seed", 1)
    zoe = visit(stage, kind, server.port, name="Zoe", theme=theme)
    zoe.wait_for_log("Screen: match")
    zoe.xdotool("mousemove", 640, 360, "click", 1, "keydown", "w", "keydown", "space")
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        zoe.xdotool("keydown", "Right", "sleep", 0.4, "keyup", "Right", "sleep", 1)
    photograph(zoe, theme)
    zoe.xdotool("keyup", "w", "keyup", "space")
    # The page logs its frames when the player gives up the server.
    server.stop()
    zoe.wait_for_log("Screen: reconnecting")
    zoe.xdotool("sleep", 0.5, "key", "Escape")
    print(zoe.wait_for_log("Frames in matches: (.*)")[1])
