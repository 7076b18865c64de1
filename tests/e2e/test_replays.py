"""Matches recorded by a real server, read back by the real program."""

import json
import shutil
import signal

from harness import ROOT, wait_until

FIXTURE = ROOT / "tests/fixtures/match-1.replay"
BRAWL = ("--start", "--bots", 8, "--map", "standoff")
ENDLESS = (*BRAWL, "--win-score", 100000, "--time-limit", 0)


def result_of(stage, file):
    done = stage.run("replay", file, "--json")
    return json.loads(done.stdout) if done.returncode == 0 else None


def await_hits(stage, folder):
    """The folder's one replay, once it holds a hit."""
    def with_hits():
        for file in folder.glob("*.replay"):
            result = result_of(stage, file)
            if result and any(player["hits"] for player in result["players"]):
                return file
        return None
    return wait_until(with_hits, "a recorded hit")


def test_each_match_has_a_replay_with_its_result(stage, tmp_path):
    folder, results = tmp_path / "new földer", tmp_path / "results.jsonl"
    server = stage.serve(*BRAWL, "--win-score", 10, "--matches", 1, "--record", folder,
                         "--results", results)
    assert server.wait_for_exit() == 0
    [file] = folder.iterdir()
    assert result_of(stage, file) == json.loads(results.read_text())


def test_a_killed_server_leaves_a_replay_that_plays_up_to_the_cut(stage, tmp_path):
    server = stage.serve(*ENDLESS, "--record", tmp_path / "replays")
    file = await_hits(stage, tmp_path / "replays")
    server.stop(signal.SIGKILL)
    done = stage.run("replay", file, "--json")
    assert done.returncode == 0 and "cut short" in done.stderr
    players = json.loads(done.stdout)["players"]
    assert len(players) == 8
    assert all(p["score"] == 10 * p["hits"] - 5 * p["times_hit"] for p in players)
    assert all(p["shots"] >= p["hits"] for p in players)


def test_a_failed_write_ends_the_recording_and_not_the_match(stage, tmp_path):
    folder, link = tmp_path / "replays", tmp_path / "link"
    folder.mkdir()
    link.symlink_to(folder)
    server = stage.serve(*ENDLESS, "--record", link)
    file = await_hits(stage, folder)
    (tmp_path / "dead end").symlink_to(FIXTURE)
    (tmp_path / "dead end").replace(link)
    server.wait_for_log("the recording has stopped: cannot write")
    assert stage.query(server.address)["state"] == "playing"
    assert server.stop() == 0
    assert result_of(stage, file)["seconds"] > 0


def test_a_file_that_is_no_replay_is_refused_with_the_reason(stage):
    done = stage.run("replay", ROOT / "maps/standoff.maze", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "not a Maze Wars replay" in done.stderr


def test_a_listed_replay_can_be_watched(stage, tmp_path):
    (tmp_path / "data/replays").mkdir(parents=True)
    shutil.copy(FIXTURE, tmp_path / "data/replays")
    game = stage.window(data=tmp_path / "data")
    game.click("Replays")
    game.wait_for_text("Green team won")
    game.click("Watch")
    game.wait_for_screen("playback")
