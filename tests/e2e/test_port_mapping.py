"""`serve --internet` asks a real router, miniupnpd, for a port."""

import pytest

from harness import wait_until

PORT = 34254


def host_on(machine):
    """A server that has heard from its router, and its invite."""
    server = machine.serve("--internet")
    return server, server.wait_for_log(r"Invite: (mazewars://\S+)")[1]


@pytest.mark.parametrize("kind, protocol", [("upnp-only", "UPnP"), ("nat-pmp-only", "NAT-PMP")])
def test_each_game_of_a_home_gets_a_port_of_its_own_until_it_stops(internet, kind, protocol):
    lab = internet(kind, "symmetric")
    neighbour = lab.host_router.add_machine()
    first, first_invite = host_on(lab.host)
    second, second_invite = host_on(neighbour)
    first.wait_for_log(f"by {protocol}")
    second.wait_for_log(f"by {protocol}")
    assert lab.host_router.mappings() == {PORT: (lab.host.address, PORT),
                                          PORT + 1: (neighbour.address, PORT)}
    assert lab.guest.query(first_invite)["address"] == f"{lab.host_outer}:{PORT}"
    assert lab.guest.query(second_invite)["address"] == f"{lab.host_outer}:{PORT + 1}"

    assert first.stop() == 0
    wait_until(lambda: list(lab.host_router.mappings()) == [PORT + 1], "its mapping to go")


def test_the_mapping_comes_back_when_the_router_restarts(internet):
    lab = internet("upnp-only", "cone")
    _, invite = host_on(lab.host)
    lab.host_router.restart()
    wait_until(lab.host_router.mappings, "the next renewal")
    assert lab.guest.query(invite)["address"] == f"{lab.host_outer}:{PORT}"


@pytest.mark.parametrize("kind, words", [("private", "own address is private"),
                                         ("refusing", "its settings do not allow it")])
def test_a_router_that_is_of_no_use_is_explained_and_keeps_no_mapping(internet, kind, words):
    lab = internet(kind, "cone")
    server, _ = host_on(lab.host)
    server.wait_for_log(words)
    server.wait_for_log("works only on your own network")
    assert lab.host_router.mappings() == {}


def test_nothing_is_mapped_unless_the_host_asks(internet):
    lab = internet("upnp", "cone")
    lab.host.serve()
    lab.host.query()
    assert lab.host_router.mappings() == {}
