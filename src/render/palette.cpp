#include "mazewars/render/palette.hpp"

#include <array>

namespace mazewars::render {

Colour player_colour(int index) {
    static constexpr std::array<std::uint32_t, player_colours> colours{
        0x38b6ff, 0xff8a1f, 0xe0368f, 0x19b37d, 0xffe93b,
        0x5b5bff, 0xd92b1c, 0xb8fff0, 0xd9a3ff, 0x8a8f2a};
    return Colour::rgb(colours[static_cast<unsigned>(index) % colours.size()]);
}

Colour team_colour(Team team) {
    // The first players' colours are the teams', in the same order.
    return team == Team::None ? Colour::rgb(0xa0a6b4) : player_colour(index_of(team) - 1);
}

} // namespace mazewars::render
