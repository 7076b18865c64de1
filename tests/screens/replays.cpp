#include "mazewars/screens/replays_screen.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/screen_driver.hpp"

namespace mazewars::screens {
namespace {

/// Newest first: a whole replay, a cut one and one that is junk.
struct ThreeReplays {
    test::ScratchFolder folder;
    test::BlockFonts fonts;

    ThreeReplays() {
        const Bytes whole = *read_file("tests/fixtures/match-1.replay", 1 << 20);
        REQUIRE(write_file(folder / "a.replay", bytes_of("junk")).ok());
        REQUIRE(write_file(folder / "b.replay", ByteView(whole).first(whole.size() - 1)).ok());
        REQUIRE(write_file(folder / "c.replay", whole).ok());
        auto written = std::filesystem::last_write_time(folder / "a.replay");
        for (const char* name : {"a.replay", "b.replay", "c.replay"}) {
            std::filesystem::last_write_time(folder / name, written += 1min);
        }
    }
};

} // namespace

TEST_CASE_METHOD(ThreeReplays, "the list of replays tells who won, and what is wrong with a file") {
    ReplaysScreen screen(fonts, folder.path());
    test::ScreenDriver player(screen);
    CHECK_THAT(player.text(), mentions("Green team won"));
    CHECK_FALSE(player.shows("Cut short"));
    player.click("Replay/a.replay");
    CHECK(player.shows("Cut short"));
    CHECK(player.shows("Cannot be played"));
    CHECK_FALSE(player.control("Watch")->enabled);
    CHECK_FALSE(player.yielded<WatchReplay>());

    player.tap(ui::Key::Up);
    player.tap(ui::Key::Enter);
    REQUIRE(player.yielded<WatchReplay>());
    CHECK(player.yielded<WatchReplay>()->file == folder / "b.replay");
}

TEST_CASE_METHOD(ThreeReplays, "a replay is deleted only when the player confirms it") {
    ReplaysScreen screen(fonts, folder.path());
    test::ScreenDriver player(screen);
    player.click("Replay/a.replay");
    player.click("Delete");
    player.click("Cancel");
    CHECK(std::filesystem::exists(folder / "a.replay"));
    for (const char* name : {"a.replay", "b.replay", "c.replay"}) {
        player.click("Delete");
        player.click("Delete");
        CHECK_FALSE(std::filesystem::exists(folder / name));
    }
    CHECK(player.shows("No replays yet"));
}

} // namespace mazewars::screens
