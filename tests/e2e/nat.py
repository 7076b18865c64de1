"""A small internet with two homes behind routers, made of `lan`'s machines.

    host --- host_router --- backbone --- guest_router --- guest
                                |
                              public

The routers are Linux's own NAT, and miniupnpd maps their ports. There is no IPv6 to go round them.
"""

import json
import shutil
import subprocess
import uuid
from dataclasses import dataclass

import pytest

from harness import wait_until
from lan import Tool


@dataclass(frozen=True)
class Kind:
    """Any router lets in only answers, from the very address and port that was called."""

    random_ports: bool = False  # takes a new outer port for each destination
    upnp: bool = False
    nat_pmp: bool = False
    refuses: bool = False  # answers, but allows no mapping
    behind_carrier: bool = False  # its outer address is private, and a cone router lies beyond


KINDS = {
    "cone": Kind(),
    "symmetric": Kind(random_ports=True),
    "upnp": Kind(upnp=True, nat_pmp=True),
    "upnp-only": Kind(upnp=True),
    "nat-pmp-only": Kind(nat_pmp=True),
    "refusing": Kind(upnp=True, refuses=True),
    "private": Kind(upnp=True, nat_pmp=True, behind_carrier=True),
}
NAT_PMP_PORT = 5351


def system_program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")
    return path or pytest.skip(f"{name} is not installed")


def run(machine, *command, text=None):
    return subprocess.check_output([*machine.enter, *command], input=text, text=True)


def forward_packets(machine):
    run(machine, "sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")


class Router:
    """Serves the /24 `subnet` on the bridge `lan`, from the address `outer` on the bridge `wan`.

    `address` is its own at home. `outer` is the home's as the internet sees it, but for a router
    behind a carrier.
    """

    def __init__(self, site, kind, lan, subnet, wan, outer):
        self._site, self._kind, self._lan, self._subnet, self._wan = site, kind, lan, subnet, wan
        self._machines = 0
        self._daemon = None
        self.address, self.outer = f"{subnet}.1", outer
        self.machine = site.machine()
        site.plug(self.machine, f"{self.address}/24", lan=lan)
        attach(site, self.machine, outer, wan)
        forward_packets(self.machine)
        self._boot()

    def add_machine(self):
        """Another machine at this home, whose own address is its `address`."""
        machine = self._site.machine()
        attach(self._site, machine, self.next_address(), self._lan)
        return machine

    def next_address(self):
        self._machines += 1
        return f"{self._subnet}.{1 + self._machines}"

    def mappings(self):
        """What the kernel forwards by request, as {outer port: (address, port)}."""
        listing = json.loads(self._nft("-j", "list", "chain", "inet", "nat_lab", "mapped_ports"))
        found = {}
        for rule in (entry["rule"]["expr"] for entry in listing["nftables"] if "rule" in entry):
            *_, port_test, action = rule
            found[port_test["match"]["right"]] = (action["dnat"]["addr"], action["dnat"]["port"])
        return found

    def restart(self):
        """It forgets every mapping."""
        if self._daemon:
            self._daemon.close()
        self._nft("flush", "ruleset")
        self._boot()

    def _nft(self, *words, text=None):
        return run(self.machine, system_program("nft"), *words, text=text)

    def _boot(self):
        try:
            self._nft("-f", "-", text=self._firewall())
        except subprocess.CalledProcessError:
            pytest.skip("this kernel does not let this user set up NAT")
        if self._kind.upnp or self._kind.nat_pmp:
            self._start_miniupnpd()

    def _firewall(self):
        # A stranger's packet to the router itself is dropped before conntrack confirms it. Were it
        # kept, it would hold the outer port that a hole punched from inside is about to need.
        # NAT-PMP is dropped and not rejected where it is off, since that is the slower to find out.
        return f"""
            table inet nat_lab {{
                chain mapped_ports {{ }}
                chain mapped_sources {{ }}
                chain mapped_traffic {{ }}
                chain arriving {{
                    type nat hook prerouting priority dstnat
                    jump mapped_ports
                }}
                chain to_router {{
                    type filter hook input priority filter
                    iifname {self._wan} ct state != established drop
                    {"" if self._kind.nat_pmp else f"udp dport {NAT_PMP_PORT} drop"}
                }}
                chain through_router {{
                    type filter hook forward priority filter
                    jump mapped_traffic
                    iifname {self._wan} ct state != {{ established, related }} drop
                }}
                chain leaving {{
                    type nat hook postrouting priority srcnat
                    jump mapped_sources
                    oifname {self._wan} masquerade {"random" if self._kind.random_ports else ""}
                }}
            }}"""

    def _start_miniupnpd(self):
        settings = {
            "ext_ifname": self._wan, "listening_ip": self._lan, "ipv6_disable": "yes",
            "enable_upnp": "yes" if self._kind.upnp else "no",
            "enable_natpmp": "yes" if self._kind.nat_pmp else "no",
            "secure_mode": "yes", "uuid": uuid.uuid4(),
            "upnp_table_name": "nat_lab", "upnp_nat_table_name": "nat_lab",
            "upnp_nat_chain": "mapped_ports", "upnp_nat_postrouting_chain": "mapped_sources",
            "upnp_forward_chain": "mapped_traffic",
        }
        lines = [f"{key}={value}" for key, value in settings.items()]
        if self._kind.refuses:
            lines.append("deny 0-65535 0.0.0.0/0 0-65535")
        config = self._site.folder / f"miniupnpd-{self._lan}.conf"
        config.write_text("\n".join(lines) + "\n")
        pid_file = config.with_suffix(".pid")
        pid_file.unlink(missing_ok=True)
        command = [*self.machine.enter, system_program("miniupnpd"), "-d", "-f", config,
                   "-P", pid_file]
        self._daemon = Tool((), self.machine.data, lambda *_: command)
        self._site.tools.append(self._daemon)
        last_opened = NAT_PMP_PORT if self._kind.nat_pmp else 1900
        wait_until(lambda: f":{last_opened:04X} " in run(self.machine, "cat", "/proc/net/udp"),
                   "miniupnpd to listen")


def attach(site, machine, address, lan):
    """Plugs a machine into a /24 whose first address is the way to everywhere else."""
    site.plug(machine, f"{address}/24", lan=lan)
    machine.ip(f"route add default via {address.rpartition('.')[0]}.1")
    machine.address = address


class Internet:
    """`host`, `guest` and `public` are machines, each with its own `address`. The internet sees the
    first two as `host_outer` and `guest_outer`. The kinds of router are the keys of `KINDS`.
    """

    def __init__(self, site, host_kind, guest_kind, same_subnet=False):
        self._site = site
        self._backbone = site.machine()
        forward_packets(self._backbone)
        site.plug(self._backbone, "192.0.2.1/24", lan="wan0")
        self.public = site.machine()
        attach(site, self.public, "192.0.2.2", "wan0")
        self.host_router, self.host_outer = self._home(1, host_kind, "192.168.1")
        self.guest_router, self.guest_outer = self._home(
            2, guest_kind, "192.168.1" if same_subnet else "192.168.2")
        self.host = self.host_router.add_machine()
        if same_subnet:
            # The host's address at home must not be the guest's own.
            self.guest_router.next_address()
        self.guest = self.guest_router.add_machine()

    def _home(self, number, kind, subnet):
        # miniupnpd maps nothing from a range for documentation. 44.128/16 is amateur radio's for
        # tests, and no packet leaves the site in any case.
        wan, outer = f"wan{number}", f"44.128.{number}.2"
        self._site.plug(self._backbone, f"44.128.{number}.1/24", lan=wan)
        routers_own = outer
        if KINDS[kind].behind_carrier:
            carrier = Router(self._site, KINDS["cone"], f"cgn{number}", "100.64.0", wan, outer)
            wan, routers_own = f"cgn{number}", carrier.next_address()
        return Router(self._site, KINDS[kind], f"lan{number}", subnet, wan, routers_own), outer
