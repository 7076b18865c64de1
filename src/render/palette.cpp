#include "mazewars/render/palette.hpp"

#include <array>

namespace mazewars::render {

Colour player_colour(int index) {
    // Spread in lightness as well as hue: tests/render/colours.cpp measures how far apart they are.
    static constexpr std::array<std::uint32_t, player_colours> colours{
        0x3b98fb, 0xff9a28, 0xd41a98, 0x40f8a0, 0xfffa00,
        0x7a42ff, 0xd42505, 0xc4ffff, 0xb9b3ec, 0x3c8055};
    return Colour::rgb(colours[static_cast<unsigned>(index) % colours.size()]);
}

Colour team_colour(Team team) {
    // The first players' colours are the teams', in the same order.
    return team == Team::None ? Colour::rgb(0xa0a6b4) : player_colour(index_of(team) - 1);
}

} // namespace mazewars::render
