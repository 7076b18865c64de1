#include "mazewars/hud/mode_hud.hpp"

namespace mazewars::hud {

std::unique_ptr<ModeHud> make_mode_hud(ModeId mode) {
#define MAZEWARS_HUD(name) &modes::name::make_hud,
    constexpr std::array factories{MAZEWARS_ALL_MODES(MAZEWARS_HUD)};
#undef MAZEWARS_HUD
    return factories.at(static_cast<std::size_t>(mode))();
}

} // namespace mazewars::hud
