"""`--web` in the real program, with a stand-in page, and desktop clients in browsers' places."""

import contextlib
import gzip
import http.client
import re
import shutil
import subprocess
import sys

import pytest

import harness
import lan
from harness import ROOT, free_port, wait_until
from lan import ENDLESS

PAGE = b"<title>Maze Wars</title>"


@pytest.fixture(name="page")
def page_folder(tmp_path, monkeypatch):
    """Has the test run a copy of the program, and gives the empty place for that copy's page."""
    shared = tmp_path / "game/share/mazewars"
    shutil.copytree(harness.PROGRAM.parent / "share/mazewars", shared,
                    ignore=shutil.ignore_patterns("web"))
    program = shutil.copy(harness.PROGRAM, tmp_path / "game")
    for module in harness, lan:
        monkeypatch.setattr(module, "PROGRAM", program)
    return shared / "web"


def build(page):
    page.mkdir()
    (page / "index.html.gz").write_bytes(gzip.compress(PAGE))


def fetch(port):
    """The page, or None if nothing listens."""
    try:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", "/?name=Ann")
            return gzip.decompress(connection.getresponse().read())
    except ConnectionRefusedError:
        return None


def run_beside(site, machine, *command, **variables):
    site.tools.append(harness.Process((), machine.data, lambda *_: [*machine.enter, *command],
                                      **variables))
    return site.tools[-1]


def bridge(site, machine, url, **variables):
    """Gives the address at which that machine's clients reach the gateway."""
    run_beside(site, machine, sys.executable, ROOT / "tests/e2e/websocket_bridge.py", "5000", url,
               **variables).wait_for_log("Bridging")
    return "127.0.0.1:5000"


def machines(site, *addresses):
    made = [site.machine() for _ in addresses]
    for machine, address in zip(made, addresses):
        site.plug(machine, address)
    return made


def banned_address(host, server, guest, address):
    """Has a client join at `address`, bans it, and gives what the ban holds."""
    guest.swarm(address, 1, 50)
    [player] = wait_until(lambda: host.query()["players"], "the guest to join")
    server.type(f"banip {player['name']}")
    bans = host.data / "bans.txt"
    return wait_until(lambda: bans.exists() and re.search(r"^\w{64} (\S+)", bans.read_text(), re.M),
                      "the ban")[1]


def test_without_the_page_the_flag_says_how_to_make_it(page, stage):
    done = stage.run("serve", "--web", "--bind", "127.0.0.1", "--port", 0)
    assert done.returncode != 0
    assert "scripts/web.sh" in done.stderr


def test_the_gateway_is_off_unless_the_configuration_asks(page, stage, tmp_path):
    build(page)
    assert fetch(stage.serve().port) is None
    (tmp_path / "server.toml").write_text("web = true\n")
    assert fetch(stage.serve("--config", tmp_path / "server.toml").port) == PAGE


def test_the_host_lets_browsers_in_and_shuts_them_out_by_a_switch(page, stage):
    port = free_port()
    window = stage.window()
    window.click("Host Game")
    window.fill("Port", port)
    window.click("Browsers may join")
    window.wait_for_text("scripts/web.sh")
    window.click("Open lobby")
    window.wait_for_screen("lobby")
    window.click("Browsers may join")
    window.wait_for_text("scripts/web.sh")
    window.press("Escape")

    build(page)
    window.click("Browsers may join")
    window.wait_for_text("http://")
    assert fetch(port) == PAGE
    window.click("Browsers may join")
    window.wait(lambda: not window.shows("http://"), "the address to go")
    assert fetch(port) is None


@pytest.mark.parametrize("there, here, url", [
    ("10.7.0.1/24", "10.7.0.2/24", "10.7.0.1:34254"),
    ("fd00:1::1/64", "fd00:1::2/64", "[fd00:1::1]:34254"),
], ids=["IPv4", "IPv6"])
def test_guests_by_websocket_and_by_udp_play_one_match(page, site, there, here, url):
    build(page)
    host, guest = machines(site, there, here)
    server = host.serve("--web", "--map", "standoff", *ENDLESS)
    server.wait_for_log(re.escape(f"Browsers can join at http://{url}"))
    by_udp = guest.swarm(url, 2, 50, "--name", "Desk")
    wait_until(lambda: len(host.query()["players"]) == 2, "the guests by UDP")
    report = guest.swarm(bridge(site, guest, f"ws://{url}/play"), 6, 6).report()
    assert (report["connected"], report["dropped"]) == (6, 0)
    assert report["shots"] > 0
    assert server.stop() == 0
    assert by_udp.report()["endings"] == {"The server was shut down.": 2}


def test_a_guest_is_banned_under_their_own_address(page, site):
    build(page)
    host, guest = machines(site, "10.7.0.1/24", "10.7.0.2/24")
    server = host.serve("--web", "--ready", 9)
    address = bridge(site, guest, "ws://10.7.0.1:34254/play")
    assert banned_address(host, server, guest, address) == "10.7.0.2"


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_the_manuals_reverse_proxy_gives_https_and_keeps_guests_apart(page, site, tmp_path):
    build(page)
    host, guest = machines(site, "10.7.0.1/24", "10.7.0.2/24")
    server = host.serve("--web", "--ready", 9)
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=den",
                    "-addext", "subjectAltName=IP:10.7.0.1", "-keyout", "den.key", "-out",
                    "den.pem"], cwd=tmp_path, check=True, capture_output=True)
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}"
        f"http {{ access_log off; {block.replace('/etc/ssl/', '')} }}")
    run_beside(site, host, "nginx", "-p", tmp_path, "-c", "nginx.conf").wait_for_log("OS: ")
    address = bridge(site, guest, "wss://10.7.0.1/play", SSL_CERT_FILE=str(tmp_path / "den.pem"))
    assert banned_address(host, server, guest, address) == "10.7.0.2"
