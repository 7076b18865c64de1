"""The installed library, as another project uses it: examples/net, through a bad network."""

import subprocess

import pytest

from harness import PATIENCE, PROGRAM, ROOT
from lan import Tool

BAD_LINK = ("--delay", 10, "--jitter", 3, "--loss", 5, "--duplicate", 2)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", PROGRAM.parent, "--prefix", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def demos(prefix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demos")
    subprocess.run(["cmake", "-S", ROOT / "examples/net", "-B", folder, "-G", "Ninja",
                    f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"],
                   check=True)
    subprocess.run(["cmake", "--build", folder], check=True)
    return folder


@pytest.fixture
def demo(demos, site):
    """Starts a demo, or `mazewars`, on a machine of the test's own."""
    machine = site.machine()

    def start(name, *words):
        if name == "mazewars":
            return machine.start(*words)
        command = [*machine.enter, demos / name, *map(str, words)]
        site.tools.append(Tool((), machine.data, lambda *_: command))
        return site.tools[-1]
    return start


def serve(demo, name):
    server = demo(name, 4000)
    server.wait_for_log("Listening on UDP port 4000")
    return server


@pytest.mark.parametrize("kind, messages, size", [
    ("demo", 100_000, 16), ("demo", 4, 512 * 1024), ("demo", 100_000, 0), ("demo", 0, 10),
    ("typed_demo", 2000, 500)])
def test_every_message_comes_back_over_a_bad_link(demo, kind, messages, size):
    serve(demo, f"{kind}_server")
    relay = demo("mazewars", "relay", "--listen", 4001, "--to", "127.0.0.1:4000", *BAD_LINK)
    relay.wait_for_log("Relaying")
    client = demo(f"{kind}_client", "127.0.0.1:4001", "--messages", messages, "--bytes", size)
    assert client.wait_for_exit() == 0, client.log
    assert client.output[-1].startswith(f"{messages} messages came back")


def test_many_of_the_largest_messages_do_not_overflow_either_end(demo):
    server = serve(demo, "demo_server")
    client = demo("demo_client", "127.0.0.1:4000", "--messages", 50, "--bytes", 512 * 1024)
    assert client.wait_for_exit() == 0, client.log
    server.wait_for_log("A client left: done")


@pytest.mark.parametrize("words, complaint", [
    (("127.0.0.1:4000",), "another version"),
    (("127.0.0.1",), "the port is missing"),
    (("127.0.0.1:4000", "--bytes", 600_000), "not a number from 0 to 524288"),
    (("--messages",), "usage")])
def test_a_client_that_cannot_succeed_says_why(demo, words, complaint):
    serve(demo, "typed_demo_server")
    client = demo("demo_client", *words)
    assert client.wait_for_exit() == 1
    assert complaint in client.log[-1]


def test_the_library_configures_alone_and_looks_for_no_sdl(tmp_path):
    subprocess.run(["cmake", "-S", ROOT, "-B", tmp_path, "-G", "Ninja", "-DMAZEWARS_NET_ONLY=ON"],
                   check=True, timeout=PATIENCE)
    assert "SDL2" not in (tmp_path / "CMakeCache.txt").read_text()
    assert "libmazewars-net.a" in (tmp_path / "build.ninja").read_text()
