#include "mazewars/screens/backdrop.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/render/palette.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

namespace mazewars::screens {
namespace {

/// The flight is planned in an ordinary maze, and flown in one this many times as wide.
constexpr int widening = 2;
/// In the plan's cells a second.
constexpr double flight_speed = 0.3;
constexpr double passer_by_speed = 0.45;
constexpr int passers_by = 20;
constexpr double seconds_to_dim = 0.25;

glm::vec2 middle_of(Cell cell) {
    return {static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F};
}

float heading_along(glm::vec2 offset) {
    return std::atan2(offset.y, offset.x);
}

Maze without_dead_ends(Maze maze) {
    for (bool filled = true; std::exchange(filled, false);) {
        for (const Cell cell : maze.cells()) {
            if (maze.is_floor(cell) && exits(maze, cell) < 2) {
                maze.set(cell, Tile::Wall);
                filled = true;
            }
        }
    }
    return maze;
}

Maze widened(const Maze& plan) {
    Maze maze(plan.width() * widening, plan.height() * widening);
    for (const Cell cell : maze.cells()) {
        maze.set(cell, plan.at({cell.x / widening, cell.y / widening}));
    }
    return maze;
}

/// Wanders without turning back, mostly toward the longest view, until it has made a round trip.
std::vector<Cell> round_trip(const Maze& plan, Random random) {
    constexpr std::size_t long_enough = 300;
    const Maze loops = without_dead_ends(plan);
    Cell here;
    for (const Cell cell : loops.cells()) {
        here = loops.is_floor(cell) ? cell : here;
    }
    std::vector<Cell> walk;
    std::map<std::pair<Cell, int>, std::size_t> first_passed;
    for (int side = 0;; here = here + sides[side]) {
        std::pair best{0, (side + 2) % 4};
        for (const int way : {side, (side + 1) % 4, (side + 3) % 4}) {
            if (const int view = run_length(loops, here, sides[way]); view > 0) {
                best = std::max(best, {view + random.below(4) + (way == side ? 1 : 0), way});
            }
        }
        side = best.second;
        const std::size_t first = first_passed.try_emplace({here, side}, walk.size()).first->second;
        if (walk.size() - first >= long_enough) {
            return {walk.begin() + static_cast<std::ptrdiff_t>(first), walk.end()};
        }
        walk.push_back(here);
    }
}

void begin_at_longest_straight(std::vector<Cell>& route) {
    std::size_t best = 0;
    int longest = 0;
    for (std::size_t from = 0; from + 1 < route.size(); ++from) {
        int straight = 1;
        for (std::size_t i = from + 1;
             i + 1 < route.size() && route[i + 1] - route[i] == route[from + 1] - route[from];
             ++i) {
            ++straight;
        }
        best = straight > longest ? from : best;
        longest = std::max(longest, straight);
    }
    std::rotate(route.begin(), route.begin() + static_cast<std::ptrdiff_t>(best), route.end());
}

} // namespace

Backdrop::Backdrop(std::uint64_t seed) {
    const Maze plan = generate_maze(Difficulty::Easy, MazeSize{25, 25}, seed);
    maze_ = widened(plan);
    route_ = round_trip(plan, Random(seed));
    begin_at_longest_straight(route_);
}

void Backdrop::place_passers_by(Duration flown) {
    const auto length = static_cast<double>(route_.size());
    const double walked = std::fmod(in_seconds(flown) * passer_by_speed, length);
    scene_.avatars.clear();
    for (int i = 0; i < passers_by; ++i) {
        // They go round the other way, and pass on the side that the menu leaves clear, staring.
        const double cells = length - walked + 3.5 + length * i / passers_by;
        const float heading = heading_along(along_route(cells) - along_route(cells + 0.5));
        const glm::vec2 position =
            along_route(cells) + glm::vec2(std::sin(heading), -std::cos(heading)) * 0.5F;
        scene_.avatars.push_back(
            {.shape = i % 3 == 1 ? render::AvatarShape::Cube : render::AvatarShape::Sphere,
             .position = position,
             .heading = heading_along(scene_.camera.position - position),
             .colour = render::player_colour(i)});
    }
}

/// A quadratic B-spline through the cells, which rounds each corner well clear of its wall.
glm::vec2 Backdrop::along_route(double cells) const {
    const auto step = static_cast<std::size_t>(cells);
    const auto t = static_cast<float>(cells - static_cast<double>(step));
    const auto point = [&](std::size_t ahead) {
        return middle_of(route_[(step + ahead) % route_.size()]);
    };
    return (point(0) * ((1 - t) * (1 - t) / 2) + point(1) * (0.5F + t * (1 - t)) +
            point(2) * (t * t / 2)) *
           float{widening};
}

render::Camera Backdrop::camera(Duration flown) const {
    const double cells = in_seconds(flown) * flight_speed;
    const glm::vec2 position = along_route(cells);
    return {position, heading_along(along_route(cells + 1.6) - position)};
}

void Backdrop::draw(ui::DrawList& list, Duration flown, const profile::Video& video,
                    bool behind_page) {
    const auto change =
        static_cast<float>(in_seconds(flown - std::exchange(last_drawn_, flown)) / seconds_to_dim);
    dimness_ = std::clamp(dimness_ + (behind_page ? change : -change), 0.F, 1.F);
    const float shade = render::is_bright(video.theme) ? std::lerp(0.F, 222.F, dimness_)
                                                       : std::lerp(50.F, 185.F, dimness_);
    scene_.maze = &maze_;
    scene_.camera = camera(flown);
    scene_.camera.field_of_view =
        static_cast<float>(video.field_of_view) * std::numbers::pi_v<float> / 180;
    scene_.seconds = in_seconds(flown);
    scene_.tint = ui::colours::night.with_alpha(static_cast<std::uint8_t>(shade));
    place_passers_by(flown);
    list.pixels(list.window(), [this, video](Canvas canvas) {
        renderer_.draw(scene_, video.theme, canvas, profile::from_percent(video.render_scale));
    });
}

} // namespace mazewars::screens
