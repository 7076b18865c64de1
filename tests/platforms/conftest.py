"""The three builds. scripts/platforms/cross_play.sh makes them and runs these tests."""

import os
import shlex
import subprocess
import zipfile

import pytest

import harness
from harness import ROOT, Desktop, Stage

FOREIGN = ROOT / "build/foreign"


@pytest.fixture(scope="session", autouse=True)
def wine():
    # Without the overrides Wine offers to download .NET and a browser.
    os.environ.update(WINEPREFIX=str(FOREIGN / "wine"), WINEDEBUG="-all",
                      WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
    if not (FOREIGN / "wine/system.reg").exists():
        subprocess.run(["wineboot", "--init"], env=harness.environment(), check=True)
        subprocess.run(["wineserver", "--wait"], check=True)


@pytest.fixture(scope="session")
def unzipped(tmp_path_factory):
    """The Windows package, unpacked under a name that no one code page can spell."""
    folder = tmp_path_factory.mktemp("zip") / "Spiele für 迷路"
    [package] = (ROOT / "build/windows/packages").glob("*.zip")
    with zipfile.ZipFile(package) as archive:
        archive.extractall(folder)
    return folder / package.stem


@pytest.fixture
def desktop():
    """For Wine's windows. Wine keeps to the first display that it meets, so it is stopped after."""
    screen = Desktop(1280, 720)
    yield screen
    subprocess.run(["wineserver", "--kill"], check=False)
    subprocess.run(["wineserver", "--wait"], check=True)
    screen.close()


@pytest.fixture
def on(tmp_path, unzipped, monkeypatch, desktop):
    """`on(platform)` is the stage, set to start that platform's program next."""
    programs = {
        "linux": [ROOT / "build/release/mazewars"],
        "windows": ["env", f"DISPLAY={desktop.name}", "wine", unzipped / "mazewars.com"],
        "arm64": ["qemu-aarch64", "-L", FOREIGN / "arm64", ROOT / "build/arm64/mazewars"]}
    for platform, words in programs.items():
        (tmp_path / platform).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        (tmp_path / platform).chmod(0o755)
    stage = Stage(tmp_path)

    def choose(platform):
        monkeypatch.setattr(harness, "PROGRAM", tmp_path / platform)
        return stage
    yield choose
    stage.close()


@pytest.fixture
def pictures():
    (FOREIGN / "pictures").mkdir(exist_ok=True)
    return FOREIGN / "pictures"
