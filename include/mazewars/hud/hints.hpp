#pragma once

#include "mazewars/hud/hud_frame.hpp"

#include <span>

namespace mazewars::hud {

/// Some keys and what they do; with no keys, a line of advice.
struct Tip {
    std::vector<std::string> keys;
    std::string_view words;
};
using TipRow = std::vector<Tip>;

/// With the keys that the player has in hand for `actions`.
[[nodiscard]] Tip tip_for(const HudFrame& frame, std::initializer_list<profile::Action> actions,
                          std::string_view words);
/// The same for what a gamepad does with its left stick.
[[nodiscard]] Tip walking_tip(const HudFrame& frame, std::initializer_list<profile::Action> actions,
                              std::string_view words);
/// How to walk, and how to turn.
[[nodiscard]] TipRow moving_tips(const HudFrame& frame);

/// On one plate.
void draw_tips(ui::DrawList& list, std::span<const TipRow> rows, ui::Vec bottom_centre,
               const HudPalette& palette, float opacity);

/// A first match's lessons, one after the other: the controls, then each role's ability when it is
/// first played. One that has had its time is marked as seen, and never shown again.
class Hints {
public:
    static constexpr Duration lesson_lasts = 12s;

    /// For each frame in which the hints are on show. Gives the flag to set once a lesson has had
    /// its time, and otherwise null.
    [[nodiscard]] profile::HintFlag follow(const HudFrame& frame);
    void draw(ui::DrawList& list, const HudFrame& frame, ui::Vec bottom_centre) const;

private:
    struct Lesson {
        /// Empty for the controls.
        std::optional<Role> role;

        friend bool operator==(const Lesson&, const Lesson&) = default;
    };

    [[nodiscard]] static std::optional<Lesson> lesson_due(const HudFrame& frame,
                                                          const profile::HintsSeen& seen);

    std::optional<Lesson> lesson_;
    Duration shown_for_{};
};

} // namespace mazewars::hud
