"""Settings in a real window, and in the file that it keeps."""

import array
import tomllib

from harness import wait_until


def settings_file(folder, text):
    folder.mkdir()
    (folder / "settings.toml").write_text(text)
    return folder / "settings.toml"


def test_changes_are_stored_beside_what_was_written_by_hand(stage, tmp_path):
    file = settings_file(tmp_path / "data", '[video]\ntheme = "alto"  # mine\n')
    game = stage.window(data=file.parent)
    game.click("Settings")
    game.click("Theme")
    game.click("Controls")
    game.click("Walk forward/key 1")
    game.wait_for_text("Press a key")
    game.press("F11")
    game.click("Swap")
    assert game.stop() == 0
    assert 'theme = "stone"  # mine' in file.read_text()
    stored = tomllib.loads(file.read_text())
    assert stored["keys"] == {"forward": ["F11", "Up"], "full_screen": ["W"]}
    assert stored["video"] == {"theme": "stone"}


def test_a_syntax_error_is_shown_with_its_line_and_the_file_is_left_alone(stage, tmp_path):
    text = "[video]\n\ntheme = stone\n"
    file = settings_file(tmp_path / "data", text)
    game = stage.window(data=file.parent)
    game.wait_for_text("line 3")
    assert game.stop() == 0
    assert file.read_text() == text


def test_a_click_is_heard_and_the_game_runs_with_no_sound_device(stage, tmp_path):
    file = settings_file(tmp_path / "data", "[volume]\nmusic = 0\n")
    heard = tmp_path / "heard.raw"
    game = stage.window(data=file.parent, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard))
    game.click("Settings")

    def sounded():
        game.click("Vsync")
        raw = heard.read_bytes() if heard.exists() else b""
        return max(array.array("f", raw[:len(raw) // 4 * 4]), default=0) > 0.01
    wait_until(sounded, "a sound")

    silent = stage.window(SDL_AUDIODRIVER="none")
    silent.click("Settings")
    silent.wait_for_screen("settings")
    silent.wait_for_log("Playing without sound")


def test_keys_are_named_after_the_keyboard_layout_and_follow_a_change_of_it(stage):
    game = stage.window()
    game.click("Settings")
    game.click("Controls")
    game.wait_for_text("Walk forward W Up")
    game.desktop.run("setxkbmap", "fr")
    game.press("Tab")
    game.wait_for_text("Walk forward Z Up")
    game.wait_for_text("Step left Q")
