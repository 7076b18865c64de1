#include "mazewars/base/theme.hpp"

namespace mazewars {

std::string_view name_of(Theme theme) {
    constexpr std::array<std::string_view, themes.size()> names{"vector", "alto", "stone"};
    return names.at(static_cast<std::size_t>(theme));
}

} // namespace mazewars
