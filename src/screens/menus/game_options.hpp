// The rows of settings that Host Game and the lobby share. Each function takes its rows off the top
// of `rows`.
#pragma once

#include "mazewars/protocol/room.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

inline constexpr float option_height = 34;
inline constexpr float option_gap = 6;
inline constexpr float column_gap = 12;

inline ui::Rect next_option(ui::Rect& rows) {
    return rows.cut_top(option_height, option_gap);
}

inline constexpr int bot_option_count = 3;
void bot_options(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game, bool enabled);

inline constexpr int rule_option_count = 5;
void rule_options(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game, bool enabled);

inline constexpr int access_option_count = 3;
void access_options(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game, bool enabled);

/// One row, for a generated maze.
void difficulty_option(ui::Form& form, ui::Rect& rows, protocol::MatchSettings& game, bool enabled);
void reroll_button(ui::Form& form, ui::Rect rect, protocol::MatchSettings& game, bool enabled);

} // namespace mazewars::screens
