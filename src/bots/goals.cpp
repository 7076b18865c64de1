#include "bots/goals.hpp"

#include "bots/places.hpp"
#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::bots {
namespace {

/// How many cells a search may visit. They bound a tick's thinking on a maze of any size.
constexpr int next_door = 24;
constexpr int in_earshot = 200;
constexpr int far_afield = 600;
/// For a way round false walls. When there is none, a search would cover the whole maze.
constexpr int longest_detour = 4000;

/// A fresh sound of the same kind does not turn it round sooner than this.
constexpr Tick steadfast_for = 2s;

} // namespace

void Goals::set_objective(const std::optional<Objective>& objective) {
    if (std::exchange(objective_, objective) != objective &&
        (kind_ == GoalKind::Explore || urgent())) {
        drop();
    }
}

void Goals::consider(const Situation& situation, const Memory& memory) {
    explorer_.look_around(situation);
    if (urgent()) {
        return;
    }
    if (const auto& lost = memory.lost(); lost && kind_ <= GoalKind::Flank) {
        go(situation, memory, GoalKind::Chase,
           likely_whereabouts(situation.maze, lost->avatar.position, lost->velocity), in_earshot);
    }
    const auto& noise = memory.noise();
    if (!noise) {
        return;
    }
    const bool gunfire = noise->kind == Noise::Kind::Gunfire;
    // What sounds from a place in plain sight, such as behind its back, cannot wait.
    const bool upon_it =
        in_sight(situation.maze, situation.body.position, centre_of(noise->source));
    const GoalKind kind = gunfire && !upon_it ? GoalKind::Gunfire : GoalKind::Footsteps;
    const bool free = kind_ < kind || (upon_it && kind_ <= GoalKind::Flank) ||
                      (kind_ == kind && situation.now >= began_at_ + steadfast_for);
    if (free && (kind == GoalKind::Footsteps || situation.chance(situation.traits.curiosity))) {
        go(situation, memory, kind, noise->source, gunfire ? in_earshot : next_door);
    }
}

bool Goals::go(const Situation& situation, const Memory& memory, GoalKind kind, Cell goal,
               int effort) {
    auto path = find_path(situation.maze, situation.here(), goal, {effort, memory.blocked()});
    // A guess by ear may be a wall, and then the floor beside it will do.
    const int near_enough = situation.maze.is_wall(goal) ? 1 : 0;
    if (path.size() < 2 || grid_distance(path.back(), goal) > near_enough) {
        return false;
    }
    follow(situation, kind, std::move(path));
    return true;
}

void Goals::follow(const Situation& situation, GoalKind kind, std::vector<Cell> path) {
    kind_ = kind;
    route_ = Route(situation.maze, std::move(path));
    began_at_ = situation.now;
}

void Goals::drop() {
    kind_ = GoalKind::Explore;
    route_ = {};
}

void Goals::explore(const Situation& situation, const Memory& memory) {
    const Cell goal = objective_ ? objective_->cell : explorer_.next_goal(situation);
    const int effort = objective_ ? situation.maze.area() : far_afield;
    auto path = find_path(
        situation.maze, situation.here(), goal,
        {memory.blocked().empty() ? effort : std::min(effort, longest_detour), memory.blocked()});
    if ((objective_ ? path.back() != goal : path.size() < 2) && !memory.blocked().empty()) {
        // Walled in by what is not on the map, even the most trusting bot tries the wall.
        path = find_path(situation.maze, situation.here(), goal, {.effort = effort});
    }
    follow(situation, GoalKind::Explore, std::move(path));
}

MoveIntent Goals::travel(const Situation& situation, const Memory& memory) {
    const Point position = situation.body.position;
    if (kind_ == GoalKind::Explore && objective_ && objective_->cell == situation.here()) {
        const Point rest = centre_of(objective_->cell) - position;
        return {.walk = within(rest, {}, 0.2_fx) ? Point{} : rest, .look = situation.body.heading};
    }
    if (route_.crosses(memory.blocked()) &&
        situation.now >= began_at_ + situation.traits.reaction &&
        !go(situation, memory, kind_, route_.goal(), in_earshot)) {
        drop();
    }
    if (!route_.advance(position)) {
        explore(situation, memory);
        if (!route_.advance(position)) {
            return {.look = situation.body.heading};
        }
    }
    return route_.steer(position);
}

} // namespace mazewars::bots
