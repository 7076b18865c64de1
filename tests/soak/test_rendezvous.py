"""How soon a guest plays through real NAT, and what a busy rendezvous service costs."""

import contextlib
import itertools
import re
import time
from pathlib import Path

from lan import ENDLESS, Site
from nat import Internet, run, system_program

KINDS = ("cone", "symmetric", "upnp")
INVITE = r"Invite: (mazewars://\S+)"


def cpu_seconds(tool):
    tasks = Path(f"/proc/{tool.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def test_a_guest_plays_within_five_seconds_after_the_host_has_idled_for_five_minutes(tmp_path):
    with contextlib.ExitStack() as sites:
        games = {}
        for pair in itertools.product(KINDS, KINDS):
            site = sites.enter_context(contextlib.closing(Site(tmp_path / "-".join(pair))))
            site.folder.mkdir()
            lab = Internet(site, *pair)
            lab.public.start("rendezvous").wait_for_log("Listening")
            games[pair] = lab, lab.host.serve("--rendezvous", lab.public.address)
        time.sleep(300)
        for pair, (lab, server) in games.items():
            start = time.monotonic()
            swarm = lab.guest.swarm(server.wait_for_log(INVITE)[1], 1, 5)
            # It takes the guest's word that it is ready, so the way works in both directions.
            server.wait_for_log("A match begins")
            seconds = time.monotonic() - start
            report = swarm.report()
            print(*pair, f"{seconds:.2f} s", "direct" if report["direct"] else "relayed")
            assert seconds < 5 and report["connected"] == 1
            assert report["direct"] == ("upnp" in pair or pair == ("cone", "cone"))


def test_one_service_relays_a_hundred_games(tmp_path):
    games, guests, seconds = 100, 4, 30
    with contextlib.closing(Site(tmp_path)) as site:
        machine = site.machine()
        run(machine, system_program("nft"), "-f", "-", text="""
            table inet only_the_service {
                chain arriving {
                    type filter hook input priority filter
                    udp sport 34252 accept
                    udp dport != 34252 drop
                }
            }""")
        service = machine.start("rendezvous")
        service.wait_for_log("Listening")

        # The hosts and guests stand for other machines, so they give way to the service.
        def start(*words):
            return machine.start(*words, through=("nice", "-n", "19"))
        servers = [start("serve", *ENDLESS, "--port", 0, "--no-discovery", "--seed", 1,
                         "--rendezvous", "127.0.0.1") for _ in range(games)]
        swarms = [start("swarm", server.wait_for_log(INVITE)[1], "--clients", guests,
                        "--seconds", 600, "--json") for server in servers]
        for server in servers:
            server.wait(lambda: sum(" joined" in line for line in server.log) == guests, "guests")

        def traffic():
            line = Path(f"/proc/{service.process.pid}/net/dev").read_text().split("lo:")[1]
            return [int(number) for number in line.split()[:2]]
        cpu, before = cpu_seconds(service), traffic()
        time.sleep(seconds)
        cpu = cpu_seconds(service) - cpu
        size, packets = ((last - first) / seconds for first, last in zip(before, traffic()))
        status = Path(f"/proc/{service.process.pid}/status").read_text()
        memory = re.search(r"VmHWM:\s+(\d+)", status)
        for swarm in swarms:
            swarm.process.terminate()
        reports = [swarm.report() for swarm in swarms]

    def mean(field):
        return sum(report[field] for report in reports) / games
    print(f"{cpu / seconds:.1%} of a core, {int(memory[1]) / 1024:.1f} MB; in and out together, "
          f"{packets:.0f} packets and {size / 1e6:.2f} MB a second; each guest had "
          f"{mean('snapshots_per_s'):.1f} snapshots a second and {mean('rtt_ms'):.1f} ms RTT")
    assert mean("relayed") == guests
