"""Invites and the rendezvous service, between homes behind real NAT."""

import itertools
import signal

import pytest

from harness import wait_until
from lan import ENDLESS

KINDS = ("cone", "symmetric", "upnp")


def start_service(lab):
    service = lab.public.start("rendezvous")
    service.wait_for_log("Listening on UDP port 34252")
    return service


def invite_of(server):
    return server.wait_for_log(r"Invite: (mazewars://\S+)")[1]


def count(server, words):
    return sum(words in line for line in server.log)


def join(lab, server, invite, name):
    """A swarm of one, once the server has let it in."""
    swarm = lab.guest.swarm(invite, 1, 50, "--name", name)
    server.wait_for_log(f"{name}1 joined")
    return swarm


@pytest.mark.parametrize("at_host, at_guest", itertools.product(KINDS, KINDS))
def test_a_guest_plays_through_any_pair_of_routers(internet, at_host, at_guest):
    lab = internet(at_host, at_guest)
    start_service(lab)
    server = lab.host.serve(*ENDLESS, "--rendezvous", lab.public.address)
    report = lab.guest.swarm(invite_of(server), 1, 5).report()
    direct = "upnp" in (at_host, at_guest) or at_host == at_guest == "cone"
    assert (report["connected"], report["direct"], report["relayed"]) == (1, direct, not direct)
    assert report["snapshots_per_s"] > 0
    assert lab.guest_router.mappings() == {}


def test_no_service_is_needed_and_another_game_at_the_lan_address_is_passed_over(internet):
    lab = internet("upnp", "symmetric", same_subnet=True)
    server = lab.host.serve(*ENDLESS, "--server-name", "Wanted", "--internet")
    invite = invite_of(server)
    lab.guest.ip(f"address add {lab.host.address}/32 dev lo")
    lab.guest.serve("--server-name", "Other")
    assert lab.guest.query(invite)["name"] == "Wanted"
    join(lab, server, invite, "Zoe")
    neighbour = lab.host_router.add_machine()
    assert neighbour.query(invite)["address"] == f"{lab.host.address}:34254"

    server.stop()
    refused = lab.guest.swarm(invite, 1, 50)
    assert refused.wait_for_exit() == 1
    assert "The invite's game does not answer" in "".join(refused.log)


def test_relayed_guests_are_queried_listed_and_banned_by_their_own_address(internet):
    lab = internet("symmetric", "symmetric")
    start_service(lab)
    server = lab.host.serve(*ENDLESS, "--rendezvous", lab.public.address, "--public",
                            "--server-name", "Club night")
    quiet = lab.host.serve("--rendezvous", lab.public.address, "--port", 4000)
    assert invite_of(quiet) != invite_of(server)
    [listed] = wait_until(lambda: lab.guest.find("--rendezvous", lab.public.address), "the list")
    assert listed["name"] == "Club night"
    assert lab.guest.query(listed["address"])["address"] == listed["address"]

    swarm = join(lab, server, listed["address"], "Troll")
    server.type("banip Troll1")
    assert swarm.report()["connected"] == 0
    bans = lab.host.data / "bans.txt"
    wait_until(lambda: bans.exists() and lab.guest_outer in bans.read_text(), "the ban")
    assert lab.guest.swarm(listed["address"], 1, 50).wait_for_exit() == 1
    lab.public.swarm(listed["address"], 1, 50, "--name", "Ada")
    server.wait_for_log("Ada1 joined")

    server.stop()
    assert lab.guest.find("--rendezvous", lab.public.address) == []
    late = lab.guest.start("query", listed["address"])
    assert late.wait_for_exit() == 1
    assert "that game is not there now" in "".join(late.log)


def test_relayed_play_comes_back_when_the_service_restarts(internet):
    lab = internet("cone", "symmetric")
    service = start_service(lab)
    server = lab.host.serve("--rendezvous", lab.public.address)
    lab.guest.swarm(invite_of(server), 1, 100)
    server.wait_for_log("A match begins")
    service.stop(signal.SIGKILL)
    server.wait_for_log("is of no help")
    start_service(lab)
    # The next match needs the guest to hear of the lobby, and to say that it is ready.
    server.type("end")
    server.wait(lambda: count(server, "A match begins") == 2, "the guest to be ready again")
    assert count(server, " joined") == 1


def test_a_host_that_cannot_be_reached_is_told_what_to_do(internet):
    lab = internet("cone", "cone")
    server = lab.host.serve("--internet")
    invite = invite_of(server)
    assert count(server, "works only on your own network") == 1
    server.type("invite")
    server.wait(lambda: invite in server.output, "the console's invite")
    damaged = lab.guest.start("query", invite[:-3])
    assert damaged.wait_for_exit() == 1
    assert "cut short" in "".join(damaged.log)


def test_the_router_is_asked_only_once_the_game_listens_where_it_would_forward(internet):
    lab = internet("upnp", "cone")
    lab.host.ip("address add 192.168.1.9/24 dev lan1")
    aside = lab.host.serve("--internet", "--bind", "192.168.1.9", "--port", 4000)
    aside.wait_for_log("works only on your own network")

    lab.host.ip("address flush dev lan1")
    server = lab.host.serve("--internet")
    server.wait_for_log("none was asked")
    assert lab.host_router.mappings() == {}
    lab.host.ip("address add 192.168.1.7/24 dev lan1", "route add default via 192.168.1.1")
    server.wait_for_log("Your router opened a port")
    assert lab.host_router.mappings() == {34254: ("192.168.1.7", 34254)}
