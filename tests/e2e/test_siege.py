"""Siege, in real windows and by mouse."""

from harness import free_port, wait_until

HALL = """mazewars-maze 2
name: Hall

#################
#...............#
#B......#......B#
#...............#
#################
"""
WIDTH, HEIGHT = 17, 5
BASES = (1, 2), (15, 2)


def pixel_of(window, x, y):
    """The middle of a cell, in a 960×600 window that shows the whole maze."""
    left, top, width, height = window.place_of("Maze")
    cell = (width - 28) // WIDTH
    return (int(left + width / 2 + (x + 0.5 - WIDTH / 2) * cell),
            int(top + height / 2 + (y + 0.5 - HEIGHT / 2) * cell))


def click_cell(window, x, y, button=1):
    window.click_at(*pixel_of(window, x, y), button)


def box_columns(window, first, last):
    """Drags a box over those columns of the maze."""
    window.drag(pixel_of(window, first, 0), pixel_of(window, last, HEIGHT - 1))


def selects(window, words, first, last):
    """Boxes those columns until the tanks have got there."""
    def boxed():
        box_columns(window, first, last)
        return window.shows(words)
    wait_until(boxed, f"a box to give {words!r}")


def test_two_windows_build_select_move_and_attack_until_one_has_won(stage, tmp_path):
    (tmp_path / "hall.maze").write_text(HALL)
    port = free_port()
    ada = stage.window("host", "--bind", "127.0.0.1", "--port", port, "--name", "Ada",
                       "--mode", "siege", "--build-seconds", 1, "--factory-health", 20,
                       "--map", tmp_path / "hall.maze", size=(960, 600))
    ada.wait_for_screen("lobby")
    zoe = stage.window("join", f"127.0.0.1:{port}", "--name", "Zoe", size=(960, 600))
    zoe.wait_for_text("Factory health")
    ada.click("Start match")

    for _ in range(6):
        ada.click("Spawn Tank")
    zoe.click("Spawn Tank")
    zoe.wait_for_text("Tanks 1/16")
    ada.wait_for_text("Tanks 6/16")
    players = stage.query(f"127.0.0.1:{port}")["players"]
    assert {player["name"]: player["tanks"] for player in players} == {"Ada": 6, "Zoe": 1}

    # Whichever end is Ada's, her tanks gather short of the middle.
    box_columns(ada, 0, 8)
    west = ada.shows("6 selected")
    target, gathering = (BASES[1], 5) if west else (BASES[0], 11)
    click_cell(ada, 8, 1, button=3)
    assert not ada.shows(" selected")
    selects(ada, "6 selected", 0, WIDTH - 1)
    click_cell(ada, 8, 2)
    assert any("That is a wall" in frame for frame in ada.output)
    click_cell(ada, gathering, 2)
    selects(ada, "6 selected", gathering - 2, gathering + 2)

    click_cell(ada, *target)
    zoe.wait(lambda: any("under attack" in frame for frame in zoe.output), "the alert")
    for window in ada, zoe:
        window.wait_for_screen("final leaderboard")
        window.wait_for_text("The last side standing")
    assert ada.shows("Victory") and zoe.shows("Ada wins")


def test_one_click_starts_a_siege_against_bots_and_hints_teach_it(stage):
    window = stage.window()
    window.click("Siege vs Bots")
    window.wait_for_text("4 players left")
    window.wait_for_text("queue a few")
    window.press("b")
    window.wait_for_text("drag a box")
    window.press("c")
    window.wait_for_text("Send to crosshair")
    window.press("b")
    window.wait_for_text("Tanks 2/16")
