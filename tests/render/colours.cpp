#include "mazewars/render/palette.hpp"
#include "mazewars/render/theme.hpp"
#include "support/catch.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <cmath>

using namespace mazewars;
using namespace mazewars::render;

namespace {

/// Ordinary vision, then protanopia, deuteranopia and tritanopia in the model of Machado, Oliveira
/// and Fernandes. Each is applied to a row of linear red, green and blue.
constexpr std::array<glm::mat3, 4> visions{{
    {1, 0, 0, 0, 1, 0, 0, 0, 1},
    {0.1523F, 1.0526F, -0.2049F, 0.1145F, 0.7863F, 0.0992F, -0.0039F, -0.0481F, 1.0520F},
    {0.3673F, 0.8606F, -0.2280F, 0.2801F, 0.6725F, 0.0474F, -0.0118F, 0.0429F, 0.9689F},
    {1.2555F, -0.0767F, -0.1788F, -0.0784F, 0.9308F, 0.1476F, 0.0047F, 0.6914F, 0.3039F},
}};

glm::vec3 cielab(Colour colour, const glm::mat3& vision) {
    const auto linear = [](float level) {
        return level < 11 ? level / 255 / 12.92F : std::pow((level / 255 + 0.055F) / 1.055F, 2.4F);
    };
    const auto felt = [](float share) {
        return share > 0.008856F ? std::cbrt(share) : 7.787F * share + 16.0F / 116;
    };
    constexpr glm::mat3 to_xyz_over_white{0.4339F, 0.3762F, 0.1899F, 0.2126F, 0.7152F,
                                          0.0722F, 0.0178F, 0.1095F, 0.8728F};
    const glm::vec3 seen = glm::vec3{linear(colour.r), linear(colour.g), linear(colour.b)} * vision;
    const glm::vec3 xyz = glm::clamp(seen, 0.0F, 1.0F) * to_xyz_over_white;
    return {116 * felt(xyz.y) - 16, 500 * (felt(xyz.x) - felt(xyz.y)),
            200 * (felt(xyz.y) - felt(xyz.z))};
}

/// The CIE76 difference for whichever vision finds it least. About 2 is just noticeable.
float least_difference(Colour a, Colour b) {
    float least = 1000;
    for (const glm::mat3& vision : visions) {
        least = std::min(least, glm::distance(cielab(a, vision), cielab(b, vision)));
    }
    return least;
}

} // namespace

TEST_CASE("the simulation confuses a red and a green that ordinary vision does not") {
    const Colour red = Colour::rgb(0xd04020);
    const Colour green = Colour::rgb(0x609010);
    CHECK(glm::distance(cielab(red, visions[0]), cielab(green, visions[0])) > 60);
    CHECK(least_difference(red, green) < 10);
}

TEST_CASE("players' colours stay apart under each kind of colour blindness") {
    for (int one = 0; one < player_colours; ++one) {
        for (int other = 0; other < one; ++other) {
            CAPTURE(one, other);
            CHECK(least_difference(player_colour(one), player_colour(other)) > 20);
        }
    }
    CHECK(player_colour(player_colours + 3) == player_colour(3));
}

TEST_CASE("teams' colours stay further apart still") {
    constexpr std::array teams{Team::Blue, Team::Orange, Team::Pink, Team::Green};
    static_assert(teams.size() == max_teams);
    for (const Team one : teams) {
        for (const Team other : teams) {
            CAPTURE(one, other);
            CHECK((one == other || least_difference(team_colour(one), team_colour(other)) > 28));
        }
    }
}

TEST_CASE("every wall stands out from the floor on every theme's map") {
    const Theme theme = GENERATE(from_range(themes));
    for (int colour = 0; colour < wall_colours; ++colour) {
        CAPTURE(name_of(theme), colour);
        CHECK(least_difference(map_colour(theme, wall_tile(colour)),
                               map_colour(theme, Tile::Floor)) > 30);
    }
    CHECK(is_bright(theme) == (cielab(map_colour(theme, Tile::Floor), visions[0]).x > 50));
}

TEST_CASE("themes keep the names that settings store") {
    CHECK(name_of(Theme::Vector) == "vector");
    CHECK(name_of(Theme::Alto) == "alto");
    CHECK(name_of(Theme::Stone) == "stone");
}
