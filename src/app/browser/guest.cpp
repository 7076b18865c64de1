// In place of desktop.cpp, challenges.cpp and server_search.cpp: a page joins the server that it
// came from, and neither looks for others nor starts its own.
#include "app/game/navigator.hpp"
#include "mazewars/screens/guest_menu.hpp"

namespace mazewars::app {
namespace {

Error needs_desktop() {
    return fail("That needs Maze Wars on a desktop.");
}

} // namespace

Status Navigator::open(const Opening& opening) {
    const JoinOptions& joining = opening.join.value();
    const Result<net::HostPort> server = net::parse_host_port(joining.server);
    if (!server) {
        return server.error();
    }
    static_cast<void>(address_book_.reload());
    screens_.push_back(
        std::make_unique<screens::GuestMenu>(*fonts_, preferences_->settings(), *server));
    if (joining.at_once) {
        act(screens::Join{.server = *server, .spectate = joining.spectate});
    }
    explain("Some settings could not be read", preferences_->problems());
    return {};
}

Status AddressBook::refresh(bool /*shown*/) {
    return {};
}

// No screen of a guest's leads to these.
// NOLINTBEGIN(performance-unnecessary-value-param)
// clang-format off
void Navigator::act(screens::Host /*request*/) { report(needs_desktop()); }
void Navigator::act(const screens::PlayBots& /*play*/) { report(needs_desktop()); }
void Navigator::act(screens::Playtest /*playtest*/) { report(needs_desktop()); }
void Navigator::act(const screens::ShowChallenge& /*show*/) { report(needs_desktop()); }
void Navigator::act(const screens::PlayChallenge& /*play*/) { report(needs_desktop()); }
void Navigator::open_host_game() { report(needs_desktop()); }
void Navigator::open_ladder() { report(needs_desktop()); }
void Navigator::edit(const std::optional<Path>& /*file*/) { report(needs_desktop()); }
void AddressBook::fetch_public_games(const net::HostPort& /*service*/) {}
// clang-format on
// NOLINTEND(performance-unnecessary-value-param)

} // namespace mazewars::app
