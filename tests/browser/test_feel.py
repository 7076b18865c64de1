"""What a page must do for itself, and a desktop window gets from its system."""

from browser import Setup, serve, visit
from harness import Process, wait_until


def test_the_mouse_is_let_go_for_chat_and_when_escape_opens_the_menu(stage, kind, photograph):
    server = serve(stage, "--bots", 1, "--start")
    zoe = visit(stage, kind, server.port, name="Zoe", trace=1)
    zoe.wait_for_screen("match")
    zoe.lock_pointer()
    zoe.press("t")
    zoe.wait_until_pointer_is(held=False)
    zoe.type("wasd")
    zoe.press("Return")
    server.wait_for_log("wasd$")
    zoe.wait_until_pointer_is(held=True)
    zoe.open_menu()
    photograph(zoe, "match-menu")
    zoe.click("Leave")
    zoe.wait_for_screen("guest menu")
    zoe.reload()
    zoe.wait_for_screen("guest menu")


def test_chat_takes_a_paste_and_an_input_method_and_the_address_is_copied(stage, kind, photograph):
    server = serve(stage)
    zoe = visit(stage, kind, server.port, name="Zoe", trace=1)
    zoe.wait_for_screen("lobby")
    zoe.desktop.run("setxkbmap", "us", "intl")
    zoe.type("a ")
    zoe.paste("迷路 שלום 🙂")
    zoe.wait_for_text("a 迷路 שלום 🙂")
    # GTK's own input method, which composes a character from its number.
    zoe.xdotool("key", "ctrl+shift+u", "2", "6", "6")
    zoe.wait_for_text("u266")
    zoe.xdotool("key", "a", "space", "dead_acute", "e")
    zoe.wait_for_text("🙂♪é")
    zoe.press("Return")
    server.wait_for_log("a 迷路 שלום 🙂♪é$")
    zoe.click("Copy")
    wait_until(lambda: server.address in zoe.desktop.run("xclip", "-o", "-selection", "clipboard"),
               "the address on the clipboard")
    photograph(zoe, "scripts")


def test_the_picture_follows_the_window_the_density_and_full_screen(stage, kind, photograph):
    server = serve(stage)
    zoe = visit(stage, kind, server.port, Setup(kiosk=False, scale=2), (2000, 1400), trace=1)

    def is_width(pixels):
        x, _, width, _ = zoe.place_of("Join")
        return abs(2 * x + width - pixels) < 40

    zoe.wait_for_screen("guest menu")
    window = zoe.xdotool("getactivewindow").strip()
    zoe.xdotool("windowsize", window, 1300, 1000)
    zoe.wait(lambda: is_width(1300), "a narrower picture")
    photograph(zoe, "window")
    for leave in "F11", "Escape":
        zoe.xdotool("key", "F11")
        zoe.wait(lambda: is_width(2000), "full screen")
        zoe.xdotool("key", leave)
        zoe.wait(lambda: is_width(1300), f"{leave} to end full screen")


def test_a_hidden_tab_keeps_its_place(stage, kind):
    server = serve(stage, "--bots", 1, "--start", "--win-score", 100000)
    zoe = visit(stage, kind, server.port, Setup(kiosk=False), name="Zoe", trace=1)
    zoe.wait_for_screen("match")
    zoe.xdotool("key", "ctrl+t")
    wait_until(lambda: "Maze Wars" not in zoe.xdotool("getactivewindow", "getwindowname"),
               "another tab")
    # Another player comes, and stays for twice as long as the server waits for a silent one.
    assert stage.run("swarm", server.address, "--clients", 1, "--seconds", 24).returncode == 0
    assert "Zoe" in [player["name"] for player in stage.query(server.address)["players"]]
    assert sum("Zoe joined" in line for line in server.log) == 1
    assert not any("lost the connection" in line for line in server.log)


def test_name_and_settings_outlast_the_tab_and_a_restart_of_the_server(stage, kind):
    server = serve(stage, "--bots", 1, "--start")
    zoe = visit(stage, kind, server.port, trace=1)
    zoe.type("Zoe")
    zoe.press("Return")
    zoe.wait_for_screen("match")
    zoe.open_menu()
    zoe.click("Theme")
    zoe.wait_for_text("Alto")

    server.stop()
    zoe.wait_for_screen("reconnecting")
    again = serve(stage, "--bots", 1, "--start", port=server.port, data=server.data)
    again.wait_for_log("Zoe joined")
    zoe.wait_for_screen("match")
    zoe.open_menu()
    zoe.click("Leave")
    zoe.wait_for_screen("guest menu")
    zoe.reload()
    zoe.wait_for_text("Zoe")
    zoe.click("Settings")
    zoe.wait_for_text("Alto")


def test_a_replay_is_saved_and_watched_and_a_screenshot_is_downloaded(stage, kind):
    server = serve(stage, "--bots", 7, "--start", "--win-score", 20)
    zoe = visit(stage, kind, server.port, name="Zoe", trace=1)
    zoe.click("Save replay")
    zoe.wait_for_text("It is under Replays")
    zoe.press("F12")
    wait_until(lambda: list(zoe.data.rglob("20*-*.png")), "the screenshot")
    server.stop()
    zoe.click("Cancel")
    zoe.click("Replays")
    zoe.click("Watch")
    zoe.wait_for_screen("playback")


def test_sound_begins_at_the_first_click(stage, kind):
    socket, recording = stage.folder / "pulse", stage.folder / "sound.raw"
    stage.keep(Process((), stage.folder, lambda *_: [
        "pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "-L", "module-null-sink",
        "-L", f"module-native-protocol-unix socket={socket} auth-anonymous=1"],
        HOME=str(stage.folder)))
    wait_until(socket.exists, "the sound server")
    stage.keep(Process((), stage.folder, lambda *_: [
        "parec", "--raw", "--latency-msec=50", "-s", f"unix:{socket}", "-d", "null.monitor",
        recording], HOME=str(stage.folder)))
    zoe = visit(stage, kind, serve(stage).port, Setup(sound_server=f"unix:{socket}"), trace=1)
    zoe.wait_for_screen("guest menu")
    assert not any(recording.read_bytes())
    zoe.click_at(100, 100)
    wait_until(lambda: any(recording.read_bytes()[-100000:]), "the menu's music")


def test_a_browser_that_cannot_run_the_game_is_told_why(stage, kind, photograph):
    zoe = visit(stage, kind, serve(stage).port, Setup(webassembly=False))
    zoe.wait_for_log("has no WebAssembly.* Use Chrome")
    photograph(zoe, "refused")
