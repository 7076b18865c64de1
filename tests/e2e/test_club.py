"""A club's evening on one server, and what must not be lost on the way."""

import json
import re
import resource
import subprocess

from harness import command_line, wait_until


def say(window, line):
    window.fill("Chat", line)
    window.press("Return")


def test_an_evening_with_an_idler_a_troll_a_vote_and_a_cup(stage, tmp_path):
    config, results, office = tmp_path / "server.toml", tmp_path / "results", tmp_path / "office"
    casual = ('results = "results"\nrecord = "replays"\nmaps = ["carousel"]\nlobby_wait = 1\n'
              'allow_spectators = true\nmotd = "Welcome to the club"\n')
    config.write_text(casual.replace("\n", "\r"))
    server = stage.serve("--config", config)

    def admin(*words):
        done = stage.run("admin", server.address, *words, data=office)
        assert done.returncode == 0, done.stderr
        return done.stdout

    refused = stage.run("admin", f"\u00a0{server.address}\u00a0", "status", data=office)
    assert refused.returncode == 1
    key = re.search(r"The key (\S+) is not among", refused.stderr)[1]
    casual += f'admins = ["{key}"]\n'
    config.write_text(casual)
    print("reload", file=server.process.stdin, flush=True)
    wait_until(lambda: any("Reloaded" in line for line in server.output), "the reload")

    ada, bo, troll, idler = (stage.window("join", server.address, "--name", name, size=(640, 400))
                             for name in ("Ada", "Bo", "Troll", "Idler"))
    for window in ada, bo, troll, idler:
        window.wait_for_text("Welcome to the club")
    say(troll, "/kick Ada")
    troll.wait_for_text("There is no command /kick")

    # A casual match begins although three are not ready.
    ada.click("Ready")
    server.wait_for_log("A match begins on Carousel with 4 players")
    admin("set", "idle_limit", "4")
    for window in ada, bo, troll:
        window.wait_for_screen("match")
        window.xdotool("keydown", "q")
    server.wait_for_log("Idler is watching")
    admin("set", "idle_limit", "0")
    for window in ada, bo, troll:
        window.xdotool("keyup", "q")
    admin("end")
    for window in ada, bo:
        window.click("Back to lobby")

    def vote_is_open():
        say(ada, "/vote kick Troll")
        return bo.comes_about(lambda: bo.shows("wants to kick Troll"), 2)
    wait_until(vote_is_open, "Ada to have been here long enough to call a vote")
    say(bo, "/yes")
    troll.wait_for_text("The players voted to kick you")
    assert "Banned Troll" in admin("ban", "Troll", "for", "2h", "because", "trolling")
    assert "trolling" in admin("bans")

    config.write_text(casual + "teams = 9\n")
    assert "Nothing was changed" in stage.run("admin", server.address, "reload", data=office).stderr
    config.write_text(casual.replace('["carousel"]', '[{map = "standoff", mode = "flag"}]'))
    admin("reload")
    assert "> Standoff (flag)" in admin("maps")
    for words in "move Ada orange", "move Bo blue", "lock", "set time_limit 0.03", "start":
        admin(*words.split())
    wait_until(lambda: len(results.read_text().splitlines()) == 2, "the cup's result")
    status = admin("status")
    admin("quit")
    assert server.wait_for_exit() == 0
    server.wait_for_log(rf"Admin \({key}\): move Ada orange")

    first, cup = (json.loads(line) for line in results.read_text().splitlines())
    assert (first["mode"], first["ended_by"], cup["mode"]) == ("deathmatch", "admin", "flag")
    assert first["started_at"] < cup["started_at"]
    assert {player["name"]: player["left"] for player in first["players"]} == {
        "Ada": False, "Bo": False, "Troll": False, "Idler": True}
    assert {player["name"]: player["team"] for player in cup["players"]} == {
        "Ada": "Orange", "Bo": "Blue"}
    assert all(f"{player['name']}  [{player['fingerprint']}]" in status
               for player in cup["players"])
    for result in first, cup:
        replayed = json.loads(stage.run("replay", result["replay"], "--json").stdout)
        assert replayed["players"] == result["players"]


def test_a_result_follows_a_stump_on_its_own_line_and_old_replays_make_room(stage, tmp_path):
    results, old = tmp_path / "results", tmp_path / "replays/old.replay"
    results.write_text('{"format":1,"role":"s')
    old.parent.mkdir()
    old.write_bytes(bytes(1_000_000))
    server = stage.serve("--start", "--bots", 2, "--time-limit", 0.01, "--matches", 1,
                         "--results", results, "--record", old.parent, "--record-limit", 1)
    assert server.wait_for_exit() == 0
    result = json.loads(results.read_text().splitlines()[1])
    assert [str(file) for file in old.parent.iterdir()] == [result["replay"]]


def test_too_little_memory_for_a_replay_ends_with_a_message(tmp_path):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (250_000_000, 250_000_000))

    huge = tmp_path / "huge.replay"
    with huge.open("wb") as file:
        file.write(b"mazewars-replay\n")
        file.truncate(240_000_000)
    for file, words in ("/dev/zero", "not a Maze Wars replay"), (huge, "not enough memory"):
        done = subprocess.run(command_line(["replay", file, "--json"], tmp_path), encoding="utf-8",
                              capture_output=True, preexec_fn=limit_memory)
        assert (done.returncode, words in done.stderr) == (1, True), done.stderr
