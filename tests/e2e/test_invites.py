"""Invites as players meet them: real windows, in homes behind routers."""

import configparser
import shlex

from harness import ROOT, wait_until
from nat import Internet


def copied_link(host):
    host.wait_for_text("Friends anywhere can join")
    host.click("Copy the link")
    return host.desktop.run("xclip", "-o", "-selection", "clipboard")


def click_on(link):
    """The arguments that a desktop gives the program for a link."""
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(ROOT / "packaging/linux/mazewars.desktop")
    assert "x-scheme-handler/mazewars" in entry["Desktop Entry"]["MimeType"]
    return shlex.split(entry["Desktop Entry"]["Exec"].replace("%u", link))[1:]


def test_one_click_opens_the_router_and_a_friend_pastes_the_link(site, stage):
    net = Internet(site, "upnp", "symmetric")
    ada = stage.window("host", "--name", "Ada", on=net.host)
    ada.wait_for_screen("lobby")
    zoe = stage.window(on=net.guest)
    zoe.click("Join Game")
    assert not net.host_router.mappings()

    ada.click("Invite friends")
    link = copied_link(ada)
    assert net.host_router.mappings()
    zoe.fill("Address", f"Ada says: {link}, see you!")
    zoe.press("Return")
    zoe.wait_for_screen("lobby")

    zoe.click("Leave")
    zoe.click("Leave the game")
    zoe.click("Join Game")
    zoe.wait_for_text("Ada's game (invite)")
    zoe.click(f"Saved/{link}")
    zoe.wait_for_screen("lobby")

    ada.click("Go offline")
    wait_until(lambda: not net.host_router.mappings(), "the port to close")
    ada.click("Invite friends")
    assert copied_link(ada) == link
    assert ada.stop() == 0
    assert not net.host_router.mappings()


def test_a_service_lists_the_game_and_relays_for_friends(site, stage):
    net = Internet(site, "symmetric", "symmetric")
    net.public.start("rendezvous").wait_for_log("Listening on")
    ada = stage.window("host", "--name", "Ada", on=net.host)
    ada.click("Invite friends")
    ada.wait_for_text("Friends elsewhere cannot join yet")
    ada.fill("Rendezvous service", net.public.address)
    ada.click("Use")
    ada.click("List this game there, for anyone to join")
    ada.wait_for_text("lists this game")
    link = copied_link(ada)
    ada.click("Close")

    zoe = stage.window(*click_on(link), on=net.guest)
    zoe.wait_for_text("Join this game?")
    zoe.fill("Your name", "Zoe")
    assert ada.shows("1/30")
    zoe.click("Join")
    ada.wait_for_text("Zoe joined")

    eve = stage.window(on=net.guest)
    eve.click("Join Game")
    eve.click("Public games…")
    eve.fill("Rendezvous service", net.public.address)
    eve.press("Return")
    eve.wait_for_text("Ada's game")
    eve.click("Public/0")
    eve.wait_for_screen("lobby")

    ada.click("Start match")
    zoe.wait_for_text("ms relayed")


def test_an_invite_joins_at_once_when_typed_and_only_its_own_server(stage):
    server = stage.serve()
    server.process.stdin.write("invite\n")
    server.process.stdin.flush()
    link = server.wait(lambda: next((word for line in server.output for word in line.split()
                                     if word.startswith("mazewars://")), None), "the invite")
    stage.window("join", link).wait_for_screen("lobby")
    assert server.stop() == 0

    stage.serve(port=server.port)
    stage.window("join", link).wait_for_text("This is not the invite's game")
    stage.window(*click_on(link[:-4])).wait_for_text("cut short")
    stage.window(*click_on("")).wait_for_screen("main menu")
