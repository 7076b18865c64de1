"""Capture the flag, in real windows and from a dedicated server."""

import json

from harness import free_port

# Blue appears facing east, toward the Orange base.
CORRIDOR = "mazewars-maze 2\nname: Corridor\n\n###########\n#B.......B#\n###########\n"


def test_two_windows_play_flag_by_hand_and_then_with_bots(stage, tmp_path):
    (tmp_path / "corridor.maze").write_text(CORRIDOR)
    port = free_port()
    ada = stage.window("host", "--bind", "127.0.0.1", "--port", port, "--name", "Ada",
                       "--map", tmp_path / "corridor.maze", size=(1280, 720))
    ada.wait_for_screen("lobby")
    zoe = stage.window("join", f"127.0.0.1:{port}", "--name", "Zoe")
    ada.click("Mode")
    zoe.wait_for_text("Captures to win")
    ada.click("Captures to win")
    ada.press("1")
    assert stage.query(f"127.0.0.1:{port}")["mode"] == "flag"
    ada.click("Start match")

    ada.wait_for_text("First to 1 flag")
    ada.xdotool("keydown", "w")
    zoe.wait_for_text("Hit whoever has your flag")
    ada.xdotool("keyup", "w")
    ada.wait_for_text("F drops it")
    ada.xdotool("keydown", "s")
    ada.wait_for_text("Victory for Blue")
    ada.xdotool("keyup", "s")
    zoe.wait_for_screen("final leaderboard")
    zoe.wait_for_text("Blue team wins")

    ada.click("Back to lobby")
    ada.click("Options")
    ada.click("Bots")
    ada.press("3")
    ada.wait_for_text("Players  5/30")
    ada.click("Start match")
    for window in ada, zoe:
        window.wait_for_screen("match")
    for window in ada, zoe:
        window.wait_for_screen("final leaderboard")
        window.wait_for_text("Returns")
        assert not window.shows("A draw")


def test_a_servers_results_and_replay_tell_of_captures(stage, tmp_path):
    (tmp_path / "corridor.maze").write_text(CORRIDOR)
    results, replays = tmp_path / "results.jsonl", tmp_path / "replays"
    server = stage.serve("--mode", "flag", "--captures", 1, "--start", "--bots", 1, "--matches", 1,
                         "--map", tmp_path / "corridor.maze", "--results", results,
                         "--record", replays)
    assert server.wait_for_exit() == 0
    result = json.loads(results.read_text())
    [bot] = result["players"]
    assert (result["mode"], result["draw"], result["ended_by"]) == ("flag", False, "goal")
    assert (result["winner"], result["winners"]) == ("Blue team", [bot["name"]])
    assert (bot["captures"], bot["returns"]) == (1, 0)
    assert result["teams"] == [{"name": "Blue", "score": 1}, {"name": "Orange", "score": 0}]
    [file] = replays.iterdir()
    assert json.loads(stage.run("replay", file, "--json").stdout) == result
