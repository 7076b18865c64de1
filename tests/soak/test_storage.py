"""What is stored survives a crash in mid-save, a bad disk and a second copy of the game."""

import contextlib
import json
import signal
import subprocess
import tomllib

import pytest

from harness import PATIENCE, wait_until


class Maze:
    """Each of these has `prepare`, which stores something, and `change`, which stores more.
    `stored` reads the file as the next run would, and gives 1 before the change and 2 after."""

    def prepare(self, stage, data):
        self.stage, self.file = stage, data / "mazes/mine.maze"
        self.file.parent.mkdir()
        self.file.write_text("mazewars-maze 1\nname: Mine\n\n" + "#########\n" +
                             "#.......#\n" * 7 + "#########\n")
        self.game = stage.window("edit", self.file, data=data)
        x, y, width, height = self.game.place_of("Grid")
        self.game.click_at(x + width / 2, y + height / 2)
        self.game.wait_for_text("Floor cells 48 ")

    def change(self):
        self.game.xdotool("key", "ctrl+s")

    def stored(self):
        info = json.loads(self.stage.run("maze", "info", self.file, "--json").stdout)
        return {49: 1, 48: 2}[info["floor_cells"]]


class Settings:
    def prepare(self, stage, data):
        self.file = data / "settings.toml"
        self.file.write_text('[player]\nname = "Ada"\n[video]\ntheme = "alto"\n')
        self.game = stage.window(data=data)
        self.game.click("Settings")
        self.game.place_of("Theme")

    def change(self):
        self.game.click("Theme")

    def stored(self):
        settings = tomllib.loads(self.file.read_text())
        assert settings["player"]["name"] == "Ada"
        return {"alto": 1, "stone": 2}[settings["video"]["theme"]]


class History:
    def prepare(self, stage, data):
        self.file = data / "servers.toml"
        self.old, self.new = stage.serve(), stage.serve()
        first = stage.window("join", self.old.address, data=data)
        first.wait_for_screen("lobby")
        assert first.stop() == 0
        self.game = stage.window(data=data)
        self.game.click("Join Game")
        self.game.fill("Address", self.new.address)

    def change(self):
        self.game.xdotool("key", "Return")

    def stored(self):
        text = self.file.read_text()
        assert tomllib.loads(text) and self.old.address in text
        return 1 + (self.new.address in text)


FILES = [Maze, Settings, History]


@contextlib.contextmanager
def doomed(program, call, nth=1, only=()):
    """The program gets SIGKILL as one of its threads enters that system call for the nth time."""
    words = ["strace", "-f", "-o", "/dev/null", "-p", program.process.pid, *only,
             "-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={nth}"]
    with subprocess.Popen(list(map(str, words)), stderr=subprocess.PIPE, text=True) as tracer:
        try:
            assert "attached" in tracer.stderr.readline()
            yield
            assert program.process.wait(PATIENCE) == -signal.SIGKILL
        finally:
            tracer.kill()


@pytest.fixture
def data(tmp_path):
    """A data folder on a disk of its own, of 2 MB."""
    folder = tmp_path / "disk"
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "disk", folder], check=True)
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def full(disk):
    with pytest.raises(OSError, match="No space"):
        (disk / "ballast").write_bytes(bytes(3 << 20))
    yield "No space left on device"
    (disk / "ballast").unlink()


@contextlib.contextmanager
def read_only(disk):
    # A mount over the folder, since a disk with a file open for writing cannot be remounted.
    subprocess.run(["mount", "--bind", "-o", "ro", disk, disk], check=True)
    yield "Read-only file system"
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("call, nth, left", [("fsync", 1, 1), ("rename", 1, 1), ("fsync", 2, 2)])
@pytest.mark.parametrize("kind", FILES)
def test_a_kill_in_mid_save_leaves_the_old_file_or_the_new(stage, data, kind, call, nth, left):
    file = kind()
    file.prepare(stage, data)
    with doomed(file.game, call, nth):
        file.change()
    assert file.stored() == left
    again = stage.window(data=data)
    again.click("Join Game")
    again.wait_for_screen("join game")
    assert not [line for line in again.log if "cannot" in line]


@pytest.mark.parametrize("fault", [full, read_only])
@pytest.mark.parametrize("kind", FILES)
def test_a_failed_save_is_shown_and_keeps_the_old_file(stage, data, kind, fault):
    file = kind()
    file.prepare(stage, data)
    with fault(data) as cause:
        file.change()
        file.game.wait_for_text(cause)
        assert file.stored() == 1


@pytest.mark.parametrize("fault", [full, read_only])
def test_a_first_run_on_a_bad_disk_says_so_and_still_plays(stage, data, fault):
    server = stage.serve("--start")
    with fault(data) as cause:
        game = stage.window("join", server.address, data=data)
        game.wait_for_screen("match")
        game.wait_for_log(cause)


def recording(stage, folder):
    """A server, its replay, and how many seconds of it are on the disk."""
    server = stage.serve("--start", "--bots", 30, "--win-score", 100000, "--record", folder)
    [file] = wait_until(lambda: list(folder.glob("*.replay")), "a replay")
    return server, file, wait_until(lambda: seconds_in(stage, file), "some play")


def seconds_in(stage, file):
    done = stage.run("replay", file, "--json")
    return done.returncode == 0 and json.loads(done.stdout)["seconds"]


@pytest.mark.parametrize("call", ["write", "close"])
def test_a_kill_in_mid_recording_keeps_what_was_played(stage, data, call):
    server, file, seconds = recording(stage, data)
    with doomed(server, call, only=("-P", file)):
        pass
    assert seconds_in(stage, file) >= seconds


@pytest.mark.parametrize("fault", [full, read_only])
def test_a_bad_disk_ends_the_recording_and_not_the_match(stage, data, fault):
    server, file, seconds = recording(stage, data)
    with fault(data) as cause:
        server.wait_for_log(f"the recording has stopped.*{cause}")
    assert stage.query(server.address)["state"] == "playing"
    assert seconds_in(stage, file) >= seconds


def test_two_copies_keep_each_others_settings_servers_and_replays(stage, data):
    games = [stage.window("join", stage.serve().address, "--name", "Ada", data=data)
             for _ in range(2)]
    for game in games:
        game.wait_for_screen("lobby")
        game.press("Escape")
        game.click("Leave the game")
        game.click("Settings")
    games[0].click("Theme")
    games[1].click("Vsync")
    assert [game.stop() for game in games] == [0, 0]
    video = tomllib.loads((data / "settings.toml").read_text())["video"]
    assert (video["theme"], video["vsync"]) == ("alto", False)
    assert len(tomllib.loads((data / "servers.toml").read_text())["server_keys"]) == 2

    match = ("--start", "--bots", 8, "--map", "standoff", "--win-score", 10, "--matches", 1)
    servers = [stage.serve(*match, "--record", data / "replays", data=data) for _ in range(2)]
    assert [server.wait_for_exit() for server in servers] == [0, 0]
    assert [seconds_in(stage, file) > 0 for file in (data / "replays").iterdir()] == [True] * 2
