"""Machines for tests: network namespaces joined by bridges, which no packet can leave.

Making them takes root, or else a kernel that allows user namespaces.
"""

import json
import os
import shutil
import subprocess

import pytest

from harness import PROGRAM, Process, wait_until

IP = shutil.which("ip") or "/sbin/ip"
ENDLESS = ("--start", "--win-score", 100000, "--time-limit", 0)


class Tool(Process):
    """A `mazewars` with no window."""

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def report(self):
        """The one JSON object that it prints before it ends well."""
        assert self.wait_for_exit() == 0, self.log
        return json.loads("\n".join(self.output))


class Machine:
    """A network namespace. It lasts as long as the `cat` that sits in it."""

    def __init__(self, site, unshare):
        self._site = site
        holder = subprocess.Popen([*unshare, "--net", "sh", "-c", "echo made; exec cat"],
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        site.holders.append(holder)
        if not holder.stdout.readline():
            pytest.skip("this kernel does not let this user make a network namespace")
        self.pid = holder.pid
        as_user = ["--user", "--preserve-credentials"] if os.geteuid() != 0 else []
        self.enter = ["nsenter", f"--target={self.pid}", "--net", *as_user]
        self.data = site.folder / f"machine-{self.pid}"
        self.ip("link set lo up")

    def ip(self, *commands):
        return subprocess.check_output([*self.enter, IP, "-details", "-batch", "-"],
                                       input="\n".join(commands), text=True)

    def start(self, *words, through=()):
        """`through` is a command that runs the program."""
        def command(arguments, data):
            return [*self.enter, *through, *map(str, (PROGRAM, "--data-dir", data, *arguments))]
        self._site.tools.append(Tool(words, self.data, command))
        return self._site.tools[-1]

    def serve(self, *words):
        server = self.start("serve", *words)
        server.wait_for_log("Listening on")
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
        self.tools = []
        self.holders = []
        self._switch = None
        self._bridges = set()

    def close(self):
        for tool in self.tools:
            tool.close()
        for holder in self.holders:
            holder.communicate()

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
        wait_until(lambda: "state forwarding" in self._switch.ip(f"link show {cable}"), cable)

    def cut(self, machine, cut=True, lan="lan0"):
        """Drops all of a machine's packets, without its knowing."""
        self._switch.ip(f"link set {lan}-{machine.pid} " + ("nomaster" if cut else f"master {lan}"))
