"""What release 0.1.0 stored opens whole in this version, and what it offered still works."""

import json
import re
import signal
import tomllib

import pytest

from harness import MODES, ROOT, free_port, wait_until
from lan import Site

RELEASED = ROOT / "build/foreign/0.1.0"


def within(before, after):
    """Whether `after` has all that `before` has. Objects may have gained fields."""
    if isinstance(before, dict):
        return all(key in after and within(value, after[key]) for key, value in before.items())
    if isinstance(before, list):
        return len(before) == len(after) and all(map(within, before, after))
    return before == after


def printed(stage, *words):
    done = stage.run(*words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def command(server, line, reply):
    seen = len(server.output)
    print(line, file=server.process.stdin, flush=True)
    server.wait(lambda: reply in "\n".join(server.output[seen:]), f"{reply!r} after {line!r}")
    return "\n".join(server.output[seen:])


def fingerprint(server):
    return server.wait_for_log(r"[0-9a-f]{4}([ :-]?[0-9a-f]{4}){3,}")[0]


@pytest.mark.parametrize("words", [
    "", "host", "join", "edit", "replay", "serve", "query", "find", "swarm", "relay",
    "maze generate", "maze info", "maze convert",
    "bench render", "bench server", "bench net", "bench bots", "bench hash"])
def test_every_option_is_still_there(old, new, words):
    def options(stage):
        return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", stage.run(*words.split(), "-h").stdout))
    before = options(old())
    assert "--help" in before and before <= options(new())


@pytest.mark.parametrize("words", ["render --size 160x120", "server --players 4", "net", "bots"])
def test_every_benchmark_keeps_its_fields(old, new, words):
    before = printed(old(), "bench", *words.split())
    assert before and before.keys() <= printed(new(), "bench", *words.split()).keys()


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
@pytest.mark.parametrize("players, seed", [(2, 0), (8, 1974), (30, 2**32 - 1), (128, 7)])
def test_a_seed_gives_the_same_maze(old, new, tmp_path, difficulty, players, seed):
    for version, name in (old, "old.maze"), (new, "new.maze"):
        version().run("maze", "generate", "--difficulty", difficulty, "--players", players,
                      "--seed", seed, "-o", tmp_path / name)
    assert (tmp_path / "new.maze").read_bytes() == (tmp_path / "old.maze").read_bytes()


@pytest.mark.parametrize("kind", ["maze", "png"])
def test_its_levels_and_their_pictures_read_the_same(old, new, tmp_path, kind):
    levels = list(RELEASED.glob("maps/*.maze"))
    assert levels
    for level in levels:
        file = tmp_path / f"{level.stem}.{kind}"
        old().run("maze", "convert", level, file)
        assert within(printed(old(), "maze", "info", file), printed(new(), "maze", "info", file))
        for version, name in (old, "old"), (new, "new"):
            version().run("maze", "convert", file, tmp_path / name / level.name)
        assert ((tmp_path / "new" / level.name).read_bytes()
                == (tmp_path / "old" / level.name).read_bytes())


@pytest.mark.parametrize("teams", [0, 2])
def test_its_configuration_runs_its_replay_plays_and_its_results_grow(old, new, tmp_path, teams):
    text = (RELEASED / "config/server.toml").read_text()
    for key, value in dict(name='"Zoë\'s den"', maps='["standoff"]', win_score=30, start="true",
                           bots=6, teams=teams, matches=1, results='"results.jsonl"',
                           record='"replays"').items():
        text = re.sub(rf"^{key} = .*", f"{key} = {value}", text, flags=re.MULTILINE)
    (tmp_path / "server.toml").write_text(text)

    def play(stage):
        server = stage.serve("--config", tmp_path / "server.toml")
        status = stage.query(server.address)
        assert server.wait_for_exit() == 0
        return status, (tmp_path / "results.jsonl").read_text().splitlines()
    status_before, [result] = play(old())
    [replay] = tmp_path.glob("replays/*")
    status, [kept, added] = play(new())
    assert status_before.keys() <= status.keys()
    assert status_before["players"][0].keys() <= status["players"][0].keys()
    assert (status["name"], status["map"], len(status["players"])) == ("Zoë's den", "Standoff", 6)
    assert kept == result and json.loads(result).keys() <= json.loads(added).keys()

    assert within(printed(old(), "replay", replay), printed(new(), "replay", replay))
    window = new().window("replay", replay)
    window.wait_for_text(f"{json.loads(result)['winner']} wins")


def test_its_keys_and_bans_still_stand_and_its_console_commands_work(old, new, tmp_path):
    data, troll = tmp_path / "server", tmp_path / "troll"
    server = old().serve(data=data)
    old().window("join", server.address, "--name", "Troll", data=troll).wait_for_screen("lobby")
    command(server, "ban Troll", "Troll")
    commands = set(re.findall(r"^ *([a-z]+)\b", command(server, "help", "quit"), re.MULTILINE))
    assert server.stop() == 0

    again = new().serve(port=server.port, data=data)
    assert fingerprint(again) == fingerprint(server)
    assert "banip" in commands and commands <= set(command(again, "help", "quit").split())
    new().window("join", server.address, "--name", "Angel", data=troll).wait_for_text("banned")
    command(again, "unban Troll", "Troll")
    new().window("join", server.address, "--name", "Angel", data=troll).wait_for_screen("lobby")


def test_its_settings_and_saved_servers_are_used_and_kept(old, new):
    server = old().serve()
    first = old().window()
    for control in "Settings", "Theme", "Controls", "Walk forward/key 1":
        first.click(control)
    first.press("g")
    first.click("Back")
    first.click("Host Game")
    first.fill("Port", free_port())
    first.fill("Your name", "Grace")
    first.click("Winning score")
    first.press("7", "0")
    first.click("Open lobby")
    first.wait_for_screen("lobby")
    first.press("Escape")
    first.click("Join Game")
    first.fill("Address", server.address)
    for control in "Join", "Leave", "Leave the game", "Join Game", f"Set alias/{server.address}":
        first.click(control)
    first.type("attic")
    first.press("Return")
    first.wait_for_text("attic")
    assert (first.stop(), server.stop()) == (0, 0)

    def stored(name):
        return tomllib.loads((first.data / name).read_text())
    settings, servers = stored("settings.toml"), stored("servers.toml")
    assert (settings["keys"]["forward"][0], settings["host"]["win_score"]) == ("G", 70)

    new().serve(port=server.port, data=server.data)
    second = new().window("join", "attic", data=first.data)
    second.wait_for_screen("lobby")
    assert [player["name"] for player in new().query(server.address)["players"]] == ["Grace"]
    assert second.stop() == 0
    third = new().window(data=first.data)
    third.click("Settings")
    third.click("Vsync")
    third.click("Controls")
    third.wait_for_text("Walk forward G Up")
    assert third.stop() == 0
    settings["video"]["vsync"] = False
    del servers["last_joined"]
    assert within(settings, stored("settings.toml")) and within(servers, stored("servers.toml"))


def test_its_editors_draft_is_recovered(old, new):
    editor = old().window("edit")
    x, y, width, height = editor.place_of("Grid")
    editor.drag((x + width // 2 - 60, y + height // 2), (x + width // 2 + 60, y + height // 2))
    [draft] = wait_until(lambda: list(editor.data.glob("drafts/*.maze")), "the autosave")
    editor.stop(signal.SIGKILL)
    cells = printed(old(), "maze", "info", draft)["floor_cells"]
    assert cells < 19 * 19

    again = new().window("edit", data=editor.data)
    again.click("Recover")
    again.wait_for_text(f"Floor cells {cells} ")


@pytest.mark.parametrize("host, guest, mode", [("old", "new", None),
                                               *(("new", "old", mode) for mode in MODES)])
def test_each_version_says_that_the_other_differs(request, host, guest, mode):
    host, guest = request.getfixturevalue(host), request.getfixturevalue(guest)
    server = host().serve("--start", "--bots", 4, "--server-name", "Den",
                          *(["--mode", mode] if mode else []), port=34254)
    assert "another version" in guest().run("query", server.address).stderr
    window = guest().window()
    window.click("Join Game")
    window.wait_for_text("Den")
    window.wait_for_text("Other version")
    guest().window("join", server.address).wait_for_text("another version")


def test_each_version_finds_the_others_games_on_its_network(old, new, tmp_path):
    site = new().keep(Site(tmp_path))
    machines = {old: site.machine(), new: site.machine()}
    for number, (version, machine) in enumerate(machines.items(), 1):
        site.plug(machine, f"10.7.0.{number}/24")
        version()
        machine.serve("--port", 5000, "--server-name", f"Den {number}")
    for version, machine in machines.items():
        version()
        assert [server["name"] for server in machine.find()] == ["Den 1", "Den 2"]
