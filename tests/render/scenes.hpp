// Scenes to draw, and ways to look at the result.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/render/palette.hpp"
#include "mazewars/render/renderer.hpp"
#include "support/catch.hpp"
#include "support/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace mazewars::test {

inline constexpr float half_turn = std::numbers::pi_v<float>;

inline Image picture_of(const render::Scene& scene, render::Theme theme, int width = 160,
                        int height = 90, float scale = 1) {
    Image picture = Image::filled(width, height, Colour{0, 0, 0, 0});
    render::Renderer().draw(scene, theme, picture.canvas(), scale);
    return picture;
}

inline int differing_pixels(const Image& a, const Image& b) {
    int count = 0;
    for (std::size_t index = 0; index < a.pixels.size(); ++index) {
        count += a.pixels[index] != b.pixels[index] ? 1 : 0;
    }
    return count;
}

inline int brightness(Pixel pixel) {
    const Colour colour = Colour::of(pixel);
    return colour.r + colour.g + colour.b;
}

/// The greatest difference in any channel.
inline int colour_gap(Pixel a, Pixel b) {
    const Colour one = Colour::of(a);
    const Colour other = Colour::of(b);
    return std::max(
        {std::abs(one.r - other.r), std::abs(one.g - other.g), std::abs(one.b - other.b)});
}

/// From the west end of row 4.
inline render::Scene looking_east(const Maze& maze) {
    return {.maze = &maze, .camera = {{1.5F, 4.5F}, 0}};
}

/// The pixels that one list of the scene's, such as `&Scene::props`, changes by more than `gap`.
template <typename Thing>
std::vector<Cell> pixels_of(std::vector<Thing> render::Scene::* things, render::Scene scene,
                            render::Theme theme, int gap = 0, int width = 320) {
    const int height = width * 9 / 16;
    const Image with = picture_of(scene, theme, width, height);
    (scene.*things).clear();
    const Image without = picture_of(scene, theme, width, height);
    std::vector<Cell> changed;
    for (const Cell pixel : CellRange{width, height}) {
        if (colour_gap(with.at(pixel.x, pixel.y), without.at(pixel.x, pixel.y)) > gap) {
            changed.push_back(pixel);
        }
    }
    return changed;
}

/// Of the one thing in `things`, which stands three cells east of the camera in the scene's `maze`.
template <typename Thing>
void check_that_walls_hide(std::vector<Thing> render::Scene::* things, render::Scene scene,
                           Maze& maze, render::Theme theme, std::size_t least_pixels) {
    const auto shown = [&] { return pixels_of(things, scene, theme).size(); };
    const std::size_t whole = shown();
    CHECK(whole > least_pixels);

    scene.false_walls = {{{3, 4}}};
    CHECK(shown() == 0);
    scene.false_walls.clear();
    maze.set({3, 4}, Tile::Wall);
    CHECK(shown() == 0);

    scene.camera.position.y = 5;
    (scene.*things)[0].position.y = 4.92F;
    CHECK(shown() > 0);
    CHECK(shown() < whole);
}

inline float share_from(Random& random) {
    return static_cast<float>(random.below(10'000)) / 10'000;
}

/// Pillars of every colour, scattered over a square with no border.
inline Maze pillars(int side, Random& random) {
    Maze maze(side, side, Tile::Floor);
    for (const Cell cell : maze.cells()) {
        if (random.chance(1, 5)) {
            maze.set(cell, wall_tile(random.below(wall_colours)));
        }
    }
    return maze;
}

/// Some of everything, in front of a camera that stands anywhere on the floor.
inline render::Scene busy_scene(const Maze& maze, Random& random) {
    Cell home;
    do {
        home = maze.cell(random.below(maze.area()));
    } while (maze.is_wall(home));
    render::Scene scene{.maze = &maze, .seconds = share_from(random) * 100};
    scene.camera = {glm::vec2(home.x, home.y) + glm::vec2{share_from(random), share_from(random)},
                    share_from(random) * 2 * half_turn, 1 + share_from(random)};
    const auto ahead = [&] {
        const float bearing = scene.camera.heading + share_from(random) * 2 - 1;
        const float reach = share_from(random) * 2;
        return scene.camera.position +
               glm::vec2(std::cos(bearing), std::sin(bearing)) * (reach * reach);
    };
    for (int index = 0; index < 4; ++index) {
        const Colour colour = render::player_colour(random.below(100));
        scene.avatars.push_back(
            {.shape = index % 2 == 0 ? render::AvatarShape::Sphere : render::AvatarShape::Cube,
             .position = ahead(),
             .heading = share_from(random) * 2 * half_turn,
             .colour = colour,
             .in_grace = random.chance(1, 4),
             .morph = random.chance(1, 4) ? share_from(random) : 0});
        scene.shots.push_back({ahead(), share_from(random) * 2 * half_turn, colour, index == 0});
    }
    scene.bursts = {
        {render::Burst::Kind::Hit, ahead(), render::player_colour(0), share_from(random) / 2},
        {render::Burst::Kind::WallImpact, ahead(), render::player_colour(1), 0.1F}};
    const glm::vec2 hideout = ahead();
    scene.false_walls = {{{static_cast<int>(hideout.x), static_cast<int>(hideout.y)}, true}};
    scene.tint = {200, 30, 30, static_cast<std::uint8_t>(random.chance(1, 3) ? 90 : 0)};
    using enum render::Prop::Kind;
    for (const render::Prop::Kind kind : {Flag, Base, Base}) {
        const int team = random.below(4);
        scene.props.push_back(
            {kind, ahead(), share_from(random) * 2 * half_turn, render::player_colour(team), team});
    }
    const render::SceneAvatar& carrier = scene.avatars[0];
    scene.props.push_back(
        {CarriedFlag, carrier.position, carrier.heading, carrier.colour, random.below(4)});
    using Kind = render::Machine::Kind;
    for (const Kind kind : {Kind::Tank, Kind::Tank, Kind::Tank, Kind::Factory, Kind::Beacon}) {
        const int side = random.below(10);
        scene.machines.push_back({.kind = kind,
                                  .position = ahead(),
                                  .heading = share_from(random) * 2 * half_turn,
                                  .aim = share_from(random) * 2 * half_turn,
                                  .colour = render::player_colour(side),
                                  .emblem = side,
                                  .allegiance = static_cast<render::Allegiance>(side % 4),
                                  .health = share_from(random),
                                  .travelled = share_from(random),
                                  .since_fired = share_from(random),
                                  .since_destroyed = random.chance(1, 4)
                                                         ? std::optional(share_from(random))
                                                         : std::nullopt,
                                  .shielded = random.chance(1, 2),
                                  .selected = random.chance(1, 2)});
    }
    scene.shots.push_back({.position = ahead(), .shell = true});
    scene.bursts.push_back({render::Burst::Kind::Blast, ahead(), {}, share_from(random) / 2});
    for (const Power power : powers) {
        scene.pickups.push_back({power, ahead(),
                                 static_cast<render::ScenePickup::State>(random.below(4)),
                                 share_from(random)});
    }
    return scene;
}

} // namespace mazewars::test
