"""Hunt, in real windows and from a dedicated server."""

import json

from harness import free_port


def test_two_windows_hide_and_seek_in_turn(stage):
    port = free_port()
    ada = stage.window("host", "--bind", "127.0.0.1", "--port", port, "--name", "Ada",
                       "--mode", "hunt", "--hide-seconds", 5, "--seek-seconds", 10)
    ada.wait_for_text("The game deals the roles")
    zoe = stage.window("join", f"127.0.0.1:{port}", "--name", "Zoe")
    zoe.wait_for_screen("lobby")
    ada.click("Start match")
    for window in ada, zoe:
        window.wait_for_text("Round 1 of 2")
    seeker, hider = (ada, zoe) if ada.shows("You seek") else (zoe, ada)

    seeker.wait_for_text("a real wall locks your gun")
    hider.wait_for_text("You can be seen")
    seeker.wait_for_text("shoot a wall that is not on your map")
    hider.wait_for_text("You were never found")
    hider.wait_for_text("a real wall locks your gun")
    seeker.wait_for_text("Round 2 of 2")


def test_a_servers_results_and_replay_tell_of_the_time_hidden(stage, tmp_path):
    results, replays = tmp_path / "results.jsonl", tmp_path / "replays"
    server = stage.serve("--mode", "hunt", "--rounds", 1, "--hide-seconds", 5, "--seek-seconds", 10,
                         "--start", "--bots", 4, "--matches", 1, "--results", results,
                         "--record", replays)
    assert server.wait_for_exit() == 0
    result = json.loads(results.read_text())
    assert (result["mode"], result["ended_by"]) == ("hunt", "goal")
    assert max(player["seconds_hidden"] for player in result["players"]) > 0
    assert all(player["survived"] + player["times_hit"] <= 1 for player in result["players"])
    [file] = replays.iterdir()
    assert json.loads(stage.run("replay", file, "--json").stdout) == result
