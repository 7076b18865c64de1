"""Spectating and replay playback, in real windows."""

import json


def test_a_spectator_watches_from_above_and_through_a_players_eyes(stage, tmp_path):
    config = tmp_path / "server.toml"
    config.write_text("allow_spectators = true\n")
    server = stage.serve("--config", config, "--start", "--bots", 3, "--win-score", 90000)
    game = stage.window("join", server.address, "--name", "Projector", "--spectate")
    game.wait_for_text("First to 90000")
    names = [player["name"] for player in stage.query(server.address)["players"] if player["bot"]]
    assert len(names) == 3
    for name in names:
        game.wait_for_text(name)
    assert not game.shows(" of 3")

    game.press("m")
    game.wait_for_text(" of 3")
    game.press("m")
    game.wait(lambda: not game.shows(" of 3"), "the view from above")

    game.press("Escape")
    game.click("Leave")
    game.wait_for_screen("main menu")


def test_a_recorded_match_plays_pauses_seeks_and_ends_with_its_winner(stage, tmp_path):
    replays = tmp_path / "replays"
    server = stage.serve("--start", "--bots", 8, "--map", "standoff", "--win-score", 20,
                         "--matches", 1, "--record", replays)
    assert server.wait_for_exit() == 0
    [file] = replays.iterdir()
    winner = json.loads(stage.run("replay", file, "--json").stdout)["winner"]

    game = stage.window("replay", file)
    game.wait_for_screen("playback")
    game.press("End")
    game.wait_for_text(f"{winner} wins")

    game.press("comma", "Home")
    game.place_of("Play")
    assert game.shows("0:00 / ") and not game.shows(" wins")
    game.click("Through eyes")
    game.wait_for_text("Score")
    game.click("Faster")
    game.wait_for_text("2×")
    game.click("Play")
    game.wait_for_text(f"{winner} wins")

    x, y, width, height = game.place_of("Seek")
    game.click_at(x + width / 10, y + height / 2)
    game.wait(lambda: not game.shows(" wins"), "the replay to go back")
    assert game.stop() == 0
