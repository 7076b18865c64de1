// Leaning out from behind a corner: to see what made a sound, and to fire from cover.
#pragma once

#include "bots/combat.hpp"
#include "bots/goals.hpp"

namespace mazewars::bots {

/// An outside corner of a wall.
struct Corner {
    Point tip;
    /// The diagonal from the tip into the wall, such as {1, -1}.
    Cell inward;
};

/// Chooses a corner, and holds it for a moment.
class Peeker {
public:
    /// How to play this tick from behind a corner, or nothing if it plays in the open.
    [[nodiscard]] std::optional<MoveIntent> play(const Situation& situation, const Memory& memory,
                                                 const Goals& goals, Fighter& fighter);

    [[nodiscard]] bool at_corner() const { return corner_.has_value(); }

private:
    void take_cover(const Situation& situation, const Target& target);
    void check_next_turn(const Situation& situation, const Goals& goals);
    void hold(const Situation& situation, const Corner& corner, Point watched);

    std::optional<Corner> corner_;
    /// Where the opponent is, or is expected.
    Point watched_;
    Tick held_since_{};
    /// When it moves on, unless it sees someone.
    Tick holds_until_{};
    /// When it may next think of a corner.
    Tick rests_until_ = Tick::min();
    /// The last cell in which it looked for a turn ahead.
    Cell checked_in_;
};

} // namespace mazewars::bots
