"""Play between machines: each has a network namespace of its own, and a bridge joins them."""

import time

import pytest

from harness import wait_until
from lan import ENDLESS


def machine_at(site, *addresses):
    machine = site.machine()
    site.plug(machine, *addresses)
    return machine


def scores(players):
    return sum(player["score"] for player in players)


def addresses_by_name(servers):
    return {server["name"]: server["address"] for server in servers}


@pytest.mark.parametrize("host, guest, found", [
    (["10.7.0.1/24", "fe80::1/64"], ["10.7.0.2/24", "fe80::2/64"], "10.7.0.1:5000"),
    (["fe80::1/64"], ["fe80::2/64"], "[fe80::1%"),
], ids=["IPv4", "IPv6"])
def test_a_guest_discovers_a_server_on_any_port_and_plays(site, host, guest, found):
    machine_at(site, *host).serve(*ENDLESS, "--port", 5000, "--server-name", "Den", "--bots", 2,
                                  "--map", "standoff", "--password", "sesame")
    visitor = machine_at(site, *guest)
    [server] = visitor.find()
    assert (server["name"], server["map"], server["bots"]) == ("Den", "Standoff", 2)
    assert server["password"]
    assert server["address"].startswith(found)
    report = visitor.swarm(server["address"], 6, 6, "--password", "sesame").report()
    assert (report["connected"], report["dropped"]) == (6, 0)
    assert report["shots"] > 0


def test_a_search_covers_every_interface_and_this_machine_but_not_the_unlisted(site):
    own = machine_at(site, "10.7.0.2/24")
    site.plug(own, "10.8.0.2/24", lan="lan1")
    wired = machine_at(site, "10.7.0.1/24")
    wireless = site.machine()
    site.plug(wireless, "10.8.0.1/24", lan="lan1")
    wired.serve("--server-name", "Wired")
    wired.serve("--server-name", "Bound", "--port", 5001, "--bind", "10.7.0.1")
    wired.serve("--server-name", "Hidden", "--port", 5002, "--unlisted")
    wireless.serve("--server-name", "Wireless")
    own.serve("--server-name", "Own", "--port", 5003)
    own.serve("--server-name", "Private", "--port", 5004, "--bind", "127.0.0.1")

    found = own.find()
    assert [server["name"] for server in found] == ["Bound", "Own", "Private", "Wired", "Wireless"]
    assert addresses_by_name(found)["Bound"] == "10.7.0.1:5001"
    assert own.query("10.7.0.1:5002")["name"] == "Hidden"
    assert set(addresses_by_name(wireless.find())) == {"Own", "Wireless"}


def test_no_discovery_sends_nothing_to_the_network(site):
    machine_at(site, "10.7.0.1/24").serve("--server-name", "Far")
    quiet = machine_at(site, "10.7.0.2/24")
    quiet.serve("--server-name", "Own", "--no-discovery")
    assert set(addresses_by_name(quiet.find("--no-discovery"))) == {"Own"}
    assert not quiet.ip("neighbour show to 10.7.0.1 nud all")
    assert set(addresses_by_name(quiet.find())) == {"Far", "Own"}
    assert quiet.ip("neighbour show to 10.7.0.1 nud all")


@pytest.mark.parametrize("address", ["10.7.0.1", "10.7.0.11", "fd07::1", "fd07::11"])
def test_each_of_a_hosts_addresses_answers_as_itself(site, address):
    machine_at(site, "10.7.0.1/24", "10.7.0.11/24", "fd07::1/64", "fd07::11/64").serve(*ENDLESS)
    guest = machine_at(site, "10.7.0.2/24", "fd07::2/64")
    assert guest.query(address)["address"] in (f"{address}:34254", f"[{address}]:34254")
    assert guest.swarm(address, 2, 1.5).report()["connected"] == 2


def test_clients_play_on_through_a_change_of_address_and_an_outage(site):
    host = machine_at(site, "10.7.0.1/24")
    server = host.serve(*ENDLESS, "--map", "standoff")
    guest = machine_at(site, "10.7.0.2/24")
    swarm = guest.swarm("10.7.0.1", 4, 55)
    wait_until(lambda: len(host.query()["players"]) == 4, "the swarm")
    guest.ip("address delete 10.7.0.2/24 dev lan0", "address add 10.7.0.3/24 dev lan0")
    site.cut(guest)
    time.sleep(3)
    site.cut(guest, False)
    guest.query("10.7.0.1")
    before = host.query()["players"]
    wait_until(lambda: scores(host.query()["players"]) > scores(before), "a hit")
    # Only a server that has followed them to the new address can tell them that it stops.
    assert server.stop() == 0
    assert swarm.report()["endings"] == {"The server was shut down.": 4}
