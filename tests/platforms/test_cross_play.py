"""Linux, Windows under Wine and ARM64 under qemu agree, and play together."""

import json
import re
import subprocess
from contextlib import closing

import pytest

from harness import MODES, ROOT, Game, environment, free_port, wait_until

MODULES = sorted({source.parent.name for source in ROOT.glob("tests/*/*.cpp")
                  if (ROOT / "src" / source.parent.name).is_dir()})


@pytest.mark.parametrize("module", MODULES)
@pytest.mark.parametrize("platform", ["windows", "arm64"])
def test_the_unit_tests_pass(platform, module):
    subprocess.run(["ctest", "--test-dir", ROOT / "build" / platform, "-R", f"^{module}$",
                    "--no-tests=error", "--output-on-failure"],
                   env=environment(), stdin=subprocess.DEVNULL, check=True)


@pytest.mark.parametrize("mode", MODES)
def test_a_seeded_match_ends_the_same_everywhere(on, mode):
    def end(platform, seed):
        return on(platform).run("bench", "hash", "--mode", mode, "--seed", seed).stdout
    ends = {platform: end(platform, 1974) for platform in ("linux", "windows", "arm64")}
    print(ends)
    assert re.fullmatch(r"[0-9a-f]{16} after [1-9]\d* hits\n", ends["linux"])
    assert ends["windows"] == ends["arm64"] == ends["linux"]
    assert end("linux", 1975)[:16] != ends["linux"][:16]


def test_arm64_draws_with_neon(on):
    done = on("arm64").run("bench", "render", "--size", "160x120", "--json")
    assert json.loads(done.stdout)["isa"] == "NEON"


def test_an_arm64_window_plays_on_a_windows_server(on, pictures):
    server = on("windows").serve("--start", "--bots", 5, "--map", "carousel")
    game = on("arm64").window("join", server.address, "--name", "Åsa on arm64", "--theme", "stone")
    game.wait_for_text("Walk")
    game.screenshot(pictures / "arm64-guest-of-windows.png")
    players = on("linux").query(server.address)["players"]
    assert [player["name"] for player in players if not player["bot"]] == ["Åsa on arm64"]


@pytest.mark.parametrize("host, guest", [("linux", "windows"), ("windows", "linux")])
def test_two_windows_play_together(on, desktop, tmp_path, pictures, host, guest):
    def window(platform, *words):
        stage = on(platform)
        if platform == "linux":
            return stage.window(*words, size=(1280, 720))
        return Game([*words, "--window", "1280x720"], tmp_path / "Zoë の", desktop)

    port = free_port()
    address = f"127.0.0.1:{port}"
    with closing(window(host, "host", "--port", port, "--name", f"Åsa on {host}", "--bots", 8,
                        "--map", "standoff", "--win-score", 5000, "--start")) as hosting:
        hosting.wait_for_screen("match")
        with closing(window(guest, "join", address, "--name", f"Zoë on {guest}")) as joined:
            joined.wait_for_screen("match")
            for game in hosting, joined:
                game.wait_for_log("through its surface")
            joined.xdotool("mousemove", 640, 360, "click", 1, "keydown", "space", "keydown", "Left")

            def guest_has_scored():
                # A hit gives 10 and being hit takes 5, so only a hit makes the score rise.
                [score] = [player["score"] for player in on("linux").query(address)["players"]
                           if player["name"] == f"Zoë on {guest}"]
                scores.append(score)
                return len(scores) > 1 and scores[-1] > scores[-2]
            scores = []
            wait_until(guest_has_scored, "the guest to hit someone", patience=600)
            joined.xdotool("keyup", "space", "keyup", "Left")
            joined.screenshot(pictures / f"{guest}-guest-of-{host}.png")

            hosting.xdotool("mousemove", 640, 360, "click", 1, "keydown", "Tab")
            hosting.wait_for_text("Was hit")
            hosting.wait_for_text(f"Zoë on {guest}")
            hosting.screenshot(pictures / f"{host}-host-of-{guest}.png")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("host, guest", [("arm64", "windows"), ("linux", "arm64"),
                                         ("windows", "linux")])
def test_a_dedicated_server_keeps_a_foreign_swarm(on, host, guest, mode):
    server = on(host).serve("--start", "--map", "standoff", "--mode", mode)
    done = on(guest).run("swarm", server.address, "--clients", 3, "--seconds", 12, "--json")
    report = json.loads(done.stdout)
    print(report)
    assert (report["connected"], report["dropped"]) == (3, 0)
    assert report["snapshots_per_s"] > 20 and (report["shots"] > 0 or mode != "deathmatch")
    server.process.stdin.write("quit\n")
    server.process.stdin.flush()
    assert server.wait_for_exit() == 0
