"""scripts/setup.sh on other systems, whose package managers and tools are stand-ins."""

import shutil
import subprocess

import pytest

from harness import ROOT


def run_setup(folder, **programs):
    """With only `programs`, each a line of shell, and the plain utilities on the path."""
    for name in "bash awk grep sort tr sed fold env".split():
        (folder / name).symlink_to(shutil.which(name))
    for name, line in {"sudo": '"$@"', **programs}.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / name).chmod(0o755)
    return subprocess.run([ROOT / "scripts/setup.sh", "play"], env={"PATH": str(folder)},
                          capture_output=True, encoding="utf-8", timeout=60)


@pytest.mark.parametrize("manager, lacks, wanted", [
    ("dnf", "", "dnf install -y gcc-c++ cmake"),
    ("pacman", '[ "$1" != -T ] || exit 1;', "pacman -S --needed --noconfirm gcc cmake"),
    ("brew", '[ "$1" != list ] || exit 1;', "brew install font-jura font-jetbrains-mono"),
])
def test_it_asks_each_package_manager_for_what_is_missing(tmp_path, manager, lacks, wanted):
    done = run_setup(tmp_path, rpm="exit 1", **{manager: f'{lacks} echo {manager} "$@"'})
    assert done.returncode == 0
    assert wanted in done.stderr.splitlines()
    assert "fribidi" in done.stderr


def test_a_font_that_cannot_be_installed_does_not_stop_it(tmp_path):
    done = run_setup(tmp_path, rpm="exit 1", dnf='case "$*" in *-fonts*) exit 1; esac')
    assert done.returncode == 0
    assert "Going on without those fonts" in done.stderr


@pytest.mark.parametrize("tool, says, complaint", [
    ("cmake", "cmake version 3.22.1", "CMake 3.22.1 is too old"),
    ("c++", "GCC 11 12", "GCC 11 is too old"),
])
def test_old_tools_are_refused_before_anything_is_installed(tmp_path, tool, says, complaint):
    done = run_setup(tmp_path, rpm="exit 1", dnf="echo dnf",
                     **{tool: f"[ $1 = --version ] || sed d; echo {says}"})
    assert done.returncode == 1
    assert done.stderr.startswith(complaint)
