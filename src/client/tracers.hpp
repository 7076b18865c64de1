// The shots on a client's screen.
//
// Lag compensation tests a shot against where each player was at each moment of the match's clock.
// One screen shows two such moments: the others interpolated in the past, and the player predicted
// in the future. So the player's own shots fly on the others' time, and what they touch here is
// what the server counts. The others' shots fly on the player's time, so that a dodge here is a
// dodge there; they leave the muzzle first, and hurry until they have caught up. So do shells that
// could reach the player; the rest fly on the time of the entities between which they pass.
//
// A bounce is predicted, whoever fired, or the shot would wait at the wall for a round trip. The
// server's Shot takes the place of the predicted one when it comes.
#pragma once

#include "mazewars/client/interpolated_view.hpp"

#include <array>
#include <vector>

namespace mazewars::client {

/// The local player, as a target for the others' shots.
struct LocalHitbox {
    PlayerId id{};
    Side side = Side::None;
    /// The moment at which the server will have the player where the screen does.
    MatchTime now{};
    /// Empty for a spectator, in grace, and while down.
    std::optional<Point> position;
    Fixed radius;
};

class Tracers {
public:
    /// `maze` must outlive it.
    Tracers(const Maze& maze, PlayerId player, ModeId mode)
        : maze_(&maze), player_(player), mode_(mode) {}

    void add_own(const Shot& shot);
    /// Takes back the own shots fired since `hit`: a player who is down or has respawned cannot
    /// fire.
    void withdraw_own(Tick hit);
    /// Takes in the others' shots from the newest snapshot, and where the player's own struck.
    void learn(const View& view);

    /// Flies every shot on to this frame. `interpolated` has its `now` and its avatars, and is
    /// given its shots, tracers and impacts. `teams` has each player's, by id.
    void advance(InterpolatedView& interpolated, const LocalHitbox& player,
                 const std::array<Team, max_members>& teams);

private:
    struct TrackedShot {
        Shot shot;
        Subtick meets_wall{};
        bool own = false;
        /// How far along the match's clock it has been drawn. Empty before its first frame.
        std::optional<MatchTime> drawn_to;
        std::optional<Impact> impact;
        /// The newest snapshot has it, so it must not be forgotten and then learned again.
        bool in_snapshot = false;
        /// Of a predicted rebound: when the last Shot before it that was not predicted was fired.
        std::optional<Subtick> follows;
    };

    [[nodiscard]] bool confirm_rebound(const Shot& shot);
    [[nodiscard]] std::optional<TrackedShot> predict_rebound(const TrackedShot& tracked) const;

    void fly_own(TrackedShot& tracked, const InterpolatedView& interpolated,
                 const std::array<Team, max_members>& teams) const;
    void stop_at_entities(TrackedShot& tracked, MatchTime from, const View& view, Side side) const;
    void fly_other(TrackedShot& tracked, const InterpolatedView& interpolated, MatchTime elapsed,
                   const LocalHitbox& player, bool harmless) const;

    const Maze* maze_;
    PlayerId player_;
    ModeId mode_;
    std::vector<TrackedShot> shots_;
    /// Of the frame before.
    std::optional<MatchTime> then_;
    View others_then_;
    std::optional<Point> player_then_;
};

} // namespace mazewars::client
