"""Real windows, real clicks and keys, real UDP on loopback."""

import itertools
import json
import signal
import socket
import struct

from harness import PATIENCE, free_port, wait_until

# From either spawn the other is out of sight, so a hit shows that someone walked to the corner.
ELBOW = "mazewars-maze 1\nname: Elbow\n\n######\n#S...#\n####.#\n####.#\n####S#\n######\n"


def host_from_menu(window, port):
    window.click("Host Game")
    window.fill("Port", port)
    window.click("Open lobby")
    window.wait_for_screen("lobby")


def sweep_with_fire(shooter):
    """Fires from one side of the corridor and then the other, until the match is over."""
    shooter.xdotool("keydown", "space")
    for key in itertools.islice(itertools.cycle("ad"), PATIENCE):
        shooter.xdotool("keydown", key)
        over = shooter.comes_about(lambda: shooter.state["screen"] == "final leaderboard", 1.2)
        shooter.xdotool("keyup", key)
        if over:
            break
    shooter.xdotool("keyup", "space")


def test_two_windows_play_a_match_from_the_menu(stage, tmp_path):
    port = free_port()
    (tmp_path / "ada/mazes").mkdir(parents=True)
    (tmp_path / "ada/mazes/elbow.maze").write_text(ELBOW)
    ada = stage.window(data=tmp_path / "ada", size=(1280, 720))
    zoe = stage.window()

    ada.click("Host Game")
    assert any("on x11" in line for line in ada.log)
    ada.fill("Your name", "Ada")
    ada.fill("Port", port)
    ada.click("Winning score")
    ada.press("1", "0")
    ada.click("Levels…")
    ada.click("Elbow/elbow.maze")
    ada.click("Open lobby")
    ada.wait_for_screen("lobby")
    ada.wait_for_text(f":{port}")

    zoe.click("Join Game")
    zoe.fill("Your name", "Zoe")
    zoe.fill("Address", f" 127.0.0.1:{port} ")
    zoe.press("Return")
    zoe.wait_for_screen("lobby")
    zoe.wait_for_text("Elbow")
    assert "Start match" not in zoe.state["controls"]
    zoe.click("Cube")
    zoe.fill("Chat", "good luck")
    zoe.press("Return")
    zoe.click("Ready")
    ada.wait_for_text("good luck")
    ada.wait_for_text("1 of 1 ready")

    ada.click("Start match")
    ada.wait_for_screen("match")
    zoe.wait_for_screen("match")
    status = stage.query(f"127.0.0.1:{port}")
    assert {p["name"]: p["role"] for p in status["players"]} == {"Ada": "sphere", "Zoe": "cube"}
    zoe.xdotool("keydown", "w")
    sweep_with_fire(ada)
    zoe.xdotool("keyup", "w")
    ada.wait_for_log("The match is over: Ada wins")
    zoe.wait_for_screen("final leaderboard")
    zoe.wait_for_text("Ada wins")

    zoe.click("Save replay")
    zoe.wait_for_log("Saved. It is under Replays")
    zoe.press("r")
    ada.wait_for_text("1 of 1 ready for another")
    zoe.click("Back to lobby")
    zoe.wait_for_screen("lobby")
    zoe.click("Watch replay")
    zoe.wait_for_screen("playback")
    zoe.press("Escape")
    zoe.wait_for_screen("lobby")
    ada.click("Main menu")
    ada.click("Close the game")
    ada.wait_for_screen("main menu")
    zoe.wait_for_screen("disconnected")
    zoe.click("OK")
    zoe.wait_for_screen("join game")
    assert zoe.shows("Zoe") and zoe.shows(str(port))
    assert f"Saved/127.0.0.1:{port}" in zoe.state["controls"]


def test_a_port_in_use_is_explained_and_hosting_works_again_and_again(stage):
    window = stage.window()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", 0))
        port = squatter.getsockname()[1]
        window.click("Host Game")
        window.fill("Port", port)
        window.press("Return")
        window.wait_for_text(f"UDP port {port} is in use")
        window.press("Return")
        window.wait_for_screen("host game")

        refused = stage.run("host", "--port", port)
        assert refused.returncode == 1 and "is in use" in refused.stderr

    for _ in range(3):
        assert window.shows(str(port))
        window.click("Open lobby")
        window.wait_for_screen("lobby")
        window.press("Escape")
        window.click("Host Game")
        window.wait_for_screen("host game")


def test_a_player_is_asked_for_the_password_and_another_name_then_banned_and_let_back(stage):
    port = free_port()
    host = stage.window("host", "--bind", "127.0.0.1", "--port", port, "--name", "Ada",
                        "--password", "open sesame")
    host.wait_for_screen("lobby")
    guest = stage.window("join", f"127.0.0.1:{port}", "--name", "ada")
    guest.wait_for_text("Password needed")
    guest.type("open sesame")
    guest.press("Return")
    guest.wait_for_text("is taken")
    guest.fill("Your name", "Grace")
    guest.press("Return")
    guest.wait_for_screen("lobby")

    host.click("Player/Grace")
    host.click("Ban")
    guest.wait_for_text("banned")
    assert list(guest.state["controls"]) == ["OK"]

    bans = host.data / "bans.txt"
    wait_until(lambda: bans.exists() and "Grace" in bans.read_text(), "the ban to be stored")
    host.click("Bans")
    host.click(host.wait(lambda: next((name for name in host.state["controls"]
                                       if name.startswith("Lift/")), None), "the ban's row"))
    host.wait_for_text("Lifted")
    wait_until(lambda: "Grace" not in bans.read_text(), "the ban to leave the file")
    guest.click("OK")
    guest.click("Join")
    guest.wait_for_text("Password needed")


def test_calling_a_silent_port_can_be_cancelled_and_otherwise_gives_up(stage):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        window = stage.window("join", "127.0.0.1:{}".format(silent.getsockname()[1]))
        window.click("Cancel")
        window.click("Join")
        window.wait_for_text("Could not join")
        window.click("Back")
        window.wait_for_screen("join game")
        assert window.shows("127.0.0.1")


def test_a_server_that_dies_and_returns_with_another_key_is_questioned(stage):
    server = stage.serve()
    window = stage.window("join", server.address)
    window.wait_for_screen("lobby")
    server.stop(signal.SIGKILL)
    window.wait_for_screen("reconnecting")

    stage.serve(port=server.port)
    window.wait_for_text("key has changed")
    assert stage.query(server.address)["players"] == []
    window.click("Trust the new key")
    window.wait_for_screen("lobby")


def test_the_name_and_an_alias_outlast_the_program(stage):
    server = stage.serve()
    first = stage.window()
    first.click("Join Game")
    first.fill("Your name", "Ada")
    first.fill("Address", server.address)
    first.click("Join")
    first.click("Copy")
    assert first.desktop.run("xclip", "-o", "-selection", "clipboard") == server.address
    first.click("Leave")
    first.click("Leave the game")
    first.click("Join Game")
    first.click(f"Set alias/{server.address}")
    first.type("attic ")
    first.press("ctrl+v", "Return")
    wait_until(lambda: "attic" in (first.data / "servers.toml").read_text("utf-8"),
               "the alias to be stored")
    assert first.stop() == 0

    second = stage.window("join", f"Attic {server.address}", data=first.data)
    second.wait_for_screen("lobby")
    assert [player["name"] for player in stage.query(server.address)["players"]] == ["Ada"]


def test_one_key_starts_a_match_against_bots_whose_frames_are_counted(stage, tmp_path):
    window = stage.window("--stats", tmp_path / "stats.json")
    window.wait_for_screen("main menu")
    window.press("Return")
    window.wait_for_screen("match")
    window.press("F12")
    shot = wait_until(lambda: list(window.data.glob("screenshots/*.png")), "a screenshot")[0]
    assert struct.unpack(">II", shot.read_bytes()[16:24]) == (800, 600)

    window.press("Escape")
    window.click("Settings")
    window.wait_for_screen("settings")
    window.press("Escape")
    window.wait_for_screen("match")
    assert window.stop(signal.SIGINT) == 0
    stats = json.loads((tmp_path / "stats.json").read_text())
    assert set(stats) == {"frames", "seconds", "fps_mean", "fps_lowest", "frame_ms_p99"}
    assert stats["frames"] > 0


def test_a_playtest_returns_to_the_editor_that_began_it(stage, tmp_path):
    (tmp_path / "elbow.maze").write_text(ELBOW)
    window = stage.window("edit", tmp_path / "elbow.maze")
    window.wait_for_screen("level editor")
    window.press("shift+F5")
    window.wait_for_screen("match")
    window.press("Escape")
    window.click("Leave")
    window.wait_for_screen("level editor")
    assert window.shows("Elbow")


def test_the_layout_follows_the_window_when_frames_go_through_a_texture(stage):
    window = stage.window(size=(1280, 720), MAZEWARS_PRESENT="texture")
    before = window.place_of("Quit")
    window.wait_for_log("through a texture")
    window.xdotool("search", "--name", "Maze Wars", "windowsize", 800, 500)
    window.wait(lambda: window.state["controls"]["Quit"] != before, "a new layout")
    x, y, _, height = window.place_of("Quit")
    window.xdotool("mousemove", x + 20, y + height // 2, "click", 1)
    assert window.wait_for_exit() == 0


def test_a_broken_settings_file_is_reported_and_left_alone(stage, tmp_path):
    broken = "format = 1\n[video\n"
    (tmp_path / "settings.toml").write_text(broken)
    window = stage.window(data=tmp_path)
    window.wait_for_text("line 2")
    window.press("Return")
    host_from_menu(window, free_port())
    assert window.stop() == 0
    assert (tmp_path / "settings.toml").read_text() == broken


def test_mistakes_on_the_command_line_name_their_cause(stage):
    for arguments, status, words in [
        ((), 1, "no display"),
        (("join", "300.1.1.1"), 1, "not an IP address"),
        (("host", "--window", "big"), 2, "1280x720"),
        (("host", "--name", " "), 2, "name is empty"),
        (("query", "127.0.0.1:1", "--fullscreen"), 2, "opens a window"),
    ]:
        done = stage.run(*arguments)
        assert (done.returncode, words in done.stderr) == (status, True), done.stderr
