#pragma once

#include "screens/match/frame.hpp"

namespace mazewars::screens::hud {

/// A first match's lessons, one after the other: the controls, then each role's ability when it is
/// first played. One that has had its time is marked as seen, and never shown again.
class Hints {
public:
    static constexpr Duration lesson_lasts = 12s;

    /// For each frame in which the hints are on show. True if it has changed `seen`.
    [[nodiscard]] bool follow(const Frame& frame, profile::HintsSeen& seen);
    void draw(ui::DrawList& list, const Frame& frame, ui::Vec bottom_centre) const;

private:
    enum class Lesson : std::uint8_t { None, Controls, Sphere, Cube };

    Lesson lesson_ = Lesson::None;
    Duration shown_for_{};
};

} // namespace mazewars::screens::hud
