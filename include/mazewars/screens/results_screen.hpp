#pragma once

#include "mazewars/hud/podium.hpp"
#include "mazewars/protocol/room.hpp"
#include "mazewars/render/theme.hpp"
#include "mazewars/screens/screen.hpp"

#include <memory>
#include <optional>

namespace mazewars::screens {

/// The final leaderboard. "Back to lobby" and Escape yield `Back`; "Main menu" yields `Leave`.
class ResultsScreen : public Screen {
public:
    /// `room` has an outcome, and outlives the screen. `me` is the member whose window this is.
    ResultsScreen(const ui::Fonts& fonts, const protocol::Room& room, PlayerId me,
                  render::Theme theme);
    ~ResultsScreen() override;

    [[nodiscard]] std::string_view name() const override { return "final leaderboard"; }

private:
    void respond(ui::Form& form, Intents& intents) override;

    const protocol::Room* room_;
    /// A copy, since the next match clears the room's.
    protocol::Outcome outcome_;
    PlayerId me_;
    std::unique_ptr<hud::Podium> podium_;
    std::optional<Instant> opened_;
    bool leaving_ = false;
};

} // namespace mazewars::screens
