// To add a theme: list it in base/theme.hpp, name it in src/base/theme.cpp and give it a Look here.
// Write its painter in kernels/ (alto_theme.hpp is the shortest) and add its case to `draw_maze` in
// kernels.cpp. Last, give it styles in props.cpp and surfaces in model.cpp. The tests and the
// benchmark take it up from `themes`.
#include "mazewars/render/theme.hpp"

#include "render/look.hpp"

namespace mazewars::render {

const Look& look_of(Theme theme) {
    // A wall colour has the same hue in every theme, so that "the green rooms" stay green.
    static constexpr std::array<Look, themes.size()> looks{{
        // Vector
        {.walls = {0x18c8ff, 0xff3d5a, 0xff8c1a, 0xffd930, 0x3df06a, 0x14f0c8, 0x4a72ff, 0xa855ff,
                   0xff45c8, 0xc4d4f0},
         .floor = 0x090c1c,
         .fog = 0x1a1446,
         .fog_depth = 10,
         .underglow = 0.5F,
         .wall_brightness = 0.16F},
        // Alto
        {.walls = {0x1c1c20, 0xc8283c, 0xd2690f, 0xb89400, 0x23913f, 0x0c9488, 0x2d55c8, 0x7d3cc8,
                   0xc02f96, 0x78808c},
         .floor = 0xfbfaf6,
         .fog = 0xfbfaf6,
         .fog_depth = 26,
         .inked = true},
        // Stone
        {.walls = {0xe0d0b4, 0xe08c78, 0xe6ac78, 0xe4d080, 0x9cc88c, 0x84c8c4, 0x90b0e6, 0xb49ce0,
                   0xdc9cc0, 0xc8d4e6},
         .floor = 0x1c1a1e,
         .fog = 0x1a2840,
         .fog_depth = 6.5F,
         .underglow = 0.06F,
         .wall_brightness = 0.55F},
    }};
    return looks.at(static_cast<std::size_t>(theme));
}

Colour map_colour(Theme theme, Tile tile) {
    const Look& look = look_of(theme);
    return Colour::rgb(is_wall(tile) ? look.walls.at(wall_colour(tile)) : look.floor);
}

Colour outline_colour(Theme theme, Allegiance allegiance) {
    const bool bright = is_bright(theme);
    switch (allegiance) {
    case Allegiance::Own: return Colour::rgb(bright ? 0x101014 : 0xffffff);
    case Allegiance::Ally: return Colour::rgb(bright ? 0x0098a8 : 0x30d8e8);
    case Allegiance::Enemy: return Colour::rgb(bright ? 0xe81830 : 0xff2a3c);
    case Allegiance::Neutral: break;
    }
    return Colour::rgb(bright ? 0x555b66 : 0x05060c);
}

bool is_bright(Theme theme) {
    return look_of(theme).inked;
}

} // namespace mazewars::render
