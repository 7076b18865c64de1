"""What a Windows user meets: a click on the program, a terminal, and their own language."""

import json
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import termios
from pathlib import Path

import pytest

from harness import PATIENCE, environment, wait_until

WINDOWED, CONSOLE = 2, 3


def subsystem_of(program):
    image = program.read_bytes()
    [header] = struct.unpack_from("<I", image, 0x3c)
    return struct.unpack_from("<H", image, header + 92)[0]


def click(program, desktop):
    """Starts it with no console and no standard streams, and gives its window."""
    subprocess.run(["wine", "start", "/unix", program], env=environment(DISPLAY=desktop.name),
                   stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                   timeout=PATIENCE, check=True)
    return desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Maze Wars$")


class Terminal:
    """`mazewars` typed in Wine's console."""

    def __init__(self, folder, words):
        self.shown = b""
        self.child, self.keyboard = pty.fork()
        if self.child == 0:
            termios.tcsetwinsize(0, (40, 120))
            os.chdir(folder)
            os.execvpe("wine", ["wine", "mazewars.com", *map(str, words)], environment())

    def expect(self, words):
        def seen():
            if select.select([self.keyboard], [], [], 0)[0]:
                self.shown += os.read(self.keyboard, 65536)
            # The console draws a space by moving the cursor.
            text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\s", "", self.shown.decode(errors="replace"))
            return words.replace(" ", "") in text
        wait_until(seen, f"the terminal to show {words!r}")

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def status(self):
        return os.waitstatus_to_exitcode(os.waitpid(self.child, 0)[1])


def test_only_the_terminals_program_has_a_console(unzipped):
    assert subsystem_of(unzipped / "mazewars.exe") == WINDOWED
    assert subsystem_of(unzipped / "mazewars.com") == CONSOLE


def test_a_click_opens_the_menu_and_its_data_goes_to_appdata(unzipped, desktop, pictures):
    def keys():
        return list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/*/*.key"))
    for folder in {key.parent for key in keys()}:
        shutil.rmtree(folder)
    click(unzipped / "mazewars.exe", desktop)

    def drawn():
        desktop.run("import", "-window", "root", pictures / "windows-click.png")
        return int(desktop.run("identify", "-format", "%k", pictures / "windows-click.png")) > 1000
    wait_until(drawn, "the menu")

    def playing():
        # Enter takes the first choice of each menu, which leads to a match against bots.
        desktop.run("xdotool", "mousemove", 640, 700, "key", "Return")
        return keys()
    assert wait_until(playing, "a key in AppData")[0].parent.name == "mazewars"


def test_a_click_on_the_program_alone_says_what_is_missing(unzipped, desktop, tmp_path, pictures):
    """As when it is run from inside the zip."""
    click(shutil.copy(unzipped / "mazewars.exe", tmp_path), desktop)

    def box_is_up():
        sizes = subprocess.run(["xdotool", "search", "--onlyvisible", "--name", "^Maze Wars$",
                                "getwindowgeometry", "--shell"], capture_output=True, text=True,
                               env=environment(DISPLAY=desktop.name)).stdout
        return any(int(height) < 300 for height in re.findall(r"HEIGHT=(\d+)", sizes))
    wait_until(box_is_up, "a message box")
    desktop.run("import", "-window", "root", pictures / "windows-error.png")


def test_a_server_in_a_terminal_reads_and_writes_any_letter_and_stops_at_ctrl_c(unzipped, tmp_path):
    terminal = Terminal(unzipped, ["serve", "--port", 0, "--no-discovery", "--data-dir", tmp_path])
    terminal.expect("Listening on UDP port")
    terminal.type("kick Żółw\r")
    terminal.expect('"Żółw"')
    terminal.type("\x03")
    terminal.expect("Stopped")
    assert terminal.status() == 0


def test_paths_may_have_any_letter(on, tmp_path):
    file = tmp_path / "Ünï 迷路" / "лабиринт.maze"
    on("windows").run("maze", "generate", "--difficulty", "easy", "--players", 4, "-o", file)
    assert file.exists()
    assert json.loads(on("windows").run("maze", "info", file, "--json").stdout)["playable"]


@pytest.mark.parametrize("words, status, cause", [(["maze", "info", "нет.maze"], 1, "нет.maze"),
                                                  (["--größe"], 2, "--größe")])
def test_a_failure_has_its_status_and_its_words(on, words, status, cause):
    done = on("windows").run(*words)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr
