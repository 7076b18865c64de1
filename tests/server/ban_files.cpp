#include "mazewars/base/iso_time.hpp"
#include "mazewars/server/ban_file.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

#include <thread>

using namespace mazewars;
using server::Ban;

TEST_CASE("a list of bans of the second version opens, and keeps its comments through a change") {
    const test::ScratchFolder folder;
    const Path file = folder / "bans.txt";
    std::filesystem::copy_file("tests/fixtures/bans-2.txt", file);
    const std::vector<Ban> bans = *server::load_bans(file);
    REQUIRE(bans.size() == 2);
    CHECK(
        (bans[0].name == "Eve the Loud" && bans[0].terms() == "until 2126-03-01T20:00:00Z: spam"));
    CHECK(bans[1].terms().empty());

    REQUIRE(server::store_bans(file, bans, {bans[1]}));
    const std::string text(text_of(*read_file(file, 4096)));
    CHECK(text.starts_with("# Kept by the committee\nmazewars-bans 1\n"));
    CHECK_THAT(text, mentions("# Ask before lifting this one\n") && !mentions("Eve"));
}

TEST_CASE("servers that share a list of bans lose none of one another's", "[threads]") {
    const test::ScratchFolder folder;
    const auto ban_ten = [&](std::uint8_t server) {
        for (std::uint8_t number = 0; number < 10; ++number) {
            static_cast<void>(server::store_bans(folder / "bans.txt", {},
                                                 {{net::Identity({server, number}).public_key()}}));
        }
    };
    std::thread other(ban_ten, std::uint8_t{1});
    ban_ten(2);
    other.join();
    CHECK(server::load_bans(folder / "bans.txt")->size() == 20);
}

TEST_CASE("a time is read only if it is written exactly") {
    CHECK(iso_time(*parse_iso_time("2026-02-28T23:59:07Z")) == "2026-02-28T23:59:07Z");
    for (const char* text : {"", "2026-02-30T00:00:00Z", "2026-02-28", "2026-02-28T25:00:00Z"}) {
        CHECK_FALSE(parse_iso_time(text));
    }
}
