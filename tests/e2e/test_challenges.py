"""The tutorial and the challenges, in a real window."""

QUICK_DRAW = """
name = "Quick Draw"
map = "standoff"
bots = 1
bot_skill = "easy"

[goal]
shots = 1

[medals]
by = "seconds"
silver = 200
gold = {gold}
"""


def choose_own_challenge(game):
    """It lies below the shipped ones, out of view."""
    game.click("Challenges")
    game.wait_for_screen("challenges")
    for _ in range(100):
        game.press("Down")
        if game.state["focus"] == "Challenge/own/quick":
            return
    raise AssertionError("the challenge is not listed")


def test_the_tutorial_is_offered_once_and_can_be_left(stage, tmp_path):
    game = stage.window(data=tmp_path / "new")
    game.click("Take the tutorial")
    game.wait_for_text("Walk to the green flag")
    game.press("Escape")
    game.click("Leave")
    game.wait_for_screen("main menu")
    assert game.stop() == 0

    game = stage.window(data=tmp_path / "new")
    game.place_of("Challenges")
    assert "Take the tutorial" not in game.state["controls"]


def test_a_players_own_challenge_is_mended_and_won_and_its_medal_is_kept(stage, tmp_path):
    data = tmp_path / "author"
    file = data / "challenges/quick.toml"
    file.parent.mkdir(parents=True)
    file.write_text(QUICK_DRAW.format(gold='"soon"'))
    game = stage.window(data=data)
    choose_own_challenge(game)
    game.wait_for_text("line 13: gold")

    file.write_text(QUICK_DRAW.format(gold=100))
    game.click("Read it again")
    game.wait_for_screen("match")
    game.xdotool("keydown", "space")
    game.wait_for_screen("challenge result")
    game.xdotool("keyup", "space")
    game.wait_for_text("Gold")
    assert game.stop() == 0
    assert '"own/quick" = "gold"' in (data / "progress.toml").read_text()

    game = stage.window(data=data)
    choose_own_challenge(game)
    game.wait_for_text("Your best:")
    game.click("Lifetime figures")
    game.wait_for_text("Won 1 of 1")
