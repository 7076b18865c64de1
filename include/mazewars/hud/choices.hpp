// Controls that step through the values of one of the game's enumerations.
#pragma once

#include "mazewars/ui/widgets.hpp"

#include <array>
#include <string>

namespace mazewars::hud {

/// `name` begins with a small letter of ASCII.
[[nodiscard]] inline std::string capitalised(std::string_view name) {
    return static_cast<char>(name.front() - 'a' + 'A') + std::string(name.substr(1));
}

/// A value's name in settings and on the command line, with a capital.
template <typename Enum>
[[nodiscard]] std::string title_of(Enum value) {
    return capitalised(name_of(value));
}

/// `values` lists the enumeration in order.
template <typename Enum, std::size_t Count>
bool choice_among(ui::Form& form, ui::Rect rect, std::string_view label, Enum& value,
                  const std::array<Enum, Count>& values, const ui::Options& options = {}) {
    ui::Names titles;
    for (const Enum each : values) {
        titles.push_back(title_of(each));
    }
    return ui::choice(form, rect, label, value, titles, options);
}

} // namespace mazewars::hud
