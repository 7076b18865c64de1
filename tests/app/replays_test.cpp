// The replays screen over the library that does its I/O.
#include "app/game/replay_library.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/screen_driver.hpp"

#include <filesystem>
#include <thread>

namespace mazewars::screens {
namespace {

/// Newest first: a whole replay, a cut one and one that is junk.
struct ThreeReplays {
    test::ScratchFolder folder;
    test::BlockFonts fonts;
    app::ReplayLibrary library{folder.path()};
    ReplaysScreen screen{fonts, library.list()};

    ThreeReplays() {
        const Bytes whole = *read_file("tests/fixtures/match-1.replay", 1 << 20);
        REQUIRE(write_file(folder / "a.replay", bytes_of("junk")).ok());
        REQUIRE(write_file(folder / "b.replay", ByteView(whole).first(whole.size() - 1)).ok());
        REQUIRE(write_file(folder / "c.replay", whole).ok());
        auto written = std::filesystem::last_write_time(folder / "a.replay");
        for (const char* name : {"a.replay", "b.replay", "c.replay"}) {
            std::filesystem::last_write_time(folder / name, written += 1min);
        }
        library.relist();
        finish_work();
    }

    void finish_work() {
        while (library.busy()) {
            failures += library.poll().ok() ? 0 : 1;
            if (auto playback = library.take_loaded()) {
                loaded.push_back(std::move(*playback));
            }
            std::this_thread::yield();
        }
    }

    /// The work that one update asks for is finished before the next update.
    test::ScreenDriver open() {
        return test::ScreenDriver(screen, [this](const Intent& intent) {
            if (const auto* reading = std::get_if<ReadReplay>(&intent)) {
                library.read(reading->file);
            } else if (const auto* deletion = std::get_if<DeleteReplay>(&intent)) {
                CHECK(library.remove(deletion->file).ok());
            }
            finish_work();
        });
    }

    int failures = 0;
    std::vector<Result<replay::Playback>> loaded;
};

} // namespace

TEST_CASE_METHOD(ThreeReplays, "the list of replays tells who won, and what is wrong with a file",
                 "[threads]") {
    test::ScreenDriver player = open();
    CHECK_FALSE(player.shows("Cut short"));
    player.update();
    CHECK_THAT(player.text(), mentions("Green team won"));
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

TEST_CASE_METHOD(ThreeReplays, "a replay is deleted only when the player confirms it",
                 "[threads]") {
    test::ScreenDriver player = open();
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

TEST_CASE_METHOD(ThreeReplays, "the screen only asks, and one file is read at a time",
                 "[threads]") {
    const test::ScreenDriver player(screen);
    CHECK(player.shows("c.replay"));
    for (const Intent& intent : player.intents) {
        library.read(std::get<ReadReplay>(intent).file);
    }
    finish_work();
    CHECK(library.list().entries[0].playable());
    CHECK_FALSE(library.list().entries[1].recording);
}

TEST_CASE_METHOD(ThreeReplays, "a failed deletion is reported, and the folder is listed again",
                 "[threads]") {
    std::filesystem::create_directories(folder / "full" / "inner");
    CHECK(library.remove(folder / "full").ok());
    finish_work();
    CHECK(failures == 1);
    CHECK(library.list().entries.size() == 3);
}

TEST_CASE_METHOD(ThreeReplays, "only the replay last asked for is opened, unless that is cancelled",
                 "[threads]") {
    library.load(folder / "a.replay");
    library.load(folder / "c.replay");
    finish_work();
    REQUIRE(loaded.size() == 1);
    CHECK(loaded.front().ok());

    library.load(folder / "c.replay");
    library.cancel_load();
    finish_work();
    CHECK(loaded.size() == 1);
}

} // namespace mazewars::screens
