#include "mazewars/base/theme.hpp"

namespace mazewars {

std::string_view name_of(Theme theme) {
    constexpr std::array<std::string_view, themes.size()> names{"vector", "alto", "stone"};
    return names.at(static_cast<std::size_t>(theme));
}

std::optional<Theme> theme_named(std::string_view name) {
    for (const Theme theme : themes) {
        if (name_of(theme) == name) {
            return theme;
        }
    }
    return std::nullopt;
}

} // namespace mazewars
