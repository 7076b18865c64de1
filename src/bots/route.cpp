#include "bots/route.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

/// Steering at a point this far along rounds a corner without brushing it.
constexpr Fixed stride_ahead = 0.75_fx;
/// The eyes go round a corner before the feet.
constexpr Fixed glance_ahead = 1.5_fx;
constexpr Fixed strayed = 0.8_fx;

bool all_floor_between(const Maze& maze, Cell a, Cell b) {
    for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) {
        for (int x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x) {
            if (maze.is_wall({x, y})) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Route::Route(const Maze& maze, std::vector<Cell> path) : path_(std::move(path)) {
    constexpr std::size_t longest_leg = 12;
    for (std::size_t first = 0; first + 1 < path_.size();) {
        std::size_t last = first + 1;
        while (last + 1 < path_.size() && last - first < longest_leg &&
               all_floor_between(maze, path_[first], path_[last + 1])) {
            ++last;
        }
        const Point span = offset_of(path_[last] - path_[first]);
        legs_.push_back({centre_of(path_[first]), unit(span), length(span)});
        first = last;
    }
}

bool Route::advance(Point position) {
    // A corner is passed at the line that halves it.
    while (leg_ + 1 < legs_.size() && dot(position - legs_[leg_ + 1].start,
                                          legs_[leg_].along + legs_[leg_ + 1].along) >= 0_fx) {
        ++leg_;
    }
    if (legs_.empty()) {
        return false;
    }
    const Leg& leg = legs_[leg_];
    const Fixed done = dot(position - leg.start, leg.along);
    const bool arrived = leg_ + 1 == legs_.size() && done > leg.length - 0.3_fx;
    if (arrived || done < -strayed ||
        abs(dot(position - leg.start, right_of(leg.along))) > strayed) {
        legs_.clear();
    }
    return !legs_.empty();
}

Point Route::ahead_of(Point position, Fixed distance) const {
    std::size_t leg = leg_;
    distance += dot(position - legs_[leg].start, legs_[leg].along);
    for (; leg + 1 < legs_.size() && distance > legs_[leg].length; ++leg) {
        distance -= legs_[leg].length;
    }
    return legs_[leg].start + legs_[leg].along * distance;
}

MoveIntent Route::steer(Point position) const {
    return {.walk = ahead_of(position, stride_ahead) - position,
            .look = bearing(ahead_of(position, glance_ahead) - position)};
}

std::span<const Cell> Route::after(Cell cell) const {
    const auto found = std::ranges::find(path_, cell);
    return found == path_.end() ? std::span<const Cell>{} : std::span(found + 1, path_.end());
}

bool Route::crosses(std::span<const Cell> cells) const {
    return !legs_.empty() && std::ranges::find_first_of(path_, cells) != path_.end();
}

} // namespace mazewars::bots
