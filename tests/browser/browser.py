"""A real browser that fills a desktop, worked by real clicks and keys as a `Game` is.

With `?trace` the page writes the game's trace to the console, and the browser passes that on.
"""

import dataclasses
import json
import os
import re
import signal
import subprocess
import urllib.parse

from harness import Desktop, Game, Process, free_port, wait_until

# Not loopback, which browsers trust as they do HTTPS. conftest.py gives it to this machine.
HOST = "192.0.2.1"

FIREFOX_PREFERENCES = {
    "devtools.console.stdout.content": True,
    "app.normandy.enabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.manage-offline-status": False,
    "termsofuse.bypassNotification": True,
}


@dataclasses.dataclass
class Setup:
    # Without it the page has a window of its own, whose controls a test cannot click by name.
    kiosk: bool = True
    scale: int = 1
    webassembly: bool = True
    sound_server: str = "unix:/nonexistent"


def chromium(profile, url, setup):
    return ["chromium", "--disable-gpu", "--no-first-run", "--disable-quic", "--no-proxy-server",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
            "--password-store=basic", "--enable-logging=stderr",
            f"--force-device-scale-factor={setup.scale}", f"--user-data-dir={profile}",
            *(["--no-sandbox", "--test-type"] if os.geteuid() == 0 else []),
            *([] if setup.webassembly else ["--js-flags=--jitless"]),
            *(["--kiosk"] if setup.kiosk else []), url]


def firefox(profile, url, setup):
    preferences = {**FIREFOX_PREFERENCES, "layout.css.devPixelsPerPx": str(setup.scale),
                   "javascript.options.wasm": setup.webassembly}
    (profile / "user.js").write_text("".join(
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
        for name, value in preferences.items()))
    return ["firefox-esr", "--no-remote", "--profile", str(profile),
            *(["--kiosk"] if setup.kiosk else ["--width", "800", "--height", "600"]), url]


def console_text(line):
    """What the page wrote, if this line of the browser's output holds that."""
    if found := re.search(r':CONSOLE.*?\] "(.*)", source: ', line):
        return found[1]
    if found := re.match(r'console\.\w+: (".*")$', line):
        # JavaScript's \xAB is JSON's \u00AB.
        return json.loads(re.sub(r"\\.", lambda one: one[0].replace("x", "u00"), found[1]))
    return None


class Browser(Game):
    def __init__(self, kind, profile, desktop, url, setup):
        profile.mkdir()
        # In a session of its own, so that all its processes can be ended together.
        super().__init__((), profile, desktop, HOME=str(profile), PULSE_SERVER=setup.sound_server,
                         command=lambda *_: ["setsid", *kind(profile, url, setup)])

    def _read(self, stream, lines):
        with stream:
            for text in filter(None, map(console_text, stream)):
                with self._changed:
                    (self.output if text.startswith("{") else self.log).append(text)
                    self._changed.notify_all()

    def _holds_pointer(self):
        """Whether the browser pulls the pointer back from wherever it is put."""
        self.xdotool("mousemove", 20, 360, "sleep", 0.2)
        return not self.xdotool("getmouselocation").startswith("x:20 ")

    def wait_until_pointer_is(self, held):
        wait_until(lambda: self._holds_pointer() == held, "the pointer lock to change")

    def lock_pointer(self):
        def click_takes_it():
            self.xdotool("mousemove", 640, 360, "click", 1, "sleep", 0.2)
            return self._holds_pointer()
        wait_until(click_takes_it, "the pointer lock")

    def open_menu(self):
        self.xdotool("key", "Escape")
        self.place_of("Resume")
        self.wait_until_pointer_is(held=False)

    def paste(self, text):
        subprocess.run(["xclip", "-selection", "clipboard", "-display", self.desktop.name],
                       input=text.encode(), stdout=subprocess.DEVNULL, check=True)
        self.xdotool("key", "ctrl+v")

    def reload(self):
        def windows():
            return sum("Window:" in line for line in self.log)
        before = windows()
        self.xdotool("key", "F5")
        self.wait(lambda: windows() > before, "the page to load again")
        frames = len(self.output)
        self.wait(lambda: len(self.output) > frames or self.state["releases"] == 0, "a frame")

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        super().close()


def visit(stage, kind, port, setup=Setup(), size=(1280, 720), file="", **query):
    """Opens the page of the server on `port`, in a browser that has never been there."""
    desktop = stage.keep(Desktop(*size))
    stage.keep(Process((), stage.folder, lambda *_: ["openbox"], DISPLAY=desktop.name))
    wait_until(lambda: "window id" in desktop.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"),
               "the window manager")
    url = f"http://{HOST}:{port}/{file}?{urllib.parse.urlencode(query)}"
    return stage.keep(Browser(kind, stage.folder / f"profile{free_port()}", desktop, url, setup))


def serve(stage, *arguments, port=None, data=None):
    """A dedicated server that browsers may join."""
    port = port or free_port()
    server = stage.start("serve", "--web", "--port", port, *arguments, data=data)
    server.wait_for_log("Listening on UDP port")
    server.port, server.address = port, f"{HOST}:{port}"
    return server
