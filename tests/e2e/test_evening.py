"""A party's evening in two real windows: a series of matches, chosen by vote."""

import tomllib

from harness import free_port, wait_until


def cards(window):
    """The modes on the ballot, in order. Each card's mode follows its key."""
    window.place_of("Next game/3")
    text = window.state["text"]
    text = text[text.index("Vote on the next game"):]
    return [word.lower() for before, word in zip(text, text[1:])
            if before in ("1", "2", "3") and word.isalpha()][:3]


def test_three_modes_in_a_row_with_no_visit_to_the_settings(stage):
    port = free_port()
    address = f"127.0.0.1:{port}"
    ada = stage.window("host", "--bind", "127.0.0.1", "--port", port, "--name", "Ada",
                       "--bots", 2, "--time-limit", 0.03, "--seed", 5)
    ada.wait_for_screen("lobby")
    zoe = stage.window("join", address, "--name", "Zoe", size=(640, 400))
    zoe.click("Colour and mark")
    zoe.click("Colour/red")
    zoe.click("Done")
    ada.click("Start match")

    played = ["deathmatch"]
    while len(played) < 3:
        for window in ada, zoe:
            window.wait_for_screen("final leaderboard")
        offered = cards(ada)
        assert offered[0] == played[-1] and cards(zoe) == offered
        choice = next(mode for mode in offered if mode not in played)
        number = offered.index(choice) + 1
        zoe.click(f"Next game/{number}")
        ada.wait_for_text("1 of 2 voted")
        ada.press(str(number))
        zoe.wait_for_text("2 of 2 voted")
        ada.click("Play next")
        for window in ada, zoe:
            window.wait_for_screen("match")
        assert stage.query(address)["mode"] == choice
        played.append(choice)

    zoe.wait_for_screen("final leaderboard")
    zoe.click("Back to lobby")
    zoe.wait_for_text("Wins after 3 matches")
    zoe.wait_for_text(f"{played[-1]} on ")
    file = zoe.data / "settings.toml"
    wait_until(lambda: tomllib.loads(file.read_text())["player"].get("colour") == "red",
               "the colour to be stored")
