#include "mazewars/profile/history.hpp"

#include "profile/files.hpp"
#include "support/scratch_folder.hpp"

#include <atomic>
#include <thread>

namespace mazewars::profile {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::sys_seconds first_of_march = std::chrono::sys_days(2026y / 3 / 1);
const std::string some_key(64, 'a');

std::vector<std::string> addresses_in(const History& history) {
    std::vector<std::string> addresses;
    for (const SavedServer& server : history.servers()) {
        addresses.push_back(server.address);
    }
    return addresses;
}

Result<History> store_join(const Path& file, const std::string& address) {
    return change_history(file, [&](History& history) {
        history.note_join(address, first_of_march);
        return Status{};
    });
}

} // namespace

TEST_CASE("a server is listed once, and the latest comes first") {
    History history;
    history.note_join("den:34254", first_of_march);
    history.note_join("attic:1", first_of_march + 1s);
    history.note_join("DEN", first_of_march + 2s);
    CHECK(addresses_in(history) == std::vector<std::string>{"den:34254", "attic:1"});
}

TEST_CASE("an alias can be set, looked up, renamed and removed") {
    History history;
    history.note_join("den:1", first_of_march);
    REQUIRE(history.set_alias("den:1", " Café ").ok());
    CHECK(history.address_called("CAFÉ") == "den:1");
    REQUIRE(history.set_alias("den:1", "home").ok());
    CHECK(history.address_called("Café") == std::nullopt);
    REQUIRE(history.set_alias("den:1", "").ok());
    CHECK(history.address_called("") == std::nullopt);
    CHECK(history.servers().size() == 1);
}

TEST_CASE("an alias that is taken, too long or not plain text is refused") {
    History history;
    REQUIRE(history.set_alias("den:1", "home").ok());
    const History before = history;
    CHECK_THAT(history.set_alias("attic:1", "Home").error().message, mentions("den:1"));
    CHECK_THAT(history.set_alias("den:1", std::string(49, 'x')).error().message, mentions("48"));
    CHECK_THAT(history.set_alias("den:1", "a\x1b[2J").error().message, mentions("control"));
    CHECK(history == before);
}

TEST_CASE("a full history drops its oldest unnamed server, and keeps that one's key") {
    History history;
    REQUIRE(history.set_alias("host0:1", "oldest").ok());
    REQUIRE(history.trust("host1:1", some_key).ok());
    for (int host = 0; host <= static_cast<int>(History::max_servers); ++host) {
        history.note_join(fmt::format("host{}:1", host), first_of_march + host * 1s);
    }
    const std::vector<std::string> addresses = addresses_in(history);
    REQUIRE(addresses.size() == History::max_servers);
    CHECK(addresses[98] == "host2:1");
    CHECK(addresses[99] == "host0:1");
    CHECK(history.key_of("host1:1") == some_key);
}

TEST_CASE("the first format of the history opens") {
    const auto [history, problems] = load_history("tests/fixtures/servers-1.toml");
    CHECK(problems.empty());
    CHECK(history.servers() ==
          std::vector<SavedServer>{{"192.0.2.7:34254", "", first_of_march + 44h + 30min},
                                   {"maze.example:34254", "Café", first_of_march + 20h},
                                   {"[2001:db8::1]:4000", "attic", std::nullopt}});
    CHECK(history.key_of("Maze.Example").value_or("").starts_with("001122"));
}

TEST_CASE("a history comes back as it was stored") {
    const test::ScratchFolder folder;
    const Path file = history_file(folder / "new");
    const Result<History> stored = change_history(file, [](History& history) {
        history.note_join("[fe80::1%Eth0]:1", first_of_march + 86399s);
        CHECK(history.set_alias("[fe80::1%Eth0]:1", "a.b \"c\" = #").ok());
        return history.trust("den:2", some_key);
    });
    REQUIRE(stored.ok());
    CHECK(stored->servers().at(0).address == "[fe80::1%Eth0]:1");
    CHECK(load_history(file).history == *stored);
    CHECK(load_history(file).problems.empty());
}

TEST_CASE("deleting a server takes its lines, as they were spelled, and leaves the comments") {
    const test::ScratchFolder folder;
    const Path file = history_file(folder.path());
    test::put_text(file, "format = 1\naliases = { a = 'attic:1', b = 'Den' }\n"
                         "[last_joined]\n  DEN = 2026-01-01T00:00:00Z\n"
                         "[server_keys]\n'den:34254' = '" +
                             some_key + "' # from Ada\n");
    REQUIRE(change_history(file, [](History& history) {
                history.forget("den:34254");
                return Status{};
            }).ok());
    CHECK(test::text_in(file) == "format = 1\naliases = { a = 'attic:1' }\n[last_joined]\n"
                                 "[server_keys]\n# from Ada\n");
}

TEST_CASE("a change holds though the file names its server twice") {
    const test::ScratchFolder folder;
    const Path file = history_file(folder.path());
    test::put_text(file, fmt::format("[aliases]\na = 'den'\nb = 'DEN:34254'\n"
                                     "[server_keys]\nden = '{0}'\nDEN = '{0}'\n",
                                     some_key));
    SECTION("a new alias and a new key") {
        const std::string new_key(64, 'b');
        REQUIRE(change_history(file, [&](History& history) {
                    REQUIRE(history.trust("den", new_key).ok());
                    return history.set_alias("den", "home");
                }).ok());
        const History stored = load_history(file).history;
        CHECK(stored.address_called("home") == "den:34254");
        CHECK(stored.key_of("den") == new_key);
    }
    SECTION("deleting it") {
        REQUIRE(change_history(file, [](History& history) {
                    history.forget("den");
                    return Status{};
                }).ok());
        CHECK(load_history(file).history == History{});
    }
}

TEST_CASE("a wrong line of the history is named and kept") {
    const auto [wrong, words] = GENERATE(table<std::string, std::string>({
        {"[aliases]\nhome = 5", "name = \"host:port\""},
        {"aliases.a = 'den:1'\naliases.b = 'den:1'", "already has the alias \"a\""},
        {"[last_joined]\n'den:1' = 'today'", "2026-01-31T20:00:00Z"},
        {"[server_keys]\n'den:1' = 'abc'", "64 hexadecimal digits"},
        {"[servers]\nhome = 'den:1'", "is not under"},
    }));
    const test::ScratchFolder folder;
    const Path file = history_file(folder.path());
    test::put_text(file, wrong);
    const std::vector<Error> problems = load_history(file).problems;
    REQUIRE(problems.size() == 1);
    CHECK_THAT(problems[0].message, mentions("line 2: ") && mentions(words));
    REQUIRE(store_join(file, "attic:1").ok());
    CHECK_THAT(test::text_in(file), mentions(wrong));
}

TEST_CASE("copies of the game that store at the same moment lose nothing") {
    const test::ScratchFolder folder;
    const Path file = history_file(folder.path());
    std::atomic<std::size_t> stored = 0;
    const auto join_some = [&](int copy) {
        for (int port = 1; port <= 8; ++port) {
            stored += store_join(file, fmt::format("copy{}:{}", copy, port)).ok() ? 1 : 0;
        }
    };
    std::thread other(join_some, 1);
    join_some(2);
    other.join();
    // On a very slow disk a copy may give up waiting, and then it says so.
    CHECK(stored >= 8);
    CHECK(load_history(file).history.servers().size() == stored);
}

} // namespace mazewars::profile
