"""The page, in real browsers, against the real gateway. Run by hand: see docs/platforms.md."""

import pytest

from browser import HOST, visit
from harness import free_port, wait_until

CORRIDOR = """mazewars-maze 2
name: Corridor

###########
#B.......B#
###########
"""


def host(stage, *arguments):
    (stage.folder / "corridor.maze").write_text(CORRIDOR)
    port = free_port()
    ada = stage.window("host", "--web", "--port", port, "--name", "Ada",
                       "--map", stage.folder / "corridor.maze", *arguments)
    ada.wait_for_screen("lobby")
    ada.port, ada.address = port, f"{HOST}:{port}"
    return ada


def player(stage, server, name):
    players = stage.query(server.address)["players"]
    return next((one for one in players if one["name"] == name), None)


def test_a_guest_names_themselves_chats_scores_and_resumes_after_a_reload(stage, kind, photograph):
    ada = host(stage)
    zoe = visit(stage, kind, ada.port, trace=1)
    zoe.wait_for_screen("guest menu")
    zoe.type("Zoe")
    photograph(zoe, "menu")
    zoe.press("Return")
    zoe.wait_for_screen("lobby")
    zoe.type("hello from a browser")
    zoe.press("Return")
    ada.wait_for_text("hello from a browser")
    photograph(zoe, "lobby")

    ada.click("Start match")
    zoe.wait_for_screen("match")
    zoe.xdotool("mousemove", 640, 360, "click", 1, "keydown", "space")
    wait_until(lambda: player(stage, ada, "Zoe")["score"] > 0, "a hit")
    photograph(zoe, "hit")
    zoe.xdotool("keyup", "space")
    score = player(stage, ada, "Zoe")["score"]

    zoe.reload()
    zoe.wait_for_screen("match")
    assert player(stage, ada, "Zoe")["score"] >= score
    assert len(stage.query(ada.address)["players"]) == 2
    photograph(zoe, "resumed")


def test_a_guest_named_in_the_address_orders_a_tank_and_keeps_it_over_a_reload(stage, kind,
                                                                               photograph):
    ada = host(stage, "--mode", "siege", "--build-seconds", 1)
    zoe = visit(stage, kind, ada.port, name="Zoë", trace=1)
    zoe.wait_for_screen("lobby")
    ada.click("Start match")
    zoe.click("Spawn Tank")
    zoe.wait_for_text("Tanks 1/16")
    wait_until(lambda: player(stage, ada, "Zoë")["tanks"] == 1, "the server to count the tank")
    photograph(zoe, "siege")
    zoe.reload()
    zoe.wait_for_screen("match")
    zoe.wait_for_text("Tanks 1/16")


@pytest.mark.parametrize("mode, words", [("flag", "First to 3 flags"), ("hunt", "Round 1 of")])
def test_a_guest_is_in_the_other_modes_too(stage, kind, photograph, mode, words):
    ada = host(stage, "--mode", mode)
    zoe = visit(stage, kind, ada.port, name="Zoe", trace=1)
    zoe.wait_for_screen("lobby")
    ada.click("Start match")
    zoe.wait_for_text(words)
    photograph(zoe, mode)
