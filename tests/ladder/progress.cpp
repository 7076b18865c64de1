#include "mazewars/ladder/progress.hpp"

#include "profile/files.hpp"
#include "support/full_disk.hpp"
#include "support/scratch_folder.hpp"

#include <thread>

using namespace mazewars;
using namespace mazewars::ladder;

namespace {

const Progress one_match{.totals = {{"hits", 5}},
                         .highest = {{"streak", 3}},
                         .lowest = {{"first-blood/seconds", 40}},
                         .medals = {{"first-blood", Medal::Bronze}}};

Progress stored_in(const test::ScratchFolder& data) {
    ProgressStore store(data.path());
    static_cast<void>(store.reload());
    return store.progress();
}

} // namespace

TEST_CASE("progress of format 1 opens, and only ever gains") {
    const test::ScratchFolder data;
    test::put_text(data / "progress.toml",
                   test::text_in("tests/fixtures/progress-1.toml") + "# Mine\n");
    ProgressStore store(data.path());
    CHECK(store.reload().empty());
    const Challenge duel{.key = "first-blood", .grading = {{"seconds", {}, 60, 30}}};
    CHECK(store.progress().best_in(duel) == 52);
    CHECK(store.progress().medals.at("own/Café Raid") == Medal::Bronze);

    store.add(one_match);
    REQUIRE(store.save().ok());
    const Progress after = stored_in(data);
    CHECK(after == store.progress());
    CHECK(after.total("hits") == 125);
    CHECK(after.highest.at("streak") == 6);
    CHECK(after.best_in(duel) == 40);
    CHECK(after.medal_in(duel) == Medal::Silver);
    CHECK_THAT(test::text_in(data / "progress.toml"), mentions("# Mine"));
}

TEST_CASE("a best is not carried over to a challenge that now counts something else") {
    CHECK_FALSE(one_match.best_in({.key = "first-blood", .grading = {{"shots", {}, 9, 5}}}));
    CHECK_FALSE(one_match.best_in({.key = "first-blood", .grading = {{"seconds", 1, 5, 9}}}));
}

TEST_CASE("copies of the game that run together each add their progress", "[threads]") {
    const test::ScratchFolder data;
    const auto play = [&data] {
        ProgressStore store(data.path());
        for (int match = 0; match < 5; ++match) {
            store.add(one_match);
            while (!store.save()) {
            }
        }
    };
    std::thread other(play);
    play();
    other.join();
    CHECK(stored_in(data).total("hits") == 50);
}

TEST_CASE("a file that cannot be changed is left alone, and what is earned meanwhile is kept") {
    const test::ScratchFolder data;
    const std::string text = GENERATE("[totals\nhits = 7\n", "format = 2\n[totals]\nhits = 7\n",
                                      "[totals]\nhits = '7'\n");
    test::put_text(data / "progress.toml", text);
    ProgressStore store(data.path());
    const std::vector<Error> problems = store.reload();
    REQUIRE(problems.size() == 1);
    CHECK_THAT(problems.front().message, mentions("progress.toml, line"));

    store.add(one_match);
    CHECK(store.save().ok());
    CHECK(test::text_in(data / "progress.toml") == text);
    CHECK(stored_in(data) == one_match);

    test::put_text(data / "progress.toml", "[totals]\nhits = 7\n");
    CHECK(stored_in(data).total("hits") == 12);
}

#ifndef _WIN32
TEST_CASE("progress that a full disk refuses is saved later, and counted once") {
    const test::ScratchFolder data;
    ProgressStore store(data.path());
    store.add(one_match);
    REQUIRE(store.save().ok());
    store.add(one_match);
    const auto [first, second] = [&] {
        const test::FullDisk full(16);
        return std::pair{store.save_if_due(), store.save_if_due()};
    }();
    REQUIRE_FALSE(first.ok());
    CHECK_THAT(first.error().message, mentions("not saved yet"));
    CHECK(second.ok());
    CHECK(stored_in(data).total("hits") == 5);
    CHECK(store.reload().empty());
    CHECK(store.progress().total("hits") == 10);
    CHECK(store.save().ok());
    CHECK(stored_in(data).total("hits") == 10);
}
#endif
