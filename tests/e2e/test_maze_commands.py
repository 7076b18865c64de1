"""`mazewars maze`, as a script would use it."""

import json
import subprocess
from pathlib import Path

import pytest
from harness import ROOT, command_line


def info(stage, file):
    done = stage.run("maze", "info", file, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_seed_writes_the_same_playable_maze_again(stage):
    files = [stage.folder / "one.maze", stage.folder / "two.maze"]
    for file in files:
        done = stage.run("maze", "generate", "--difficulty", "hard", "--players", 9, "--seed", 4,
                         "-o", file)
        assert done.returncode == 0, done.stderr
    assert files[0].read_bytes() == files[1].read_bytes()
    facts = info(stage, files[0])
    assert (facts["width"], facts["difficulty"], facts["playable"]) == (27, "hard", True)


def test_a_broken_maze_is_measured_as_it_is_and_hosted_only_once_repaired(stage):
    broken = stage.folder / "dédale cassé.txt"
    broken.write_bytes(b"## #####\r\n#   #  #\r\n#   #  #\r\n########")
    facts = info(stage, broken)
    assert {key: facts[key] for key in facts if key in (
        "format", "width", "height", "floor_cells", "regions", "dead_ends", "loops", "playable")
    } == {"format": "ascii", "width": 8, "height": 4, "floor_cells": 11, "regions": 2,
          "dead_ends": 1, "loops": 3, "playable": False}
    assert len(facts["problems"]) == 2

    refused = stage.run("serve", "--bind", "127.0.0.1", "--map", broken)
    assert refused.returncode == 1
    assert "--repair" in refused.stderr

    mended = stage.folder / "mended.png"
    assert stage.run("maze", "convert", broken, mended, "--repair").returncode == 0
    assert stage.query(stage.serve("--map", mended).address)["map"] == "mended"


def test_an_unreadable_file_is_a_failure_and_a_wrong_extension_is_wrong_usage(stage):
    torn = stage.folder / "torn.maze"
    torn.write_text("mazewars-maze 1\n\n###\n#?#\n")
    done = stage.run("maze", "info", torn, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "line 4" in done.stderr
    assert stage.run("maze", "convert", torn, stage.folder / "out.gif").returncode == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_report_that_cannot_be_written_is_a_failure(stage):
    command = command_line(["maze", "info", ROOT / "maps/citadel.maze"], stage.folder)
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert done.returncode == 1
    assert "cannot write to standard output: No space left" in done.stderr


def test_help_lists_only_the_options_that_a_subcommand_takes(stage):
    usage = stage.run("maze", "generate", "--help").stdout
    assert "--seed" in usage and "--data-dir" in usage and "--window" not in usage

    refused = stage.run("maze", "generate", "-o", "x.maze", "--wrong")
    assert refused.returncode == 2
    assert refused.stderr.startswith("mazewars: not expected here: --wrong\n")


def test_help_gives_a_default_that_the_option_would_take(stage):
    [line] = (line for line in stage.run("serve", "--help").stdout.splitlines()
              if "--rounds" in line)
    assert line.endswith("default auto)")
