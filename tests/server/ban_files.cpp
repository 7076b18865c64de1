#include "mazewars/base/iso_time.hpp"
#include "mazewars/server/ban_file.hpp"
#include "support/catch.hpp"
#include "support/loopback.hpp"
#include "support/scratch_folder.hpp"

#include <thread>

using namespace mazewars;
using server::Ban;

namespace {

Ban ban_number(std::uint8_t number) {
    return {{{number}}, {}, fmt::format("Pest {}", number)};
}

} // namespace

TEST_CASE("the first format of bans is still read") {
    const auto bans = server::load_bans("tests/fixtures/bans-1.txt");
    REQUIRE(bans);
    REQUIRE(bans->size() == 2);
    CHECK(bans->front() == ban_number(1));
    CHECK(bans->back().source_prefix == net::parse_ip("2001:db8:1:2::"));
    CHECK(bans->back().name == "Zoë # the second");
}

TEST_CASE("servers that share a file keep one another's bans") {
    const test::ScratchFolder folder;
    const Path file = server::bans_file(folder.path());
    CHECK(server::load_bans(file)->empty());
    REQUIRE(server::store_bans(file, {}, {ban_number(1), ban_number(2)}));
    REQUIRE(server::store_bans(file, {}, {ban_number(3)}));
    REQUIRE(server::store_bans(file, {ban_number(1), ban_number(2)}, {ban_number(2)}));
    CHECK(*server::load_bans(file) == std::vector{ban_number(2), ban_number(3)});
}

TEST_CASE("bans that cannot be read stop a server from starting, and are left as they are") {
    const auto [contents, words] = GENERATE(table<std::string, std::string>({
        {"mazewars-bans 3\n", "newer"},
        {"shopping list\n", "bans.txt:1:"},
        {"mazewars-bans 1\n\nabc - Pest\n", "bans.txt:3:"},
        {"mazewars-bans 1\n" + std::string(64, 'a') + " Pest\n", "IP address"},
        {"\n\n#" + std::string(3, '\0') + "\nmazewars-bans 1\n", "bans.txt:3: this line has a NUL"},
    }));
    const test::ScratchFolder folder;
    server::HostingOptions options = test::on_loopback();
    options.bans_file = server::bans_file(folder.path());
    REQUIRE(write_file(options.bans_file, bytes_of(contents)));
    CHECK_THAT(server::Hosting::start(options, net::Identity({})).error().message, mentions(words));
    CHECK_FALSE(server::store_bans(options.bans_file, {}, {ban_number(1)}));
    CHECK(text_of(*read_file(options.bans_file, 1000)) == contents);
}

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
