#include "mazewars/rules/mode_spec.hpp"

#include <algorithm>

namespace mazewars {

const ModeSpec& spec_of(ModeId mode) {
#define MAZEWARS_SPEC(name) &modes::name::spec,
    static constexpr std::array specs{MAZEWARS_ALL_MODES(MAZEWARS_SPEC)};
#undef MAZEWARS_SPEC
    return *specs.at(static_cast<std::size_t>(mode));
}

std::string_view name_of(ModeId mode) {
    return all_mode_names.at(static_cast<std::size_t>(mode));
}

std::optional<ModeId> mode_named(std::string_view name) {
    const auto place = std::ranges::find(all_mode_names, name) - all_mode_names.begin();
    return place < std::ssize(all_mode_names) ? std::optional(static_cast<ModeId>(place))
                                              : std::nullopt;
}

} // namespace mazewars
