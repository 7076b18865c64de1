"""Runs the real program, and works its window with real clicks and keys.

Nothing here sleeps for a fixed time: each step waits for what the program says or shows. With
MAZEWARS_TRACE set, the game reports its screen, its text and the places of its controls on stdout.
"""

import json
import os
import re
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("MAZEWARS", ROOT / "build/release/mazewars"))
PATIENCE = 60
MODES = ["deathmatch", "flag", "siege", "hunt"]


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, patience=PATIENCE):
    """Polls `condition`, and gives its first true value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def with_options(arguments, *options):
    """They go last, but before any "--"."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    return [*arguments[:end], *options, *arguments[end:]]


def command_line(arguments, data):
    return [str(word) for word in
            (PROGRAM, *with_options(arguments, "--data-dir", data, "--no-discovery"))]


def environment(**more):
    """This process's own, but with no way to the user's display or speakers."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XMODIFIERS", "SDL_VIDEODRIVER")
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    return {**kept, "SDL_AUDIODRIVER": "dummy", "LC_ALL": "C.UTF-8", **more}


class Process:
    """A running `mazewars`. `log` and `output` hold the lines of its stderr and stdout so far."""

    def __init__(self, arguments, data, command=command_line, **variables):
        self.data = Path(data)
        self.log = []
        self.output = []
        self._changed = threading.Condition()
        self.process = subprocess.Popen(
            command(arguments, data), env=environment(**variables), encoding="utf-8",
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self._open_streams = 2
        for stream, lines in (self.process.stdout, self.output), (self.process.stderr, self.log):
            threading.Thread(target=self._read, args=(stream, lines), daemon=True).start()

    def _read(self, stream, lines):
        with stream:
            for line in stream:
                with self._changed:
                    lines.append(line.rstrip("\n"))
                    self._changed.notify_all()
        with self._changed:
            self._open_streams -= 1
            self._changed.notify_all()

    def comes_about(self, condition, patience):
        """Tries `condition` whenever the program says something, and gives its last value."""
        with self._changed:
            self._changed.wait_for(lambda: condition() or not self._open_streams, patience)
            return condition()

    def wait(self, condition, what):
        value = self.comes_about(condition, PATIENCE)
        last_words = [*self.log[-20:], *self.output[-1:]]
        assert value, "\n".join([f"gave up waiting for {what}", *last_words])
        return value

    def wait_for_log(self, pattern):
        """Gives the match in the first line of the log that has one."""
        def first_match():
            return next(filter(None, (re.search(pattern, line) for line in self.log)), None)
        return self.wait(first_match, f"the log to say {pattern!r}")

    def wait_for_exit(self):
        self.wait(lambda: not self._open_streams, "the program to end")
        return self.process.wait(PATIENCE)

    def stop(self, how=signal.SIGTERM):
        """Gives the exit status."""
        self.process.send_signal(how)
        return self.wait_for_exit()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


class Desktop:
    """An X server of its own, so that no two windows compete for the keyboard."""

    def __init__(self, width, height):
        ready, tell = os.pipe()
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(tell), "-screen", "0", f"{width}x{height}x24", "-noreset",
             "-nolisten", "tcp"], pass_fds=[tell], stderr=subprocess.DEVNULL)
        os.close(tell)
        with os.fdopen(ready) as number:
            self.name = ":" + number.readline().strip()
        assert self.name != ":", "Xvfb did not start"

    def run(self, *command):
        return subprocess.run([str(word) for word in command], env=environment(DISPLAY=self.name),
                              check=True, timeout=PATIENCE, stdout=subprocess.PIPE,
                              encoding="utf-8").stdout

    def signal(self, number):
        self._server.send_signal(number)

    def close(self):
        self._server.terminate()
        self._server.wait()


class Game(Process):
    """A `mazewars` whose window fills `desktop`."""

    def __init__(self, arguments, data, desktop, **variables):
        self.desktop = desktop
        self.last_click = (0, 0, 0)
        super().__init__(arguments, data, DISPLAY=desktop.name, MAZEWARS_TRACE="1", **variables)

    @property
    def state(self):
        """The latest frame: `screen`, `focus`, `typing`, `text`, and `controls` as x, y, w, h."""
        if self.output:
            return json.loads(self.output[-1])
        return {"screen": "", "focus": "", "typing": False, "text": [], "controls": {}}

    def shows(self, words):
        return words in " ".join(self.state["text"])

    def wait_for_screen(self, name):
        self.wait(lambda: self.state["screen"] == name, f"the screen {name!r}")

    def wait_for_text(self, words):
        self.wait(lambda: self.shows(words), f"the text {words!r}")

    def place_of(self, name):
        """Waits until the control is in view and enabled."""
        return self.wait(lambda: self.state["controls"].get(name), f"the control {name!r}")

    def xdotool(self, *words):
        return self.desktop.run("xdotool", *words)

    def _press_and_release(self, releases, *words):
        """Returns once a frame has been drawn that follows the last release."""
        self.wait(lambda: self.output, "the first frame")
        goal = self.state["releases"] + releases
        self.xdotool(*words)
        self.wait(lambda: self.state["releases"] >= goal or not self._open_streams,
                  f"the game to take {words}")

    def click_at(self, x, y, button=1):
        """A single click: it waits until SDL would not count it with the one before."""
        last_x, last_y, last_time = self.last_click
        if abs(x - last_x) <= 33 and abs(y - last_y) <= 33:
            time.sleep(max(0, last_time + 0.55 - time.monotonic()))
        self._press_and_release(1, "mousemove", int(x), int(y), "click", "--delay", 0, button)
        self.last_click = (x, y, time.monotonic())

    def drag(self, start, end):
        self._press_and_release(1, "mousemove", *start, "mousedown", 1, "mousemove", *end,
                                "mouseup", 1)

    def click(self, name):
        """Near its right end, where a captioned control has its value or its "next" button."""
        x, y, width, height = self.place_of(name)
        self.click_at(x + width - min(width / 2, 8), y + height / 2)

    def press(self, *keys):
        """Each is named as xdotool names it: "Return", "ctrl+a"."""
        for key in keys:
            self._press_and_release(key.count("+") + 1, "key", key)

    def type(self, text):
        """Into the field that has the focus."""
        self.wait(lambda: self.state["typing"], "a text field to have the focus")
        self.xdotool("type", "--", text)
        self.press("End")

    def fill(self, name, text):
        self.click(name)
        self.press("ctrl+a", "BackSpace")
        self.type(str(text))

    def screenshot(self, file):
        self.desktop.run("import", "-window", "root", file)


class Stage:
    """Starts programs, each with a data folder of its own unless given one, and ends them all."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self._running = []

    def keep(self, thing):
        """Has `thing` closed with the stage."""
        self._running.append(thing)
        return thing

    def _data(self, given):
        return given or self.folder / f"data{len(self._running)}"

    def run(self, *arguments, data=None):
        """To its end, with no display."""
        return subprocess.run(command_line(arguments, self._data(data)), env=environment(),
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              timeout=PATIENCE)

    def start(self, *arguments, data=None):
        """With no display."""
        return self.keep(Process(arguments, self._data(data)))

    def serve(self, *arguments, port=None, data=None):
        """A dedicated server on loopback, once it listens. It has a `port` and an `address`."""
        port = port or free_port()
        server = self.start("serve", "--bind", "127.0.0.1", "--port", port, *arguments, data=data)
        server.wait_for_log("Listening on UDP port")
        server.port, server.address = port, f"127.0.0.1:{port}"
        return server

    def window(self, *arguments, size=(800, 600), data=None, on=None, **variables):
        """With no arguments, the main menu. `on` is a machine of `lan`'s to run it on."""
        if on:
            variables["command"] = lambda *given: [*on.enter, *command_line(*given)]
        desktop = self.keep(Desktop(*size))
        sized = with_options(arguments, "--window", "{}x{}".format(*size))
        return self.keep(Game(sized, self._data(data), desktop, **variables))

    def query(self, address):
        """What the server says of itself; None if it does not answer."""
        done = self.run("query", address, "--json")
        return json.loads(done.stdout) if done.returncode == 0 else None

    def close(self):
        while self._running:
            self._running.pop().close()
