#include "bots/combat.hpp"

#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

/// When so long has passed with no hit, it goes in to settle the matter.
constexpr Tick stand_off_lasts{30};

/// Whether a body could go as far as `offset` from `position`.
bool has_room(const Maze& maze, Point position, Point offset) {
    return maze.is_floor(cell_at(position + offset + unit(offset) * tuning::radius));
}

/// Where the target will be when a shot gets there, unless a wall stops it first.
Point meeting_point(const Situation& situation, const Target& target, Fixed shot_speed) {
    const Point velocity = target.velocity * situation.traits.lead;
    Point meeting = target.position;
    for (int pass = 0; pass < 2; ++pass) {
        meeting =
            target.position + velocity * (length(meeting - situation.body.position) / shot_speed);
    }
    const Point margin = unit(velocity) * tuning::radius;
    const auto wall = trace(target.position, meeting + margin,
                            [&](Cell cell) { return situation.maze.is_wall(cell); });
    return wall ? *wall - margin : meeting;
}

/// `meeting` if a shot can get there, or else the target, or the edge of it that shows past a wall.
std::optional<Point> exposed_spot(const Situation& situation, const Target& target, Point meeting) {
    const Point edge = right_of(unit(target.position - situation.eye)) * (tuning::radius * 3 / 4);
    for (const Point spot :
         {meeting, target.position, target.position + edge, target.position - edge}) {
        if (in_sight(situation.maze, situation.eye, spot)) {
            return spot;
        }
    }
    return std::nullopt;
}

/// The way to walk so as to be about `range` from `target`, or nothing if it is, or cannot back
/// away.
Point keep_range(const Situation& situation, Point target, Fixed range) {
    const Point position = situation.body.position;
    const Point toward = unit(target - position);
    if (!within(position, target, range + 1_fx)) {
        return toward;
    }
    const bool backs =
        within(position, target, range) && has_room(situation.maze, position, toward * -0.3_fx);
    return backs ? -toward : Point{};
}

} // namespace

MoveIntent Fighter::aim(const Situation& situation, const Target& target) {
    const Body& body = situation.body;
    if (situation.now >= error_until_) {
        const int half = situation.traits.aim_error / 2;
        error_ = situation.random.between(-half, half);
        error_ += situation.random.between(-half, half);
        error_until_ = situation.now + std::chrono::floor<Tick>(tuning::reload);
    }
    const bool ambush = body.form == BodyForm::Disguised;
    const auto spot =
        exposed_spot(situation, target, meeting_point(situation, target, speed_of_shot(ambush)));
    // A hand is steadier lying in wait than on the run.
    return {.look = bearing(spot.value_or(target.position) - situation.eye) +
                    Angle::units(ambush ? error_ / 2 : error_),
            .fire = spot.has_value()};
}

Point Fighter::footwork(const Situation& situation, const Target& target) {
    const Point position = situation.body.position;
    const Point toward = unit(target.position - position);
    if (situation.now >= weave_until_) {
        const bool weaves = target.threatening && situation.chance(situation.traits.footwork);
        const int side = weave_ != 0 ? -weave_ : situation.chance(50) ? 1 : -1;
        weave_ = weaves ? side : 0;
        weave_until_ = situation.now + Tick(situation.random.between(6, 16));
    }
    if (weave_ != 0 && !has_room(situation.maze, position, right_of(toward) * (0.05_fx * weave_))) {
        weave_ = -weave_;
    }
    if (target.range) {
        return keep_range(situation, target.position, *target.range) + right_of(toward) * weave_;
    }
    // It works in and out about its favourite range, and closes on one who looks away or shows only
    // an edge.
    if (situation.now > fought_at_ + 1s) {
        engaged_at_ = situation.now;
    }
    fought_at_ = situation.now;
    const bool presses = !target.threatening || situation.now > engaged_at_ + stand_off_lasts;
    const Fixed range = presses ? 1_fx : situation.traits.range;
    if (within(position, target.position, range - 0.4_fx)) {
        closing_ = false;
    }
    if (!within(position, target.position, range + 0.4_fx) ||
        !has_room(situation.maze, position, toward * -0.1_fx) ||
        !in_sight(situation.maze, position, target.position)) {
        closing_ = true;
    }
    return (closing_ ? toward : -toward) + right_of(toward) * weave_;
}

std::optional<Point> dodge(const Situation& situation, std::span<const Incoming> shots) {
    constexpr Fixed clearance = tuning::radius + tuning::shot_radius + 0.04_fx;
    // Within this of a shot's line, a step the wrong way would be into it.
    constexpr Fixed wary = clearance + 0.15_fx;
    const Point position = situation.body.position;
    for (const auto& [from, along] : shots) {
        const Point across = right_of(along);
        const Fixed beside = dot(position - from, across);
        if (dot(position - from, along) < 0_fx || abs(beside) > wary) {
            continue;
        }
        const int nearer = beside < 0_fx ? -1 : 1;
        const bool room =
            abs(beside) >= clearance ||
            has_room(situation.maze, position, across * (clearance * nearer - beside));
        return across * (room ? nearer : -nearer);
    }
    return std::nullopt;
}

} // namespace mazewars::bots
