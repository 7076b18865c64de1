#include "mazewars/replay/writer.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/replay/folder.hpp"
#include "replay/script.hpp"
#include "support/catch.hpp"
#include "support/full_disk.hpp"
#include "support/scratch_folder.hpp"

namespace mazewars::replay {
namespace {

struct ReplaysOnDisk {
    test::ScratchFolder scratch;
    Path folder = scratch / "new" / "replays";
    BoundedQueue<Error> failures{8};
    std::function<void(Error)> report = [this](Error error) {
        (void)failures.push(std::move(error));
    };

    ReplaysOnDisk() { log::set_level(log::Severity::Off); }

    std::string await_failure() {
        for (const Instant deadline = read_clock() + 30s; read_clock() < deadline;) {
            if (const std::vector<Error> taken = failures.take(); !taken.empty()) {
                return taken.front().message;
            }
            std::this_thread::yield();
        }
        return "no failure";
    }

    /// Of every file, the shortest first.
    [[nodiscard]] std::vector<Tick> ends() const {
        std::vector<Tick> all;
        for (const Path& file : *list_replays(folder)) {
            all.push_back(Playback::load(file)->summary().end);
        }
        std::sort(all.begin(), all.end());
        return all;
    }
};

void feed(Writer& writer, std::size_t count = SIZE_MAX) {
    std::vector<RecordedTick> frames = test::scripted_match();
    frames.resize(std::min(count, frames.size()));
    for (RecordedTick& frame : frames) {
        writer.add(std::move(frame));
    }
}

} // namespace

TEST_CASE("a file's name is plain, whatever the level is called") {
    const auto name = [](std::string_view level) {
        return file_name(test::script_date, level, 0xab);
    };
    CHECK(name("Two Rings") == "2026-03-01-200000-two-rings-00ab.replay");
    CHECK(name("../..\\CON:\n$(x)") == "2026-03-01-200000-con-x-00ab.replay");
    CHECK(name("迷路") == "2026-03-01-200000-00ab.replay");
    CHECK(name(std::string(500, 'a')).size() < 80);
}

TEST_CASE_METHOD(ReplaysOnDisk, "each match gets a file, with all that was added before the end") {
    CHECK(ends().empty());
    {
        Writer writer(folder, report);
        feed(writer);
        feed(writer, 70);
        feed(writer, 5);
    }
    CHECK(ends() == std::vector{Tick(-86), Tick(-21), Tick(109)});
}

TEST_CASE_METHOD(ReplaysOnDisk, "replays are listed newest first, and nothing else is") {
    for (const char* name : {"old.replay", "NEW.REPLAY", "notes.txt", "folder.replay/x"}) {
        REQUIRE(write_file(folder / name, {}).ok());
    }
    std::filesystem::last_write_time(folder / "old.replay",
                                     std::filesystem::last_write_time(folder) - 1h);
    CHECK(*list_replays(folder) == std::vector{folder / "NEW.REPLAY", folder / "old.replay"});
    CHECK_THAT(list_replays(folder / "notes.txt").error().message, mentions("cannot list"));
}

TEST_CASE_METHOD(ReplaysOnDisk, "a folder that cannot be made is reported") {
    REQUIRE(write_file(scratch / "new", {}).ok());
    Writer writer(folder, report);
    feed(writer);
    CHECK_THAT(await_failure(), mentions("the recording has stopped: cannot write"));
}

#ifndef _WIN32
TEST_CASE_METHOD(ReplaysOnDisk, "a full disk ends one recording, which still plays") {
    const std::size_t whole = test::recording_of(test::scripted_match()).size();
    {
        Writer writer(folder, report);
        const std::string failure = [&] {
            const test::FullDisk full(whole - 1);
            feed(writer);
            return await_failure();
        }();
        CHECK_THAT(failure, mentions("the recording has stopped: cannot write"));
        feed(writer);
    }
    CHECK(ends() == std::vector{Tick(89), Tick(109)});
}
#endif

} // namespace mazewars::replay
