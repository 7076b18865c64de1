#include "mazewars/screens/backdrop.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/render/palette.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace mazewars::screens {
namespace {

constexpr double flight_speed = 0.4;
constexpr std::size_t max_watchers = 12;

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

/// Wanders without ever turning back, straight on where it can, until it has made a long round
/// trip.
std::vector<Cell> round_trip(const Maze& maze, Random random) {
    constexpr std::size_t long_enough = 300;
    const Maze loops = without_dead_ends(maze);
    Cell here;
    for (const Cell cell : loops.cells()) {
        here = loops.is_floor(cell) ? cell : here;
    }
    std::vector<Cell> walk;
    std::map<std::pair<Cell, int>, std::size_t> first_passed;
    for (int side = 0;; here = here + sides[side]) {
        const int turn = random.chance(1, 2) ? 1 : 3;
        std::array turns{0, turn, 4 - turn, 2};
        if (random.chance(1, 6)) {
            std::swap(turns[0], turns[1]);
        }
        const auto open = [&](int by) { return loops.is_floor(here + sides[(side + by) % 4]); };
        side = (side + *std::find_if(turns.begin(), turns.end() - 1, open)) % 4;
        const std::size_t first = first_passed.try_emplace({here, side}, walk.size()).first->second;
        if (walk.size() - first >= long_enough) {
            return {walk.begin() + static_cast<std::ptrdiff_t>(first), walk.end()};
        }
        walk.push_back(here);
    }
}

} // namespace

Backdrop::Backdrop(std::uint64_t seed)
    : maze_(generate_maze(Difficulty::Easy, MazeSize{25, 25}, seed)),
      route_(round_trip(maze_, Random(seed))) {
    std::vector<Cell> taken = route_;
    for (std::size_t step = 3; step < route_.size() && scene_.avatars.size() < max_watchers;
         ++step) {
        for (const Cell side : sides) {
            const Cell beside = route_[step] + side;
            if (maze_.is_floor(beside) && std::ranges::find(taken, beside) == taken.end()) {
                const int number = static_cast<int>(scene_.avatars.size());
                scene_.avatars.push_back(
                    {.shape = number % 3 == 2 ? render::Shape::Cube : render::Shape::Sphere,
                     .position = middle_of(beside) - glm::vec2(side.x, side.y) * 0.35F,
                     .colour = render::player_colour(number)});
                taken.push_back(beside);
                step += 6;
                break;
            }
        }
    }
}

/// A quadratic B-spline through the cells, which rounds each corner well clear of its wall.
glm::vec2 Backdrop::along_route(double cells) const {
    const auto step = static_cast<std::size_t>(cells);
    const auto t = static_cast<float>(cells - static_cast<double>(step));
    const auto point = [&](std::size_t ahead) {
        return middle_of(route_[(step + ahead) % route_.size()]);
    };
    return point(0) * ((1 - t) * (1 - t) / 2) + point(1) * (0.5F + t * (1 - t)) +
           point(2) * (t * t / 2);
}

render::Camera Backdrop::camera(Duration flown) const {
    const double cells = in_seconds(flown) * flight_speed;
    const glm::vec2 position = along_route(cells);
    return {position, heading_along(along_route(cells + 1.6) - position)};
}

void Backdrop::draw(ui::DrawList& list, Duration flown, render::Theme theme, float render_scale) {
    scene_.maze = &maze_;
    scene_.camera = camera(flown);
    scene_.seconds = in_seconds(flown);
    scene_.tint = ui::colours::night.with_alpha(render::is_bright(theme) ? 200 : 90);
    for (render::Avatar& watcher : scene_.avatars) {
        watcher.heading = heading_along(scene_.camera.position - watcher.position);
    }
    list.pixels(list.window(), [this, theme, render_scale](Canvas canvas) {
        renderer_.draw(scene_, theme, canvas, render_scale);
    });
}

} // namespace mazewars::screens
