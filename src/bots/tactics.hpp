// What each role does with its ability.
#pragma once

#include "bots/brain.hpp"

namespace mazewars::bots {

/// Shrinks to dodge between its own shots, to escape, and to come up fast and unheard.
[[nodiscard]] MoveIntent play_sphere(const Situation& situation, Brain& brain);

/// Goes to an alcove or a junction, becomes a wall and waits.
class CubeTactics {
public:
    [[nodiscard]] MoveIntent play(const Situation& situation, Brain& brain);

private:
    void seek_lair(const Situation& situation, Brain& brain);
    void keep_watch(const Situation& situation, const Memory& memory);
    [[nodiscard]] MoveIntent lurk(const Situation& situation, Brain& brain);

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
