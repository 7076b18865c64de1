#pragma once

#include "hud_selection.hpp"
#include "mazewars/hud/hints.hpp"

#include <bitset>

namespace mazewars::modes::siege {

/// Teaches the command view in a player's first siege, one step at a time. A step ends when the
/// player has taken it, or, once they can select, has had time to read it.
class CommandHints {
public:
    enum class Step : std::uint8_t { Build, Select, Move, Attack, FirstPerson };

    static constexpr int steps = 5;
    static constexpr Duration step_lasts = 12s;

    void done(Step step) { done_.set(static_cast<std::size_t>(step)); }
    [[nodiscard]] bool finished() const { return done_.all(); }

    /// For each frame in which it is on show. `selected` says whether any of their tanks is.
    void follow(const hud::HudFrame& frame, const Holdings& own, bool selected);
    void draw(ui::DrawList& list, const hud::HudFrame& frame, ui::Vec bottom_centre) const;

private:
    std::bitset<steps> done_;
    std::optional<Step> shown_;
    Duration shown_for_{};
};

} // namespace mazewars::modes::siege
