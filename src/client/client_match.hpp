// The client's side of one match: snapshots and controls in, commands and an InterpolatedView out.
// The player's own body is predicted, and everyone else is interpolated.
#pragma once

#include "client/clocks.hpp"
#include "client/prediction.hpp"
#include "client/tracers.hpp"
#include "mazewars/client/client.hpp"
#include "mazewars/protocol/snapshot.hpp"

#include <utility>

namespace mazewars::client {

class ClientMatch {
public:
    /// `room` and `health`, whose totals this adds to, must outlive it.
    ClientMatch(const protocol::Room& room, PlayerId id, LinkHealth& health);
    /// Its parts refer to its maze.
    ClientMatch(const ClientMatch&) = delete;
    ClientMatch& operator=(const ClientMatch&) = delete;

    void receive(ByteView snapshot, Instant now);
    void steer(const Command& controls);
    void set_paused(bool paused, Instant now) { clock_.set_paused(paused, now); }

    /// Moves on to `now`, and gives a command batch if one is due.
    [[nodiscard]] std::optional<Bytes> advance(Instant now);

    [[nodiscard]] bool paused() const { return clock_.paused(); }
    [[nodiscard]] Angle heading() const { return controls_.heading; }
    [[nodiscard]] const InterpolatedView* interpolated() const {
        return interpolated_ ? &*interpolated_ : nullptr;
    }
    [[nodiscard]] const protocol::Snapshot* snapshot() const { return snapshots_.newest(); }

private:
    /// Counts each unbroken spell of stalling once.
    struct StallCounter {
        bool stalled = false;

        void note(bool now, LinkHealth& health) {
            health.stalls += !std::exchange(stalled, now) && now ? 1 : 0;
        }
    };

    void reconcile(const Self& self, const protocol::Snapshot& snapshot);
    void run_command(Prediction& prediction, MatchTime seen_at);
    void draw(MatchTime now, Duration elapsed);

    const protocol::Room& room_;
    /// A copy, so that no RoomEvent can change it under a prediction.
    Maze maze_;
    PlayerId id_;
    std::uint8_t number_;
    LinkHealth& health_;

    protocol::SnapshotReader snapshots_;
    Instant newest_arrived_;
    /// The jitter buffer: the oldest first, from the last one before the moment shown.
    std::deque<View> views_;
    PausableClock clock_;
    PlayoutClock playout_;
    CommandClock command_clock_;
    std::optional<Instant> last_advance_;

    Command controls_;
    /// Pressed since the last command.
    bool fire_tapped_ = false;
    bool ability_tapped_ = false;
    /// Empty for a spectator.
    std::optional<Prediction> prediction_;
    std::uint8_t life_ = 0;
    /// How far the predicted player is ahead of the interpolated others. A running mean.
    MatchTime lead_{};
    /// As of the newest snapshot: the commands that the server guessed, and how far those and the
    /// applied ones fall short of the match's clock.
    Step late_{};
    Step time_lost_{};
    /// The server has held the player still for want of commands; the others stand still here for
    /// want of snapshots.
    StallCounter held_up_;
    StallCounter starved_;

    Tracers tracers_;
    std::optional<InterpolatedView> interpolated_;
};

} // namespace mazewars::client
