#include "mazewars/bench/render_bench.hpp"
#include "mazewars/render/palette.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace mazewars::bench {
namespace {

const Maze& tour_maze() {
    static const Maze maze = [] {
        constexpr std::array<std::string_view, 13> rows{
            "###########8888888888", //
            "#...........8.......8", //
            "#.###.#.###.8.8...8.8", //
            "#.#...#.............8", //
            "#.#.###.###.8.8...8.8", //
            "#.......#...8.......8", //
            "#.###.###.#.88888.888", //
            "4.4.....4.#.......2.2", //
            "4...4.4...#.22222.2.2", //
            "4.4.....4.#.2.......2", //
            "4.444.444.2.2.222.2.2", //
            "4...................2", //
            "444444444222222222222",
        };
        Maze built(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
        for (const Cell cell : built.cells()) {
            built.set(cell, tile_from_symbol(rows[cell.y][cell.x]).value_or(Tile::Wall));
        }
        return built;
    }();
    return maze;
}

/// The lap's corners, as cells.
constexpr std::array<glm::vec2, 10> tour_corners{
    {{1, 1}, {11, 1}, {11, 3}, {16, 3}, {16, 5}, {17, 5}, {17, 11}, {5, 11}, {5, 5}, {1, 5}}};
constexpr float tour_length = 52;

glm::vec2 on_tour_legs(float distance) {
    distance = glm::mod(distance, tour_length);
    for (std::size_t leg = 0;; leg = (leg + 1) % tour_corners.size()) {
        const glm::vec2 from = tour_corners[leg];
        const glm::vec2 to = tour_corners[(leg + 1) % tour_corners.size()];
        const float length = glm::distance(from, to);
        if (distance <= length) {
            return glm::mix(from, to, distance / length) + 0.5F;
        }
        distance -= length;
    }
}

struct TourStop {
    glm::vec2 position;
    glm::vec2 facing;

    [[nodiscard]] float heading() const { return std::atan2(facing.y, facing.x); }
};

/// Someone `distance` along the lap who goes round `way` (1 or -1), keeping right and weaving.
TourStop tour_stop(float distance, float way) {
    const glm::vec2 here = (on_tour_legs(distance - 0.4F) + on_tour_legs(distance + 0.4F)) / 2.0F;
    const glm::vec2 ahead = glm::normalize(on_tour_legs(distance + way * 1.3F) - here);
    const glm::vec2 right{-ahead.y, ahead.x};
    return {here + right * 0.2F,
            glm::normalize(ahead + right * (0.2F * std::sin(distance * 0.9F)))};
}

/// A shot that was fired `seconds` ago, or the burst where it met a wall.
void add_tour_shot(TourStop from, Colour colour, float seconds, render::Scene& scene) {
    constexpr float speed = 12;
    constexpr float stride = 0.05F;
    glm::vec2 position = from.position;
    for (int step = 0; static_cast<float>(step) * stride < seconds * speed; ++step) {
        position += from.facing * stride;
        if (scene.maze->is_wall({static_cast<int>(position.x), static_cast<int>(position.y)})) {
            scene.bursts.push_back({.position = position - from.facing * stride,
                                    .colour = colour,
                                    .age = seconds - static_cast<float>(step) * stride / speed});
            return;
        }
    }
    scene.shots.push_back({.position = position,
                           .heading = from.heading(),
                           .colour = colour,
                           .flown = seconds * speed});
}

} // namespace

std::vector<render::Scene> render_tour() {
    constexpr int frames = 60;
    constexpr int avatars = 8;
    constexpr float walking_speed = 3;
    constexpr float between_shots = 0.8F;
    std::vector<render::Scene> tour(frames);
    for (int frame = 0; frame < frames; ++frame) {
        const float walked = tour_length * static_cast<float>(frame) / frames;
        const float seconds = walked / walking_speed;
        const TourStop eye = tour_stop(walked, 1);
        render::Scene& scene = tour[frame];
        scene = {.maze = &tour_maze(), .camera = {eye.position, eye.heading()}, .seconds = seconds};
        for (int index = 0; index < avatars; ++index) {
            // Uneven gaps, so that the frames catch avatars at every distance.
            const auto place = static_cast<float>(index);
            const float start = 3 + tour_length * place / avatars + std::sin(place * 2);
            const TourStop stop = tour_stop(start - walked, -1);
            const Colour colour = render::player_colour(index);
            scene.avatars.push_back(
                {.shape = index % 2 == 0 ? render::AvatarShape::Sphere : render::AvatarShape::Cube,
                 .position = stop.position,
                 .heading = stop.heading(),
                 .colour = colour,
                 .in_grace = index == avatars - 1});
            const float since_firing = std::fmod(seconds + start, between_shots);
            const float fired_at = start - walked + since_firing * walking_speed;
            const glm::vec2 muzzle = tour_stop(fired_at, -1).position;
            add_tour_shot({muzzle, glm::normalize(on_tour_legs(fired_at - 3) - muzzle)}, colour,
                          since_firing, scene);
        }
    }
    return tour;
}

} // namespace mazewars::bench
