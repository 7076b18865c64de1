#pragma once

#include "mazewars/hud/hud_frame.hpp"

namespace mazewars::hud {

/// A first match's lessons, one after the other: the controls, then each role's ability when it is
/// first played. One that has had its time is marked as seen, and never shown again.
class Hints {
public:
    static constexpr Duration lesson_lasts = 12s;

    using Flag = bool profile::HintsSeen::*;

    /// For each frame in which the hints are on show. Gives the flag to set once a lesson has had
    /// its time, and otherwise null.
    [[nodiscard]] Flag follow(const HudFrame& frame);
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
