"""The dedicated server and the tools around it, as real processes on a private loopback."""

import json
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import PROGRAM, ROOT, wait_until
from lan import ENDLESS


@pytest.fixture(name="machine")
def lone_machine(site):
    return site.machine()


def names_on(machine):
    return {player["name"] for player in machine.query()["players"]}


def test_query_describes_a_full_server(machine):
    machine.serve("--server-name", 'Café "1"', "--map", "citadel", "--bots", 128, "--password", "x")
    status = machine.query("localhost")
    assert (status["name"], status["state"], status["map"]) == ('Café "1"', "lobby", "Citadel")
    assert (status["max_players"], status["password"]) == (128, True)
    assert len({player["name"] for player in status["players"]}) == 128
    assert set(status["players"][0]) == {"name", "role", "score", "bot", "ping_ms", "team"}


def test_a_swarm_starts_a_match_by_being_ready_and_its_result_is_written(machine, tmp_path):
    results = tmp_path / "results.jsonl"
    server = machine.serve("--map", "standoff", "--ready", 8, "--win-score", 20, "--matches", 1,
                           "--results", results)
    report = machine.swarm("127.0.0.1", 8, 50).report()
    assert server.wait_for_exit() == 0
    [result] = map(json.loads, results.read_text().splitlines())
    assert result["winner"] == result["players"][0]["name"]
    assert result["players"][0]["score"] >= 20
    assert sum(player["hits"] for player in result["players"]) == report["hits"]
    assert all(player["score"] == 10 * player["hits"] - 5 * player["times_hit"]
               for player in result["players"])
    assert report["endings"] == {"The server has played its last match.": 8}


def test_levels_rotate_and_flags_override_the_configuration(machine, tmp_path):
    shutil.copy(ROOT / "maps/carousel.maze", tmp_path / "beside.maze")
    config = tmp_path / "server.toml"
    config.write_text('maps = ["standoff", "beside.maze"]\nstart = true\nbots = 2\nmatches = 50\n'
                      'time_limit = 0.01\nresults = "out/results.jsonl"\n')
    server = machine.serve("--config", config, "--matches", 2)
    server.process.stdin.close()
    assert server.wait_for_exit() == 0
    lines = (tmp_path / "out/results.jsonl").read_text().splitlines()
    assert [json.loads(line)["map"] for line in lines] == ["Standoff", "Carousel"]
    assert all(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", line) for line in server.log)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_tells_the_players_and_finishes_the_replay(machine, tmp_path, number):
    server = machine.serve(*ENDLESS, "--bots", 2, "--record", tmp_path / "replays")
    swarm = machine.swarm("127.0.0.1", 3, 50)
    wait_until(lambda: len(names_on(machine)) == 5, "the swarm")
    assert server.stop(number) == 0
    assert swarm.report()["endings"] == {"The server was shut down.": 3}
    [replay] = (tmp_path / "replays").iterdir()
    assert len(machine.start("replay", replay, "--json").report()["players"]) == 5


def test_an_interrupted_swarm_leaves_and_still_reports(machine):
    server = machine.serve("--ready", 2)
    swarm = machine.swarm("127.0.0.1", 2, 50)
    # The server lists a client before that has heard so. One that says it is ready has.
    server.wait_for_log("A match begins")
    assert swarm.stop() == 0
    assert swarm.report()["connected"] == 2
    server.wait(lambda: sum(" left" in line for line in server.log) == 2, "both to leave")


def test_a_swarm_reports_those_who_were_refused(machine):
    machine.serve(*ENDLESS, "--max-players", 3, "--password", "sesame")
    report = machine.swarm("127.0.0.1", 5, 2, "--password", "sesame").report()
    assert (report["clients"], report["connected"], report["dropped"]) == (5, 3, 0)
    outsider = machine.swarm("127.0.0.1", 1, 50, "--password", "guess")
    assert outsider.wait_for_exit() == 1
    assert json.loads("".join(outsider.output))["refused"] == 1
    assert "password" in "".join(outsider.log)


def test_thirty_clients_stay_in_through_a_dreadful_relay(machine):
    machine.serve(*ENDLESS)
    relay = machine.start("relay", "--listen", 4000, "--to", "127.0.0.1", "--delay", 150,
                          "--jitter", 50, "--loss", 25, "--duplicate", 25)
    relay.wait_for_log("Relaying")
    swarm = machine.swarm("127.0.0.1:4000", 30, 14).report()
    assert (swarm["connected"], swarm["dropped"]) == (30, 0)
    assert 270 < swarm["rtt_ms"] < 360
    assert swarm["snapshots_per_s"] < 25
    assert swarm["shots"] > 0
    assert relay.stop() == 0


def test_a_client_and_a_query_get_through_a_thin_narrow_relay_that_stalls(machine):
    machine.serve(*ENDLESS, "--bots", 20)
    relay = machine.start("relay", "--listen", 4000, "--to", "127.0.0.1", "--rate", 64,
                          "--queue", 10000, "--max-datagram", 548, "--stall", 2, "--after", 3)
    relay.wait_for_log("Relaying")
    assert len(machine.query("127.0.0.1:4000")["players"]) == 20
    swarm = machine.swarm("127.0.0.1:4000", 1, 15).report()
    relay.wait_for_log("Stalled for 2 s")
    assert (swarm["connected"], swarm["dropped"]) == (1, 0)
    assert swarm["rtt_ms"] < 1000


def test_the_console_bans_and_the_ban_and_the_key_outlast_a_restart(machine):
    server = machine.serve(*ENDLESS)
    swarm = machine.swarm("127.0.0.1", 1, 50, "--name", "Pest")
    wait_until(lambda: names_on(machine), "the swarm")
    for line in ("dance", "x" * 5000, "status", "banip pest1", "quit"):
        server.type(line)
    assert server.wait_for_exit() == 0
    assert re.search("no command.*over 4096 bytes.*Pest1.*Banned Pest1", str(server.output))
    assert "banned" in str(swarm.report()["endings"])

    again = machine.serve(*ENDLESS)
    assert again.wait_for_log(r"key \S+")[0] == server.wait_for_log(r"key \S+")[0]
    assert machine.swarm("127.0.0.1", 1, 50).wait_for_exit() == 1
    again.type("unban Pest1")
    again.wait(lambda: "Unbanned Pest1" in again.output, "the ban to be lifted")
    assert machine.swarm("127.0.0.1", 1, 2).report()["connected"] == 1


def test_a_server_runs_on_with_every_standard_stream_closed(machine):
    server = machine.start("serve", through=["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh"])
    assert machine.swarm("127.0.0.1", 1, 3).report()["connected"] == 1
    assert server.stop() == 0


def test_an_empty_server_does_not_tick(machine):
    server = machine.serve("--fill", 8)
    server.process.stdin.close()
    machine.query()

    def wakings():
        tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
        return sum(int(re.search(r"\nvoluntary_ctxt_switches:\s+(\d+)",
                                 (task / "status").read_text())[1]) for task in tasks)

    before, start = wakings(), time.monotonic()
    time.sleep(1)
    assert (wakings() - before) / (time.monotonic() - start) < 15


@pytest.mark.parametrize("words, status, explanation", [
    (["serve"], 1, "34254 is in use"),
    (["serve", "--port", 0, "--bind", "192.0.2.1"], 1, "not an address of this machine"),
    (["serve", "--port", 0, "--map", "nowhere"], 1, "nowhere"),
    (["serve", "--port", 0, "--results", "/proc/none/results"], 1, "/proc/none/results"),
    (["serve", "--config", "missing.toml"], 1, "missing.toml"),
    (["serve", "--bots", 9, "--max-players", 4], 1, "do not fit"),
    (["serve", "--teams", 1], 2, "2 to 4"),
    (["serve", "--port", 65536], 2, "--port"),
    (["query", "127.0.0.1:9", "--json"], 1, "no answer from 127.0.0.1:9"),
    (["query", "10.0.0"], 1, "four numbers"),
    (["swarm", "127.0.0.1", "--clients", 1, "--seconds", 1, "--name", "n" * 40], 1, "name"),
    (["relay", "--listen", 4000, "--to", "127.0.0.1:4000"], 1, "itself"),
    (["relay", "--listen", 4000, "--to", "127.0.0.1", "--loss", 101], 2, "--loss"),
])
def test_a_mistake_is_explained(machine, words, status, explanation):
    machine.serve()
    mistaken = machine.start(*words)
    assert mistaken.wait_for_exit() == status
    assert explanation in "".join(mistaken.log)
    assert not mistaken.output


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(tmp_path):
    for unit in (ROOT / "packaging").glob("mazewars*.s*"):
        text = unit.read_text().replace("ExecStart=mazewars", f"ExecStart={PROGRAM}")
        (tmp_path / unit.name).write_text(text)
    checked = subprocess.run(["systemd-analyze", "verify", tmp_path / "mazewars@test.service",
                              tmp_path / "mazewars-rendezvous.service"],
                             capture_output=True, text=True, check=True)
    assert "mazewars" not in checked.stdout + checked.stderr
