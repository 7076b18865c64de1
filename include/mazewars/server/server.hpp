// The authoritative server: who is in the game, the lobby and its matches. It does no I/O but to
// log.
#pragma once

#include "mazewars/net/listener.hpp"
#include "mazewars/protocol/messages.hpp"
#include "mazewars/replay/recorder.hpp"
#include "mazewars/server/config.hpp"

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace mazewars::sim {
struct World;
}

namespace mazewars::server {

/// What came of a tick, for the caller to send and to store.
struct TickOutput {
    std::vector<net::Datagram> datagrams;
    /// Every event that was broadcast since the last tick, in order.
    std::vector<protocol::RoomEvent> events;
    /// In each tick of a match that began with `MatchSettings::record` on.
    std::optional<replay::RecordedTick> frame;
    /// Of the match that ended in this tick, unless `shut_down` cut it short.
    std::optional<protocol::Outcome> outcome;
    /// The whole list, when it has changed.
    std::optional<std::vector<Ban>> bans;
};

class Server {
public:
    Server(const Config& config, const net::Identity& identity);
    ~Server();
    Server(Server&&) noexcept;
    Server& operator=(Server&&) noexcept;

    /// `arrived` is when the datagram did, which may be before the last tick.
    void receive(const net::Datagram& datagram, Instant arrived);

    /// Call 30 times a second. Each call is one tick of the match, however late it comes.
    [[nodiscard]] TickOutput tick(Instant now);

    /// Does what a host could ask, for a console. The next tick carries the effects.
    Status administer(const protocol::AdminCommand& command);
    /// A notice to everyone.
    void say(std::string_view text);
    /// Lifts the bans whose name or key fingerprint is `who`. Fails if there is none.
    Status unban(std::string_view who);

    /// Ends any match and tells everyone `why`. Tick on until `idle`, or for a second at most.
    void shut_down(std::string_view why);

    /// Ticks will do nothing until a datagram or an AdminCommand comes.
    [[nodiscard]] bool idle() const;

    [[nodiscard]] const protocol::Room& room() const;
    [[nodiscard]] const std::vector<Ban>& bans() const;
    /// Null unless a match is running. For tests and measurements.
    [[nodiscard]] const sim::World* world() const;
    /// Datagrams and messages that were dropped as malformed or forged.
    [[nodiscard]] std::uint64_t dropped() const;
    [[nodiscard]] net::PacketFilter packet_filter() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::server
