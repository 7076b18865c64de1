"""Real `mazewars` processes with no window, and the private networks that they run in."""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("MAZEWARS", str(ROOT / "build/release/mazewars"))
IP = shutil.which("ip") or "/sbin/ip"
PATIENCE = 60


def eventually(condition, what):
    """The first true value of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Process:
    """A running program, and the lines that it has written."""

    def __init__(self, command, stdin=subprocess.PIPE):
        self.popen = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE,
                                      stderr=subprocess.PIPE, encoding="utf-8")
        self.out, self.log = [], []
        self._readers = [threading.Thread(target=self._collect, args=pair, daemon=True)
                         for pair in ((self.popen.stdout, self.out), (self.popen.stderr, self.log))]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _collect(stream, lines):
        with stream:
            for line in stream:
                lines.append(line)

    def text(self):
        return "".join(self.out + self.log)

    def expect(self, pattern, times=1):
        def seen():
            ended = not any(reader.is_alive() for reader in self._readers)
            found = re.findall(pattern, self.text())
            assert len(found) >= times or not ended, f"ended without {pattern}:\n{self.text()}"
            return found if len(found) >= times else None
        return eventually(seen, pattern)[times - 1]

    def type(self, line):
        self.popen.stdin.write(line + "\n")
        self.popen.stdin.flush()

    def wait(self):
        status = self.popen.wait(PATIENCE)
        for reader in self._readers:
            reader.join()
        return status

    def stop(self):
        self.popen.terminate()
        return self.wait()

    def report(self):
        """The one JSON object that it prints before it ends well."""
        assert self.wait() == 0, self.text()
        return json.loads("".join(self.out))

    def close(self):
        self.popen.kill()
        self.wait()
        if self.popen.stdin:
            self.popen.stdin.close()


class Machine:
    """A network namespace. It lasts as long as the `cat` that sits in it."""

    def __init__(self, site, unshare):
        self._site = site
        holder = site.spawn([*unshare, "--net", "sh", "-c", "echo made; exec cat"])
        eventually(lambda: holder.out or holder.popen.poll() is not None, "a namespace")
        if not holder.out:
            holder.wait()
            pytest.skip(f"this kernel allows no network namespace: {holder.text()}")
        self.pid = holder.popen.pid
        as_user = ["--user", "--preserve-credentials"] if os.geteuid() != 0 else []
        self.enter = ["nsenter", f"--target={self.pid}", "--net", *as_user]
        self.data = site.folder / f"machine-{self.pid}"
        self.ip("link set lo up")

    def ip(self, *commands):
        return subprocess.check_output([*self.enter, IP, "-details", "-batch", "-"],
                                       input="\n".join(commands), text=True)

    def command(self, *words):
        return [*self.enter, PROGRAM, "--data-dir", str(self.data), *map(str, words)]

    def start(self, *words, **options):
        return self._site.spawn(self.command(*words), **options)

    def serve(self, *words, **options):
        server = self.start("serve", *words, **options)
        server.expect("Listening on")
        return server

    def swarm(self, address, clients, seconds, *words):
        return self.start("swarm", address, "--clients", clients, "--seconds", seconds, "--json",
                          *words)

    def query(self, address="127.0.0.1"):
        return self.start("query", address, "--json").report()

    def find(self, *words):
        return self.start("find", "--json", *words).report()["servers"]


class Site:
    """Machines, the bridges between them, and every process of one test."""

    def __init__(self, folder):
        self.folder = folder
        self._processes = []
        self._switch = None
        self._bridges = set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.close()

    def spawn(self, command, **options):
        self._processes.append(Process(command, **options))
        return self._processes[-1]

    def machine(self):
        if not self._switch:
            as_user = ["--user", "--map-root-user"] if os.geteuid() != 0 else []
            self._switch = Machine(self, ["unshare", *as_user])
        return Machine(self, [*self._switch.enter, "unshare"])

    def plug(self, machine, *addresses, lan="lan0"):
        """Gives `machine` an interface named `lan`, on the bridge of that name."""
        if lan not in self._bridges:
            self._bridges.add(lan)
            self._switch.ip(f"link add {lan} up type bridge mcast_snooping 0")
        cable = f"{lan}-{machine.pid}"
        self._switch.ip(f"link add {cable} type veth peer name plug netns {machine.pid}",
                        f"link set {cable} master {lan} up")
        # Without duplicate detection an IPv6 address can be used at once.
        machine.ip(f"link set plug name {lan} addrgenmode none",
                   *(f"address add {address} dev {lan}" + (" nodad" if ":" in address else "")
                     for address in addresses),
                   f"link set {lan} up")
        eventually(lambda: "state forwarding" in self._switch.ip(f"link show {cable}"), cable)

    def cut(self, machine, cut=True, lan="lan0"):
        """Drops all of a machine's packets, without its knowing."""
        self._switch.ip(f"link set {lan}-{machine.pid} " + ("nomaster" if cut else f"master {lan}"))
