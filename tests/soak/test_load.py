"""A real server under long play, a flood, a crowd and a stall."""

import itertools
import json
import random
import re
import signal
import socket
import struct
import time
from pathlib import Path

import pytest

from harness import MODES, ROOT, wait_until

ENDLESS = ("--start", "--win-score", 100000, "--time-limit", 0)
# The most that memory may grow by once the server has seen each kind of work.
FLAT_MB = 2
WIRE = int(re.search(r"wire_version = (\d+)", (ROOT / "src/net/packets.hpp").read_text())[1])


def megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def ticks(server):
    """How many were run, how many missed, and the most that one was late, in ms."""
    def timings():
        pattern = r"(\d+) ticks, (\d+) missed; the latest began (\d+) ms late"
        return re.findall(pattern, "\n".join(server.output))
    seen = len(timings())
    print("status", file=server.process.stdin, flush=True)
    return tuple(map(int, server.wait(lambda: timings()[seen:], "the status")[0]))


def swarm(stage, server, clients, seconds, name="Drone"):
    return stage.start("swarm", server.address, "--clients", clients, "--seconds", seconds,
                       "--name", name, "--json", data=stage.folder / "swarms")


def report_of(swarming):
    swarming.wait_for_exit()
    return json.loads(swarming.output[0])


def await_players(stage, server, count):
    wait_until(lambda: len(stage.query(server.address)["players"]) == count, f"{count} players")


def test_thirty_come_and_go_for_half_an_hour(stage, tmp_path):
    rotation = ", ".join(f'{{map = "bastions", mode = "{mode}"}}' for mode in MODES)
    (tmp_path / "server.toml").write_text(f"maps = [{rotation}]")
    server = stage.serve("--start", "--max-players", 60, "--record", tmp_path / "replays",
                         "--results", tmp_path / "results.jsonl", "--pickups",
                         "--config", tmp_path / "server.toml", "--time-limit", 2)
    chance, names = random.Random(1), (f"Party{number}_" for number in itertools.count())
    parties = [swarm(stage, server, 3, 1900, next(names)) for _ in range(10)]
    await_players(stage, server, 30)
    start, before, memory, reports = time.monotonic(), ticks(server), [], []
    for turn in range(1, 181):
        time.sleep(max(start + 10 * turn - time.monotonic(), 0))
        memory.append(megabytes(server))
        leaving = parties.pop(chance.randrange(len(parties)))
        parties.append(swarm(stage, server, 3, 1900, next(names)))
        # One party in four vanishes without a word.
        if chance.randrange(4) == 0:
            leaving.stop(signal.SIGKILL)
        else:
            leaving.stop()
            reports.append(report_of(leaving))
    after, seconds = ticks(server), time.monotonic() - start
    played = [json.loads(line)["mode"]
              for line in (tmp_path / "results.jsonl").read_text().splitlines()]
    print(f"{after[0] - before[0]} ticks in {seconds:.2f} s, {after[1]} missed, the latest "
          f"{after[2]} ms late; {len(played)} matches; MB each five minutes: "
          f"{[round(max(memory[at:at + 30]), 1) for at in range(0, 180, 30)]}")
    assert after[1] == 0 and after[0] - before[0] == pytest.approx(30 * seconds, abs=10)
    # Memory rises by a replay, 2.4 MB, with each of the first two sieges, and not with the third.
    # The second has ended within 16 minutes.
    assert max(memory[96:]) - max(memory[:96]) < FLAT_MB and played.count("siege") >= 3
    assert set(played) == set(MODES) and all(report["connected"] == 3 for report in reports)


class Strangers:
    """Sockets at 500 loopback addresses. docs/transport.md describes the packets."""

    def __init__(self, server):
        self.chance = random.Random(1)
        self.sockets = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(500)]
        for number, end in enumerate(self.sockets):
            end.bind((f"127.1.{number // 250}.{number % 250 + 1}", 0))
            end.connect(("127.0.0.1", server.port))
        self.sockets[0].settimeout(5)
        self.sockets[0].send(b"MZW\5".ljust(386, b"\0"))
        self.protocol = self.sockets[0].recv(2000)[14:18]
        for end in self.sockets:
            end.setblocking(False)
        self.accepted = 0
        self.cookies = {}

    def junk(self, _end):
        opening = self.chance.choice([b"", b"\x80", b"MZW" + bytes([self.chance.randrange(9)])])
        return opening + self.chance.randbytes(self.chance.randrange(1200))

    def handshake(self, end):
        """Goes as far as the key exchange, which is the dearest step, and never finishes."""
        try:
            answer = end.recv(2000)
        except BlockingIOError:
            answer = b""
        self.accepted += answer.startswith(b"MZW\4")
        if answer.startswith(b"MZW\2"):
            self.cookies[end] = answer[4:], time.monotonic()
        cookie, given = self.cookies.get(end, (b"", 0))
        if cookie and time.monotonic() - given < 8:
            return (b"MZW\3" + cookie + self.chance.randbytes(32)).ljust(144, b"\0")
        attempt = struct.pack(">Q", self.chance.getrandbits(64))
        return (b"MZW\0" + bytes([WIRE]) + self.protocol + attempt).ljust(32, b"\0")

    def flood(self, make, rate, seconds):
        """Gives the rate that it reached."""
        start = time.monotonic()
        for sent in range(rate * seconds):
            if sent % 100 == 0:
                time.sleep(max(start + sent / rate - time.monotonic(), 0))
            end = self.sockets[sent % len(self.sockets)]
            end.send(make(self, end))
        return rate * seconds / (time.monotonic() - start)

    def close(self):
        for end in self.sockets:
            end.close()


@pytest.mark.parametrize("make", [Strangers.junk, Strangers.handshake])
def test_players_get_thirty_hertz_through_a_flood(stage, make):
    server = stage.serve(*ENDLESS)
    players = swarm(stage, server, 30, 120)
    await_players(stage, server, 30)
    strangers, calm = Strangers(server), megabytes(server)
    strangers.flood(make, 20000, 15)
    early = megabytes(server)
    rate = strangers.flood(make, 20000, 45)
    late = megabytes(server)
    players.stop()
    strangers.close()
    report = report_of(players)
    print(f"{rate:.0f} a second, {strangers.accepted} key exchanges; {calm:.1f} MB, then "
          f"{early:.1f}, then {late:.1f}; ticks {ticks(server)}; {report}")
    assert rate > 19800 and (strangers.accepted > 0 or make is Strangers.junk)
    assert report["connected"] == 30 and report["snapshots_per_s"] > 29.7
    assert ticks(server)[1] == 0 and late - early < FLAT_MB


def test_of_three_hundred_the_rest_are_told_that_it_is_full(stage):
    server = stage.serve(*ENDLESS, "--max-players", 128)
    crowds = [swarm(stage, server, 150, 10, name) for name in ("East", "West")]
    reports = [report_of(crowd) for crowd in crowds]
    assert sum(report["connected"] for report in reports) == 128
    assert sum(report["refused"] for report in reports) == 172
    [reason] = {ending for report in reports for ending in report["endings"]}
    assert "The server is full" in reason


def test_a_latecomer_to_a_full_server_is_refused_at_once(stage):
    server = stage.serve(*ENDLESS, "--max-players", 128)
    swarm(stage, server, 128, 60)
    await_players(stage, server, 128)
    start = time.monotonic()
    report = report_of(swarm(stage, server, 172, 30, "Late"))
    print(f"all refused within {time.monotonic() - start:.2f} s")
    [(reason, count)] = report["endings"].items()
    assert "The server is full" in reason and count == 172


def test_a_server_suspended_for_five_seconds_does_not_race_to_catch_up(stage):
    server = stage.serve(*ENDLESS, "--bots", 5)
    players = swarm(stage, server, 5, 60)
    await_players(stage, server, 10)
    before = ticks(server)[0]
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(5)
    server.process.send_signal(signal.SIGCONT)
    resumed = time.monotonic()
    time.sleep(3)
    run, missed, _ = ticks(server)
    seconds = time.monotonic() - resumed
    print(f"{run - before} ticks in the {seconds:.2f} s after it; {missed} missed")
    assert run - before == pytest.approx(30 * seconds, abs=6)
    assert missed == pytest.approx(150, abs=6)
    players.stop()
    assert report_of(players)["connected"] == 5
