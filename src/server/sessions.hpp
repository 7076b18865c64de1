// The connections: which member each one is, and how they come and go.
#pragma once

#include "mazewars/net/endpoint.hpp"
#include "server/access_control.hpp"
#include "server/departures.hpp"
#include "server/game.hpp"

#include <map>
#include <set>

namespace mazewars::server {

struct Session {
    net::ConnectionHandle connection{};
    net::PublicKey key;
    /// As when it was let in.
    std::optional<net::Address> address;
    /// When it opened, and then when its Hello came.
    Instant since;
    /// While it waits to be let in.
    std::optional<protocol::Hello> hello;
    /// The `Game::level_revision` last sent to it, and the `acknowledged_bytes` of its connection
    /// at which that has arrived.
    std::optional<std::uint64_t> level_sent;
    std::uint64_t level_ends_at = 0;
    /// Once it is in.
    std::optional<PlayerId> id;
    /// When the person last did anything.
    Instant active_at;
    RateLimiter requests{20, 200ms};
    RateLimiter orders{40, 50ms};
    RateLimiter chat{8, 1s};
    /// Limits the warnings about exceeding the first two, so that a flood is not amplified.
    RateLimiter warnings{1, 2s};
};

class Sessions {
public:
    /// A connection that has said no Hello by then is closed.
    static constexpr Duration hello_timeout = 15s;
    /// From the Hello, for the maze to arrive. It allows for the largest at 48 kbit/s.
    static constexpr Duration loading_timeout = 60s;
    /// Someone with the key and name of a member is that member back from a crash, if the old
    /// connection stays silent this long. If it speaks, they are a second window.
    static constexpr Duration takeover_silence = 1500ms;
    /// With nobody here for this long, the table of wins starts afresh.
    static constexpr Duration evening_ends_after = 1h;

    Sessions(net::Endpoint& endpoint, Game& game, AccessControl& access, std::string motd)
        : endpoint_(endpoint), game_(game), access_(access), motd_(std::move(motd)) {}

    void open(const net::Opened& opened, Instant now);
    void closed(const net::Closed& closed, Instant now);
    /// Closes the connection, which ends `session`. `did` completes a notice: "Ada was kicked".
    void expel(const Session& session, const Refusal& refusal, std::string_view did);

    /// Expels every member with this key but the host. A kick keeps the key out for a minute, even
    /// if they have left.
    void expel_key(const net::PublicKey& key, const Refusal& refusal, std::string_view did);

    /// Answers the Hellos that can be, and runs the timers.
    void admit_waiting(Instant now);
    /// Call before each tick of the game. Whoever lacks the maze as the countdown ends is sent
    /// away, and keeps their place as after an outage.
    void dismiss_unloaded();
    /// Takes those who have done nothing for the idle limit out of a match. Call before each tick.
    void remove_idlers(Instant now);
    /// Brings the members' standing as admins up to date, and the list of bans that they have.
    void update_admins();
    void set_motd(std::string motd) { motd_ = std::move(motd); }
    [[nodiscard]] const std::string& motd() const { return motd_; }
    void tell_motd(const Session& session);
    [[nodiscard]] const Departures& departures() const { return departures_; }
    void set_muted(const Session& session, bool muted);

    /// Sends everyone what the game has announced.
    void publish();
    [[nodiscard]] std::vector<protocol::RoomEvent> take_published() {
        return std::exchange(published_, {});
    }
    /// Sends one session a message, behind all that has been announced so far.
    void tell(const Session& session, const protocol::ServerMessage& message);

    /// Null if there is none.
    [[nodiscard]] Session* find(net::ConnectionHandle connection);
    [[nodiscard]] Session* find(PlayerId id);
    [[nodiscard]] bool empty() const { return sessions_.empty(); }
    /// Nothing once the transport has closed its connection.
    [[nodiscard]] std::optional<net::Address> address_of(const Session& session) const {
        return endpoint_.address(session.connection);
    }
    /// Whether someone who was cut off may still come back to this match.
    [[nodiscard]] bool awaits_anyone() const {
        return departures_.awaits_anyone_in(game_.room().match_number);
    }

    /// Calls `visit(session, id)` for each that is in.
    template <typename Visit>
    void for_each_member(Visit visit) const {
        for (const auto& [connection, session] : sessions_) {
            if (session.id) {
                visit(session, *session.id);
            }
        }
    }

private:
    void consider(Session& session, const protocol::Hello& hello, Instant now);
    [[nodiscard]] std::optional<Refusal> screen(const Session& session,
                                                const protocol::Hello& hello,
                                                const std::string& name, Instant now);
    [[nodiscard]] bool is_idle(const Session& session, Instant now) const;
    /// Drops the spectator, or else the player, who has been idle longest. False if none is idle.
    bool drop_idlest(bool spectator, Instant now);
    void drop_idle(const Session& session);
    void send_bans(const Session& session);
    void send_level(Session& session);
    void note_level_sent(Session& session);
    [[nodiscard]] bool is_loading(const Session& session) const;
    [[nodiscard]] Session* namesake(const std::string& name);
    void admit(Session& session, protocol::Member member, const BadgeWish& wish);
    void end(const Session& session, std::string_view did, bool cut_off);

    net::Endpoint& endpoint_;
    Game& game_;
    AccessControl& access_;
    std::string motd_;
    /// Of the present tick.
    Instant now_;
    std::map<net::ConnectionHandle, Session> sessions_;
    std::vector<protocol::RoomEvent> published_;
    /// The message that joiners are sent first, and the `Game::level_revision` that it holds.
    Bytes level_message_;
    std::optional<std::uint64_t> level_encoded_;
    Departures departures_;
    Instant last_company_;
    /// So that leaving and coming back does not undo a mute. Only the host adds to it.
    std::set<net::PublicKey> muted_;
};

} // namespace mazewars::server
