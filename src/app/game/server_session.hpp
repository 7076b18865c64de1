#pragma once

#include "app/game/own_server.hpp"
#include "mazewars/client/link.hpp"
#include "mazewars/ladder/tracker.hpp"
#include "mazewars/net/host_port.hpp"
#include "mazewars/screens/connecting_screen.hpp"
#include "mazewars/screens/level_picker.hpp"
#include "mazewars/screens/match_screen.hpp"

namespace mazewars::app {

/// A stay on one server, which may be the player's own, and the screen that suits each part of it:
/// connecting, the lobby, a match, its slow replay, its result.
class ServerSession {
public:
    struct Destination {
        online::ServerAddress server;
        protocol::Hello hello;
        std::optional<net::PublicKey> expected_key;
        std::unique_ptr<OwnServer> hosting;
        /// What the player's own server was started for, if that, and the key of the one after it.
        std::optional<ladder::Challenge> challenge;
        std::string next_challenge;
    };

    /// All four references outlive the session.
    ServerSession(const ui::Fonts& fonts, const profile::Settings& settings,
                  const net::Identity& identity, ladder::ProgressStore& progress,
                  screens::ListLevels list_levels, Destination destination);

    /// Exchanges packets with the server.
    void pump() { link_->pump(); }

    /// Changes screen if the time has come, and hands a match its events. Gives the sounds and
    /// notices that other events call for.
    [[nodiscard]] screens::Intents follow();

    [[nodiscard]] screens::Screen& screen() const { return *screen_; }
    /// Null unless that is the screen.
    [[nodiscard]] screens::MatchScreen* match() const;

    /// Null unless the player has joined.
    [[nodiscard]] client::Client* client();

    [[nodiscard]] const Destination& destination() const { return destination_; }
    /// Gives the server's key, once, after each time that the player has joined another's server.
    [[nodiscard]] std::optional<net::PublicKey> take_proven_key() {
        return std::exchange(proven_key_, {});
    }

    /// The name comes from the settings, so store a new one first.
    void rejoin(const screens::Rejoin& changes);
    void dismiss_results();
    /// Carries out what has been typed after a slash on the player's own server.
    void answer_admins(const Path& data_folder) const;

private:
    enum class SessionScreen : std::uint8_t { Connecting, Lobby, Match, SlowReplay, Results };

    void connect();
    void follow_attempt();
    [[nodiscard]] SessionScreen due(const protocol::Room& room) const;
    void show(SessionScreen showing);
    /// Null if the match's ending has not arrived, or shows nothing that won it.
    [[nodiscard]] std::unique_ptr<screens::Screen>
    make_slow_replay(const client::Client& client) const;
    [[nodiscard]] std::unique_ptr<screens::Screen> make_lobby(const client::Client& client);

    const ui::Fonts* fonts_;
    const profile::Settings* settings_;
    const net::Identity* identity_;
    screens::ListLevels list_levels_;

    // In this order, so that the screen goes before the link, and the link before the server.
    Destination destination_;
    std::unique_ptr<client::Link> link_;
    ladder::Tracker tracker_;
    /// Those that the tracker has had, and no screen yet.
    std::vector<protocol::RoomEvent> events_;
    screens::JoinAttempt attempt_;
    hud::ChatBox chat_;
    std::unique_ptr<screens::Screen> screen_;

    SessionScreen showing_ = SessionScreen::Connecting;
    bool unheard_ = false;
    std::uint8_t match_shown_ = 0;
    std::optional<std::uint8_t> results_dismissed_;
    std::optional<net::PublicKey> proven_key_;
};

} // namespace mazewars::app
