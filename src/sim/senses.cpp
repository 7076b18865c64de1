#include "sim/senses.hpp"

#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::sim {
namespace {

/// An opponent is drawn where snapshots put them, so only the observer runs a whole lookahead
/// ahead. The opponent must have been told just long enough to be drawn moving through a loss.
constexpr Duration opponent_notice = 100ms;

constexpr Fixed top_speed(Role role) {
    switch (role) {
    case Role::Sphere: return tuning::shrunk_speed;
    case Role::Cube: break;
    }
    return tuning::walking_speed;
}

constexpr Fixed furthest_walk(Role role, Duration time) {
    return top_speed(role) * Fixed::ratio(time.count(), Duration(1s).count());
}

constexpr Fixed eye_reach(Role role, Duration time) {
    return furthest_walk(role, time) + tuning::peek_reach;
}

static_assert(eye_reach(std::ranges::max(roles, {}, top_speed), tuning::max_lookahead) < 3_fx,
              "a Lookout has room for three cells each way");

/// A vista of more cells than this is open ground. There each takes long to work out, and the
/// first answers nearly every question, so the rest wait until they are needed.
constexpr int open_ground_cells = 1000;

constexpr Box in_range_of(Cell post) {
    constexpr Cell range{tuning::sight_range, tuning::sight_range};
    return {post - range, post + range};
}

} // namespace

Lookout::Lookout(const World& world, const Player& observer, Duration lookahead)
    : world_(world), observer_(observer.id) {
    lookahead = std::clamp(lookahead, Duration(0), tuning::max_lookahead);
    const Duration notice = std::min(lookahead, opponent_notice);
    for (const Role role : roles) {
        margins_[index_of(role)] = tuning::radius + furthest_walk(role, notice);
    }
    const Body& body = observer.self.body;
    const Fixed reach = eye_reach(body.role, lookahead);
    posts_[post_count_++] = cell_at(body.position);
    bounds_ = {posts_[0], posts_[0]};
    const bool in_the_open = vista_from(posts_[0]).size() > open_ground_cells;
    for (std::size_t done = 0; done < post_count_; ++done) {
        bounds_ = bounds_.with(in_the_open ? in_range_of(posts_[done])
                                           : vista_from(posts_[done]).bounds());
        for (const Cell side : sides) {
            const Cell next = posts_[done] + side;
            const auto known = std::span(posts_).first(post_count_);
            if (world.maze.is_floor(next) &&
                within(body.position, nearest_in(next, body.position), reach) &&
                std::ranges::find(known, next) == known.end()) {
                posts_[post_count_++] = next;
            }
        }
    }
}

const Vista& Lookout::vista_from(Cell post) const {
    return world_.sightlines.from(world_.maze, post);
}

bool Lookout::overlooks(Cell cell) const {
    return world_.maze.is_floor(cell) &&
           std::ranges::any_of(std::span(posts_).first(post_count_), [&](Cell post) {
               return in_range_of(post).meets({cell, cell}) && vista_from(post).contains(cell);
           });
}

bool Lookout::overlooks(Point point, Fixed margin) const {
    const Cell first = cell_at(point - Point{margin, margin});
    const Cell last = cell_at(point + Point{margin, margin});
    if (!bounds_.meets({first, last})) {
        return false;
    }
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (overlooks({x, y})) {
                return true;
            }
        }
    }
    return false;
}

bool Lookout::sees(const Player& other) const {
    return overlooks(other.trail.at(world_.now).position, margins_[index_of(other.self.body.role)]);
}

bool Lookout::sees(Cell false_wall) const {
    // A wall changes how the edges of its neighbours are drawn.
    return overlooks(centre_of(false_wall), 1_fx);
}

bool Lookout::sees(const Flight& flight) const {
    if (flight.witnesses[index_of(observer_)]) {
        return true;
    }
    const bool seen = bounds_.meets(Box::round(cell_at(flight.tail), cell_at(flight.head))) &&
                      (overlooks(cell_at(flight.tail)) ||
                       trace(flight.tail, flight.head, [&](Cell cell) { return overlooks(cell); }));
    flight.witnesses[index_of(observer_)] = seen;
    return seen;
}

Gaze::Gaze(const World& world, const Player& observer)
    : world_(world), eye_(eye_of(observer.self.body, world.maze)),
      ahead_(direction(observer.self.body.heading)),
      vista_(world.sightlines.from(world.maze, cell_at(eye_))) {}

/// The field of view is a right angle, as a player's is by default.
bool Gaze::faces(Point point, Fixed width) const {
    return abs(dot(point - eye_, right_of(ahead_))) <= dot(point - eye_, ahead_) + width;
}

/// The cell of `point` itself may be a false wall.
bool Gaze::unobstructed(Point point) const {
    if (!in_sight(world_.maze, eye_, point)) {
        return false;
    }
    return std::ranges::none_of(world_.players, [&](const Player& other) {
        if (other.self.body.form != Form::Disguised) {
            return false;
        }
        const Cell cell = cell_at(other.self.body.position);
        return cell != cell_at(point) && vista_.contains(cell) &&
               trace(eye_, point, [&](Cell met) { return met == cell; });
    });
}

bool Gaze::sees(const Player& other) const {
    const auto& [position, form] = other.trail.at(world_.now);
    if (!vista_.contains(cell_at(position)) || !faces(position, radius_of(form))) {
        return false;
    }
    if (unobstructed(position)) {
        return true;
    }
    // A sliver of an edge does not catch the eye.
    const Point edge = right_of(direction(bearing(position - eye_))) * (radius_of(form) * 3 / 4);
    return unobstructed(position + edge) || unobstructed(position - edge);
}

bool Gaze::sees(Cell false_wall) const {
    if (!vista_.contains(false_wall)) {
        return false;
    }
    constexpr Fixed in = 0.45_fx;
    constexpr std::array<Point, 5> spots{{{}, {in, in}, {-in, in}, {-in, -in}, {in, -in}}};
    return std::ranges::any_of(spots, [&](Point spot) {
        return faces(centre_of(false_wall) + spot, {}) &&
               unobstructed(centre_of(false_wall) + spot);
    });
}

bool Gaze::sees(const Flight& flight) const {
    return world_.now < flight.ends_at && vista_.contains(cell_at(flight.position)) &&
           faces(flight.position, {}) && unobstructed(flight.position);
}

} // namespace mazewars::sim
