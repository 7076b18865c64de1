"""Playing against the bots, in a real window."""


def test_play_vs_bots_remembers_its_set_up_and_pauses_in_the_menu(stage, tmp_path):
    game = stage.window(data=tmp_path / "alone")
    game.fill("Your name", "Ada")
    for control in "Mode", "Bots", "Bot skill":
        game.click(control)
    assert game.stop() == 0

    game = stage.window(data=tmp_path / "alone")
    game.wait_for_text("Normal")
    game.click("Play vs Bots")
    game.wait_for_log(r"with 9 players \(flag\)")
    game.wait_for_text("Ada")
    game.wait_for_screen("match")
    game.press("Escape")
    game.wait_for_text("Paused")
    game.click("Spectate")
    game.wait_for_log("Ada is watching")
    game.wait(lambda: not game.shows("Paused"), "the match to go on")
