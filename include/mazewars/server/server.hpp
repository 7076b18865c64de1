// The authoritative server: who is in the game, the lobby and its matches. It does no I/O but to
// log.
#pragma once

#include "mazewars/net/endpoint.hpp"
#include "mazewars/net/packet_filter.hpp"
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

/// A command for the console, from an admin in the game or outside it. `Server::answer` replies.
struct RemoteLine {
    net::ConnectionHandle from{};
    /// Their name if they have joined, and their fingerprint.
    std::string who;
    std::string text;
};

struct BanOrder {
    static constexpr std::size_t max_reason_bytes = 80;

    /// As for `member_called`; or the name or fingerprint of someone who has just left.
    std::string who;
    bool by_address = false;
    std::optional<std::chrono::minutes> length;
    std::string reason;
};

/// By name, or by number as in "#3".
Result<protocol::Member> member_called(const protocol::Room& room, std::string_view who);

/// What came of a tick, for the caller to send and to store.
struct TickOutput {
    std::vector<net::Datagram> datagrams;
    /// Every event that was broadcast since the last tick, in order.
    std::vector<protocol::RoomEvent> events;
    /// In each tick of a match that began with `MatchSettings::record` on.
    std::optional<replay::RecordedTick> frame;
    /// Of the match that ended in this tick, unless it is void or `shut_down` cut it short.
    std::optional<protocol::Outcome> outcome;
    /// The whole list, when it has changed.
    std::optional<std::vector<Ban>> bans;
    /// An encoded `protocol::Summary`, at first and when the room has changed.
    std::optional<Bytes> summary;
    std::vector<RemoteLine> remote_lines;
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
    Result<Ban> ban(const BanOrder& order);
    Status pause(bool paused);
    Status move_to_team(PlayerId id, Team team);
    Status shuffle_teams();
    void lock_teams(bool locked);
    /// For one match, after which the rotation goes on. No level stands for a generated maze.
    void queue_level(std::optional<Level> level);

    /// What it runs by now: its settings, password, admins, message of the day and
    /// `ready_to_start`.
    [[nodiscard]] Config config() const;
    /// Takes those from `config`. Nobody is disconnected.
    void reconfigure(const Config& config);
    /// Takes its levels and its rotation. The same rotation as before keeps its place.
    void set_rotation(const Config& config);
    /// The rotation, as lines of text.
    [[nodiscard]] std::string rotation() const;
    /// Empty for a bot.
    [[nodiscard]] std::string fingerprint_of(PlayerId id) const;

    void answer(net::ConnectionHandle asker, const Result<std::string>& reply);
    /// To everyone, under the server's own name.
    void say(std::string_view text);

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
