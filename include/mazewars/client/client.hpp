// The game client, for a stay on one server: joining, the lobby and its matches. It does no
// I/O.
//
// Each frame: `receive` what has arrived, `steer`, `update`, send what that gives, draw
// `interpolated`.
//
// Only `add_address`, `receive`, `update`, `keep_alive` and `leave` touch the connection. So one
// lock round those lets a second thread call `receive` and `keep_alive` while the first is busy
// elsewhere.
#pragma once

#include "mazewars/client/interpolated_view.hpp"
#include "mazewars/client/last_match.hpp"
#include "mazewars/net/endpoint.hpp"
#include "mazewars/protocol/messages.hpp"
#include "mazewars/protocol/snapshot.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mazewars::client {

struct Joining {
    net::ConnectOptions server;
    protocol::Hello hello;
    /// Whether to join again, unasked, after losing a connection that may come back.
    bool reconnect = false;
};

/// `Loading` has an encrypted connection, and waits for the maze and a place. A client that
/// reconnects goes back to `Connecting`, with an empty room.
enum class Stage : std::uint8_t { Connecting, Loading, Joined, Ended };

/// Why the connection ended.
struct Ending {
    net::CloseCause cause = net::CloseCause::Local;
    /// Present if the server or this client closed it on purpose.
    std::optional<protocol::DisconnectReason> reason;
    /// The cause and what to do about it, for the player.
    std::string text;
};

struct LinkHealth {
    net::ConnectionStats stats;
    /// The connection is on its `fallback` path.
    bool relayed = false;
    /// Totals for this stay.
    std::uint64_t snapshots = 0;
    std::uint64_t shots_fired = 0;
    /// Mispredictions: times that reconciliation moved the player over 0.05 cells from the
    /// prediction, respawns aside.
    std::uint64_t corrections = 0;
    /// Times that the player stood still on the others' screens for want of commands, or the others
    /// on this one for want of snapshots.
    std::uint64_t stalls = 0;
    std::uint64_t malformed = 0;
};

class Client {
public:
    /// Events that `take_events` has not taken are dropped beyond this, the oldest first.
    static constexpr std::size_t max_waiting_events = 1024;

    /// The most that `keep_alive` puts aside. The connection overflows soon after.
    static constexpr std::size_t max_deferred_bytes = std::size_t{16} << 20;

    Client(const net::Identity& identity, Joining joining);
    ~Client();
    Client(Client&&) noexcept;
    Client& operator=(Client&&) noexcept;

    /// Another address at which the server may answer directly.
    void add_address(const net::Address& address);
    void receive(const net::Datagram& datagram, Instant now);

    /// Acts on what has arrived, runs the commands that are due, and gives what is to be sent.
    [[nodiscard]] std::vector<net::Datagram> update(Instant now);

    /// In place of `update` while the program is stalled: gives the heartbeats and acks to send,
    /// drops snapshots, and puts reliable messages aside for the next `update`.
    [[nodiscard]] std::vector<net::Datagram> keep_alive(Instant now);

    /// What the player is doing from now until the next call. A press of `fire` or `ability` too
    /// short to meet a command is kept for the next one. `seen_at` is the client's to fill.
    void steer(const Command& controls);
    /// The heading last steered, or the one that a respawn gave. Add the mouse's turn to this.
    [[nodiscard]] Angle heading() const;

    /// These three do nothing before `Joined`. A refusal comes back as a line of chat.
    void request(const protocol::Request& request);
    void give_order(const Order& order);
    /// The server ignores it unless the player is in charge.
    void administer(const protocol::AdminCommand& command);
    /// Hides, or shows again, what the player of this name says from now on.
    void ignore(const std::string& name, bool ignored);
    [[nodiscard]] bool ignores(const std::string& name) const;

    /// Disconnects. The next `update` tells the server.
    void leave();

    [[nodiscard]] Stage stage() const;
    /// Present once the stage is `Ended`.
    [[nodiscard]] const std::optional<Ending>& ending() const;
    /// Why the last connection was lost, for as long as the client is joining again.
    [[nodiscard]] const std::optional<Ending>& interruption() const;
    /// The share of the maze that has arrived, from 0 to 1, while the stage is `Loading`.
    [[nodiscard]] float loaded() const;
    /// Present once the server has proved it, and when it has changed.
    [[nodiscard]] const std::optional<net::PublicKey>& server_key() const;

    /// Complete from `Joined` on. Its address lasts as long as the client, even through a move.
    [[nodiscard]] const protocol::Room& room() const;
    /// Null unless the stage is `Joined`.
    [[nodiscard]] const protocol::Member* me() const;
    /// What has changed the room since the last call, from `Joined` on: for feeds and sounds.
    [[nodiscard]] std::vector<protocol::RoomEvent> take_events();
    /// Empty unless the player is in charge.
    [[nodiscard]] const std::vector<protocol::BanEntry>& bans() const;
    /// Its address lasts as long as the room's.
    [[nodiscard]] const LastMatch& last_match() const;

    /// As of the last `update`, but for the eye's heading, which follows `steer` at once. Null
    /// outside a match and before its first snapshot.
    [[nodiscard]] const InterpolatedView* interpolated() const;
    /// The newest, as it came; null whenever `interpolated` is. For tests and measurements.
    [[nodiscard]] const protocol::Snapshot* snapshot() const;
    /// Whether the server has paused the match. `interpolated` stands still meanwhile.
    [[nodiscard]] bool paused() const;
    [[nodiscard]] LinkHealth health() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace mazewars::client
