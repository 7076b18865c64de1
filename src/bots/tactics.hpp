// What each role does with its ability.
#pragma once

#include "bots/wits.hpp"

namespace mazewars::bots {

/// Shrinks to dodge between its own shots, to escape, and to come up fast and unheard.
[[nodiscard]] Intent play_sphere(const Situation& situation, Wits& wits);

/// Goes to an alcove or a junction, becomes a wall and waits.
class CubeTactics {
public:
    [[nodiscard]] Intent play(const Situation& situation, Wits& wits);

private:
    void seek_lair(const Situation& situation, Wits& wits);
    void keep_watch(const Situation& situation, const Memory& memory);
    [[nodiscard]] Intent lurk(const Situation& situation, Wits& wits);

    /// Where it is on its way to hide.
    std::optional<Cell> lair_;
    std::optional<Cell> expected_from_;
    Angle watching_;
    Tick watches_until_{};
    Tick gives_up_at_{};
    /// When it may next think of hiding for no reason but habit.
    std::optional<Tick> restless_until_;
};

} // namespace mazewars::bots
