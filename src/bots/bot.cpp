#include "mazewars/bots/bot.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::bots {

struct Bot::Mind {
    const Maze& maze;
    Random random;
    int turn_speed = 0;
    std::vector<Cell> route;
};

Bot::Bot(const Maze& maze, Skill skill, int character, std::uint64_t seed)
    : mind_(std::make_unique<Mind>(
          Mind{maze, Random(seed + character), 800 + 400 * static_cast<int>(skill), {}})) {}
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;
Bot::~Bot() = default;

std::array<Command, steps_per_tick> Bot::think(const View& view, std::span<const PlayerId> allies) {
    auto& [maze, random, turn_speed, route] = *mind_;
    const Body& body = view.self->body;
    const Cell here = cell_at(body.position);
    if (!route.empty() && route.back() == here) {
        route.pop_back();
    }
    if (route.empty() || grid_distance(route.back(), here) > 2) {
        route = find_path(maze, here, {random.below(maze.width()), random.below(maze.height())},
                          {.effort = 2000});
        std::ranges::reverse(route);
    }
    const auto target = std::ranges::find_if(view.avatars, [&](const Avatar& other) {
        return !other.in_grace && std::ranges::find(allies, other.id) == allies.end() &&
               in_sight(maze, body.position, other.position);
    });
    const bool fighting = target != view.avatars.end();
    const Point aim = fighting ? target->position : centre_of(route.back());
    const int turn = turn_between(body.heading, bearing(aim - body.position));
    Command command{.heading = body.heading +
                               Angle::units(std::clamp(turn, -2 * turn_speed, 2 * turn_speed))};
    command.forward = std::abs(turn) < Angle::turn / 8 ? Command::full : 0;
    command.fire = fighting && std::abs(turn) < turn_speed;
    return {command, command};
}

} // namespace mazewars::bots
