#pragma once

#include "bot_eye.hpp"

namespace mazewars::modes::hunt {

/// A bot in one life as a hider: it goes where one more wall looks natural, and keeps still.
class HiderBot {
public:
    explicit HiderBot(const HuntSkill& skill) : skill_(&skill) {}

    [[nodiscard]] bots::MoveIntent play(const bots::Situation& situation, const View& view,
                                        const Report& report);
    /// True once for each taunt that it has decided on.
    [[nodiscard]] bool take_taunt() { return std::exchange(taunts_, false); }

private:
    void look(const bots::Situation& situation, const View& view);
    [[nodiscard]] bool gives_way_to(const bots::Situation& situation, const Avatar& rival) const;
    void choose_place(const bots::Situation& situation, const View& view, int within_steps);
    [[nodiscard]] bool feels_safe(const bots::Situation& situation, const Report& report) const;
    [[nodiscard]] bots::MoveIntent lie_low(const bots::Situation& situation, const View& view,
                                           const Report& report);

    const HuntSkill* skill_;
    std::optional<Cell> place_;
    bots::Route route_;
    /// The route leads to a pickup, and not to `place_`.
    bool fetching_ = false;
    /// Where it has seen others hide, or been given away itself.
    std::vector<Cell> taken_;
    std::vector<Cell> spoilt_;
    /// Where it last saw a seeker.
    std::optional<Cell> danger_;
    bool was_hidden_ = false;
    bool call_parity_ = false;
    bool taunts_ = false;
    Angle gaze_;
    Tick next_thought_at_{};
};

} // namespace mazewars::modes::hunt
