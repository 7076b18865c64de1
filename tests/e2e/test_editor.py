"""The level editor in a real window."""

import json
import signal

from harness import free_port, wait_until

SIDE = 21


def point_at(game, column, row):
    """At a cell of a new maze, counted from 1 as the status bar does."""
    x, y, width, height = game.place_of("Grid")
    pitch = min(width, height) // (SIDE + 1)
    middle = (SIDE + 1) // 2
    game.xdotool("mousemove", x + width // 2 + (column - middle) * pitch,
                 y + height // 2 + (row - middle) * pitch)
    game.wait_for_text(f"column {column}, row {row}")


def drag(game, start, end):
    point_at(game, *start)
    game.xdotool("mousedown", 1)
    point_at(game, *end)
    game.xdotool("mouseup", 1)
    game.place_of("Undo")


def wait_for_floor_cells(game, count):
    game.wait_for_text(f"Floor cells {count} ")


def shots_recorded(stage, data, name):
    """How many shots of that player the host's replay holds so far."""
    replays = (stage.run("replay", file, "--json") for file in data.glob("replays/*"))
    return sum(player["shots"] for done in replays if done.returncode == 0
               for player in json.loads(done.stdout)["players"] if player["name"] == name)


def test_bases_are_marked_counted_and_saved(stage):
    file = stage.folder / "forts.maze"
    maker = stage.window("edit", file)
    maker.wait_for_text("Bases automatic")
    maker.click("Base")
    maker.click("Mirror left and right")
    drag(maker, (7, 11), (7, 11))
    maker.wait_for_text("Bases 2, fair")
    maker.click("Save")
    maker.wait_for_log("Saved")
    assert file.read_text("utf-8").startswith("mazewars-maze 2\n")
    assert json.loads(stage.run("maze", "info", file, "--json").stdout)["bases"] == 2


def test_a_maze_is_drawn_saved_reopened_and_hosted_for_a_second_player(stage):
    data = stage.folder / "Zoë's data"
    maker = stage.window(data=data)
    maker.click("Level Editor")
    maker.click("Mirror left and right")
    maker.click("Colour 3")
    drag(maker, (7, 7), (7, 15))
    wait_for_floor_cells(maker, 19 * 19 - 18)
    maker.click("Save")
    maker.type("Two Walls")
    maker.press("Return")
    maker.wait_for_log("Saved")
    rows = (data / "mazes/Two Walls.maze").read_text("utf-8").split("\n\n")[1].split()
    assert rows[6:15] == ["#.....3.......3.....#"] * 9

    maker.click("New")
    maker.click("Create")
    wait_for_floor_cells(maker, 19 * 19)
    maker.click("Open")
    maker.click("Two Walls.maze/file")
    maker.click("Open")
    wait_for_floor_cells(maker, 19 * 19 - 18)

    port = free_port()
    maker.click("Back")
    maker.click("Host Game")
    maker.fill("Port", port)
    maker.click("Record matches")
    maker.click("Levels…")
    maker.press("Down", "Down")
    maker.click("Two Walls/Two Walls.maze")
    maker.click("Open lobby")
    maker.wait_for_screen("lobby")

    guest = stage.window("join", f"127.0.0.1:{port}", "--name", "Guest")
    guest.wait_for_screen("lobby")
    guest.wait_for_text("Two Walls")
    guest.wait_for_text("21×21")
    maker.click("Start match")
    guest.wait_for_screen("match")
    guest.xdotool("keydown", "space", "keydown", "w")
    wait_until(lambda: shots_recorded(stage, data, "Guest"), "the guest's shots to reach the host")
    assert stage.query(f"127.0.0.1:{port}")["map"] == "Two Walls"


def test_a_playtest_returns_to_the_editor_with_its_history(stage):
    game = stage.window("edit")
    drag(game, (7, 7), (15, 7))
    game.press("F5")
    game.click("Play")
    game.wait_for_screen("match")
    game.press("Escape")
    game.click("Leave")
    game.wait_for_screen("level editor")
    wait_for_floor_cells(game, 19 * 19 - 9)
    game.press("ctrl+z")
    wait_for_floor_cells(game, 19 * 19)


def test_work_is_recovered_after_the_editor_is_killed(stage):
    game = stage.window("edit")
    drag(game, (7, 7), (15, 7))
    wait_until(lambda: list(game.data.glob("drafts/*.maze")), "the autosave")
    game.stop(signal.SIGKILL)

    again = stage.window("edit", data=game.data)
    again.click("Recover")
    wait_for_floor_cells(again, 19 * 19 - 9)
