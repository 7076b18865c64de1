// The rows of options that Host Game and the lobby share, each made from its OptionSpec.
#pragma once

#include "mazewars/rules/settings.hpp"
#include "mazewars/ui/form.hpp"

namespace mazewars::screens {

inline constexpr float option_height = 34;
inline constexpr float option_gap = 6;
inline constexpr float column_gap = 12;

inline ui::Rect next_option(ui::Rect& rows) {
    return rows.cut_top(option_height, option_gap);
}

[[nodiscard]] constexpr float height_of_rows(std::size_t count) {
    return static_cast<float>(count) * (option_height + option_gap) - option_gap;
}

/// These take their rows off the top of `rows`.
void option_rows(ui::Form& form, ui::Rect& rows, std::span<const OptionSpec> group,
                 MatchSettings& game, bool enabled);

/// The mode, its own options, and those of every match and of the bots.
void match_rows(ui::Form& form, ui::Rect& rows, MatchSettings& game, bool enabled);
[[nodiscard]] std::size_t match_row_count(const MatchSettings& game);

bool browsers_toggle(ui::Form& form, ui::Rect rect, bool& on);

[[nodiscard]] bool reroll_button(ui::Form& form, ui::Rect rect, bool enabled);

} // namespace mazewars::screens
