#include "app/game/address_book.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

namespace mazewars::app {
namespace {

TEST_CASE("a game that was joined by invite has one saved entry, with its latest invite") {
    const test::ScratchFolder data;
    AddressBook book(data.path(), false);
    const auto saved = [&] {
        return profile::load_history(profile::history_file(data.path())).history;
    };
    online::Invite invite{{{1}, 34254}, {net::Address::loopback(1)}};
    REQUIRE(book.note_join(invite, {}, "den.lan"));
    CHECK_FALSE(saved().address_called("den.lan"));
    CHECK(saved().address_called("den.lan (invite)") == to_string(invite));

    REQUIRE(book.change(
        [&](profile::History& history) { return history.set_alias(to_string(invite), "Ada"); }));
    invite.addresses = {net::Address::loopback(2)};
    REQUIRE(book.note_join(invite, {}, "Another title"));
    CHECK(saved().servers().size() == 1);
    CHECK(saved().address_called("Ada") == to_string(invite));

    invite.game.port = 5000;
    REQUIRE(book.note_join(invite, {}, std::string(100, 'x')));
    CHECK(saved().servers().size() == 2);
}

} // namespace
} // namespace mazewars::app
