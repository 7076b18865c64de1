"""What desktops do to a window: stall it, lack fonts, and send Alt+Enter."""

import shutil
import signal

import harness
from harness import wait_until


def test_a_host_whose_window_is_stalled_stays_in_their_own_match(stage):
    port = harness.free_port()
    game = stage.window("host", "--bind", "127.0.0.1", "--port", port, "--name", "Ada", "--start",
                        "--bots", 1, "--win-score", 100000)
    game.wait_for_screen("match")
    # With its display stopped, the main thread blocks as it shows the next frame.
    game.desktop.signal(signal.SIGSTOP)
    try:
        # The witness joins later than the stall began, and is timed out for a silence as long.
        witness = stage.start("swarm", f"127.0.0.1:{port}", "--clients", 1, "--seconds", 60)

        def people():
            return [player["name"] for player in stage.query(f"127.0.0.1:{port}")["players"]
                    if not player["bot"]]
        wait_until(lambda: len(people()) == 2, "the witness to join")
        witness.stop(signal.SIGKILL)
        wait_until(lambda: len(people()) < 2, "the witness to time out")
        assert people() == ["Ada"]
    finally:
        game.desktop.signal(signal.SIGCONT)
    game.press("Escape")
    game.place_of("Resume")


def test_alt_enter_toggles_full_screen_and_starts_nothing(stage):
    game = stage.window()
    game.wait_for_screen("main menu")
    game.xdotool("key", "alt+Return")
    settings = game.data / "settings.toml"
    wait_until(lambda: settings.exists() and "full_screen = true" in settings.read_text(),
               "full screen to be stored")
    assert game.state["screen"] == "main menu"


def test_the_game_runs_without_its_own_fonts(stage, tmp_path, monkeypatch):
    built = harness.PROGRAM.parent
    shutil.copytree(built / "share", tmp_path / "share", ignore=shutil.ignore_patterns("fonts"))
    monkeypatch.setattr(harness, "PROGRAM", shutil.copy(harness.PROGRAM, tmp_path))
    game = stage.window()
    game.wait_for_log("Jura-Medium.otf cannot be read; using /")
    game.click("Settings")
    game.wait_for_screen("settings")


def test_the_program_alone_says_what_is_missing(stage, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    monkeypatch.setattr(harness, "PROGRAM", shutil.copy(harness.PROGRAM, tmp_path / "bin"))
    done = stage.run()
    assert done.returncode == 1 and "unpack all of it" in done.stderr
