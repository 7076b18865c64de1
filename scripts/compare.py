#!/usr/bin/env python3
"""Repeats the comparisons with other games in docs/performance.md. Linux only.

Everything runs in a private network with only loopback, and in a scratch home folder.
MAZEWARS names the program to measure, if it is not build/release/mazewars.

drawing  needs dsda-doom, freedoom and linux-perf
network  needs openarena, openarena-server, teeworlds, teeworlds-server, xvfb, xdotool and
         libgl1-mesa-dri
"""

import argparse
import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAZEWARS = str(Path(os.environ.get("MAZEWARS", ROOT / "build/release/mazewars")).resolve())
FREEDOOM = Path("/usr/share/games/doom/freedoom1.wad")
PORT = 30000
IP_AND_UDP_HEADERS = 28
TICKS_PER_SECOND = 30


def need(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"compare.py: cannot find {', '.join(missing)}; --help lists what to install")


def output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return done.stdout + done.stderr


@contextmanager
def running(log: str, *command: str) -> Iterator[int]:
    """Gives the id of a process that lasts as long as the block."""
    with open(log, "w") as file:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
    try:
        yield process.pid
    finally:
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def logged(log: str, pattern: str) -> str:
    """Waits for `pattern` in a log, and gives what matched."""
    deadline = time.monotonic() + 120
    while not (found := re.search(pattern, text := Path(log).read_text(errors="replace"))):
        if time.monotonic() > deadline:
            sys.exit(f"compare.py: {log} never said {pattern!r}. It ends:\n{text[-600:]}")
        time.sleep(0.25)
    return found[0]


def wad_lump(wad: bytes, name: bytes) -> bytes:
    directory = wad[int.from_bytes(wad[8:12], "little"):]
    return next(wad[at:at + size] for at, size, title in struct.iter_unpack("<ii8s", directory)
                if title.rstrip(b"\0") == name)


def doom_frame_ms() -> float:
    """The mean processor time in Doom's own code, so without SDL's presenting, for a frame."""
    Path("doom.cfg").write_text("screenblocks 11\n")
    Path("demo1.lmp").write_bytes(wad_lump(FREEDOOM.read_bytes(), b"DEMO1"))
    said = output_of("env", "SDL_VIDEODRIVER=dummy", "perf", "record", "--output=perf.data",
                     "--event=cpu-clock", "--count=1000000",
                     "dsda-doom", "-iwad", str(FREEDOOM), "-config", "doom.cfg",
                     "-nosound", "-vidmode", "sw", "-geom", "1920x1080w", "-timedemo", "demo1")
    frames = re.search(r"Timed (\d+) gametics", said)
    if not frames:
        sys.exit(f"compare.py: Doom did not finish its demo:\n{said[-600:]}")
    # A sample is a millisecond.
    samples = output_of("perf", "script", "--input=perf.data", "--fields=ip,dso")
    return samples.count("/dsda-doom)") / int(frames[1])


def compare_drawing(rounds: int) -> None:
    need(MAZEWARS, "dsda-doom", "perf", "freedoom1")
    print("Mean ms for a 1920x1080 frame on one thread, and how many times as fast as Doom")
    for _ in range(rounds):
        doom = doom_frame_ms()
        line = f"dsda-doom {doom:.2f}"
        for theme in ("vector", "stone", "alto"):
            report = json.loads(output_of(MAZEWARS, "bench", "render", "--theme", theme, "--json"))
            ours = report["frame_ms_mean"]
            line += f"   {theme} {ours:.2f} ({doom / ours:.1f})"
        print(line, flush=True)


@dataclass
class Flow:
    """One direction of one client, a second."""
    payload: float = 0
    packets: float = 0

    @property
    def with_headers(self) -> float:
        return self.payload + IP_AND_UDP_HEADERS * self.packets


@dataclass
class Load:
    down: Flow = field(default_factory=Flow)
    up: Flow = field(default_factory=Flow)
    cpu_ms_per_tick: float = 0
    megabytes: float = 0


def cpu_ms(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def measure(server: int, seconds: int, clients: int = 1) -> Load:
    """Counts every datagram to and from PORT, so that all the games meet the same meter."""
    ipv4 = 0x0800
    load = Load()
    with socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(ipv4)) as tap:
        tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        tap.settimeout(5)
        cpu_before, end = cpu_ms(server), time.monotonic() + seconds
        while time.monotonic() < end:
            packet = tap.recv(64)
            source, target, length = struct.unpack_from("!HHH", packet, 4 * (packet[0] & 15))
            if packet[9] == socket.IPPROTO_UDP and PORT in (source, target):
                flow = load.down if source == PORT else load.up
                flow.payload += (length - 8) / seconds / clients
                flow.packets += 1 / seconds / clients
    load.cpu_ms_per_tick = (cpu_ms(server) - cpu_before) / seconds / TICKS_PER_SECOND
    load.megabytes = int(logged(f"/proc/{server}/status", r"(?<=VmHWM:)\s*\d+")) / 1024
    return load


def maze_wars(seconds: int, bots: int, clients: int) -> Load:
    with running("serve.log", MAZEWARS, "serve", "--port", str(PORT), "--no-discovery", "--start",
                 "--seed", "1", "--win-score", "100000", "--bots", str(bots)) as server:
        logged("serve.log", "match begins")
        with running("swarm.log", MAZEWARS, "swarm", f"127.0.0.1:{PORT}", "--clients",
                     str(clients), "--seconds", str(seconds + 60)):
            time.sleep(5)
            return measure(server, seconds, clients)


def quake_settings(**values: object) -> str:
    return "".join(f'set {name} "{value}"\n' for name, value in values.items())


def open_arena(seconds: int) -> Load:
    """25 bots at 30 Hz, and a client that follows one of them, with no limit on its rate."""
    folder = Path(".openarena/baseoa")
    folder.mkdir(parents=True)
    (folder / "server.cfg").write_text(
        quake_settings(sv_fps=30, sv_maxclients=32, sv_pure=0, sv_lanForceRate=0, fraglimit=0,
                       timelimit=0, bot_nochat=1, sv_floodProtect=0)
        + "map oa_dm4\n" + "".join(f"addbot Sarge 4 free 0 bot{n}\nwait 30\n" for n in range(25)))
    (folder / "client.cfg").write_text(
        quake_settings(rate=90000, snaps=30, com_maxfps=60, com_maxfpsUnfocused=60,
                       cl_maxpackets=60, cl_voip=0, activeAction="r_norefresh 1; team follow1")
        + f"connect 127.0.0.1:{PORT}\n")
    common = "+set net_enabled 1 +set sv_master1 '' +set sv_master2 '' +set net_ip 127.0.0.1"
    serve = f"{common} +set dedicated 1 +set com_standalone 1 +set net_port {PORT} +exec server.cfg"
    join = (f"{common} +set cl_motd 0 +set cl_renderer opengl1 +set r_mode 0 +set r_fullscreen 0 "
            "+set r_picmip 4 +set s_initsound 0 +set com_introplayed 1 +exec client.cfg")
    with running("arena.log", "sh", "-c", f"exec openarena-server {serve}") as server:
        logged("arena.log", r"bot24\S* entered")
        with running("arena-client.log", "sh", "-c", f"exec openarena {join}"):
            logged("arena-client.log", "CL_InitCGame")
            time.sleep(8)
            return measure(server, seconds)


def teeworlds(seconds: int) -> Load:
    """It has no bots, so this is one client alone, who keeps turning. Only the upload compares."""
    with running("tee.log", "teeworlds-server", "sv_register 0", f"sv_port {PORT}") as server:
        logged("tee.log", "server name is")
        with running("tee-client.log", "teeworlds", "gfx_fullscreen 0", "gfx_screen_width 320",
                     "gfx_screen_height 240", "snd_enable 0",
                     "cl_show_welcome 0", f"connect 127.0.0.1:{PORT}"):
            logged("tee.log", "entered the game")
            turn = "while xdotool mousemove_relative 9 0 sleep .02 mousemove_relative -- -9 0; do "
            with running("mouse.log", "sh", "-c", turn + "sleep .02; done"):
                time.sleep(3)
                return measure(server, seconds)


def compare_network(seconds: int) -> None:
    need(MAZEWARS, "openarena", "openarena-server", "teeworlds", "teeworlds-server", "Xvfb",
         "xdotool")
    with running("xvfb.log", "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                 "-screen", "0", "320x240x24"):
        os.environ["DISPLAY"] = ":" + logged("xvfb.log", r"(?m)^\d+$")
        loads = {"OpenArena, 25 : 1": open_arena(seconds), "Teeworlds, 0 : 1": teeworlds(seconds)}
    for bots, clients in ((25, 1), (0, 30)):
        loads[f"Maze Wars, {bots} : {clients}"] = maze_wars(seconds, bots, clients)
    print("                     payload B/s      packets/s   B/s with headers   CPU ms     peak\n"
          "bots : clients       down     up    down     up    down     up       a 1/30 s   MB")
    for name, load in loads.items():
        figures = (load.down.payload, load.up.payload, load.down.packets, load.up.packets,
                   load.down.with_headers, load.up.with_headers)
        print(f"{name:18}" + "".join(f"{figure:7.0f} " for figure in figures)
              + f"{load.cpu_ms_per_tick:10.2f} {load.megabytes:8.0f}")


def isolate() -> None:
    """Starts this script again where there is no network and no name can be looked up."""
    if "PRIVATE_NETWORK" not in os.environ:
        os.environ["PRIVATE_NETWORK"] = "1"
        as_user = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
        os.execvp("unshare", ["unshare", "--net", "--mount", *as_user, sys.executable, *sys.argv])
    os.environ["PATH"] += ":/sbin:/usr/games"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("drawing", "network"))
    parser.add_argument("--rounds", type=int, default=4, help="of drawing (default 4)")
    parser.add_argument("--seconds", type=int, default=30, help="for each server (default 30)")
    arguments = parser.parse_args()
    if min(arguments.rounds, arguments.seconds) < 1:
        parser.error("--rounds and --seconds must be at least 1")
    isolate()
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(HOME=home, XDG_RUNTIME_DIR=home, SDL_AUDIODRIVER="dummy")
        Path("nsswitch.conf").write_text("hosts: files\n")
        subprocess.run(["mount", "--bind", "nsswitch.conf", "/etc/nsswitch.conf"], check=True)
        if arguments.what == "drawing":
            compare_drawing(arguments.rounds)
        else:
            compare_network(arguments.seconds)


if __name__ == "__main__":
    main()
