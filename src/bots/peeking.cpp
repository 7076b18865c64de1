#include "bots/peeking.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>
#include <utility>

namespace mazewars::bots {
namespace {

/// How far behind the line of sight it stands. A full lean puts the eye just across that line.
constexpr Fixed cover_depth = tuning::peek_reach - 0.1_fx;
/// Nearer than this, an opponent is round the corner before a shot can stop them.
constexpr Fixed least_cover_range = 1.5_fx;
/// In a fight it goes no further than this for cover.
constexpr Fixed cover_reach = 0.7_fx;
/// It checks a turn for someone who is between these many steps away. For anyone nearer there is no
/// time to get into place.
constexpr int nearest_checked = 4;
constexpr int furthest_checked = 9;

/// From choosing a corner to moving on, whatever it sees.
constexpr Tick longest_hold = 3s;
/// How long it waits for an opponent to show again.
constexpr Tick cover_lingers{18};
constexpr Tick between_corners = 1s;
/// Its role has taken it away from the corner, if it is further than this from the tip.
constexpr Fixed left_corner = 2_fx;

struct Stance {
    Point position;
    /// The way to lean: 1 to the right, -1 to the left.
    int side = 0;
};

bool body_fits(const Maze& maze, Point position) {
    return std::ranges::all_of(diagonals, [&](Cell diagonal) {
        return maze.is_floor(cell_at(position + offset_of(diagonal) * tuning::radius));
    });
}

/// Where to stand so that `corner` hides the body from `watched`, and a lean shows it the eye.
std::optional<Stance> stance_at(const Maze& maze, const Corner& corner, Point watched) {
    const Point toward = unit(watched - corner.tip);
    const Point right = right_of(toward);
    // Both faces of the wall must lie to one side of the line of sight.
    const Fixed one_face = right.x * corner.inward.x;
    const Fixed other_face = right.y * corner.inward.y;
    if (one_face * other_face < 0_fx || within(corner.tip, watched, least_cover_range)) {
        return std::nullopt;
    }
    const int side = one_face + other_face > 0_fx ? -1 : 1;
    // Well back is best: from there it also sees whoever steps out of the turning.
    for (const Fixed back : {0.75_fx, 0.55_fx, 0.3_fx}) {
        const Point position = corner.tip - toward * back - right * (cover_depth * side);
        if (body_fits(maze, position) &&
            in_sight(maze, position + right * (tuning::peek_reach * side), watched)) {
            return Stance{position, side};
        }
    }
    return std::nullopt;
}

/// The corner at that vertex of `cell`, if just one of the four cells that meet there is wall.
std::optional<Corner> corner_of(const Maze& maze, Cell cell, Cell vertex) {
    const Point tip = centre_of(cell) + offset_of(vertex) / 2;
    const auto walled = [&](Cell inward) {
        return maze.is_wall(cell_at(tip + offset_of(inward) / 2));
    };
    if (std::ranges::count_if(diagonals, walled) != 1) {
        return std::nullopt;
    }
    return Corner{tip, *std::ranges::find_if(diagonals, walled)};
}

bool after_someone(GoalKind kind) {
    return kind == GoalKind::Gunfire || kind == GoalKind::Footsteps || kind == GoalKind::Chase;
}

/// Whether someone has got to its own side of the corner.
bool outflanked(const Situation& situation, const Memory& memory) {
    const Point position = situation.body.position;
    const auto& lost = memory.lost();
    const auto& noise = memory.noise();
    return (lost && within(lost->avatar.position, position, least_cover_range)) ||
           (noise && !memory.target() &&
            in_sight(situation.maze, position, centre_of(noise->source)));
}

} // namespace

void Peeker::hold(const Situation& situation, const Corner& corner, Point watched) {
    corner_ = corner;
    watched_ = watched;
    held_since_ = situation.now;
    holds_until_ = situation.now + longest_hold;
}

void Peeker::take_cover(const Situation& situation, const Target& target) {
    for (const Cell vertex : diagonals) {
        const auto corner = corner_of(situation.maze, situation.here(), vertex);
        const auto stance =
            corner ? stance_at(situation.maze, *corner, target.position) : std::nullopt;
        if (stance && within(stance->position, situation.body.position, cover_reach)) {
            rests_until_ = situation.now + between_corners;
            if (situation.chance(situation.traits.peeking)) {
                hold(situation, *corner, target.position);
            }
            return;
        }
    }
}

void Peeker::check_next_turn(const Situation& situation, const Goals& goals) {
    const Cell here = situation.here();
    if (std::exchange(checked_in_, here) == here || !after_someone(goals.present())) {
        return;
    }
    const std::span<const Cell> way = goals.way_on(here);
    if (way.empty() || grid_distance(here, way.back()) < nearest_checked ||
        std::ssize(way) > furthest_checked) {
        return;
    }
    static_assert(nearest_checked >= 2, "the way has a second cell");
    const Cell ahead = way[0] - here;
    const Cell turn = way[1] - way[0];
    const int view = std::min(run_length(situation.maze, way[0], turn), 4);
    if (turn == ahead || situation.maze.is_floor(here + turn) || view < 3) {
        return;
    }
    const auto corner = corner_of(situation.maze, here, ahead + turn);
    const Point watched = centre_of(way[0]) + offset_of(turn) * view;
    if (corner && stance_at(situation.maze, *corner, watched) &&
        situation.chance(situation.traits.peeking)) {
        hold(situation, *corner, watched);
    }
}

std::optional<MoveIntent> Peeker::play(const Situation& situation, const Memory& memory,
                                       const Goals& goals, Fighter& fighter) {
    const Body& body = situation.body;
    const auto& target = memory.target();
    // The mode may have it hurry or keep a range, and its role may have a better plan.
    const bool free =
        !goals.urgent() && !(target && target->range) && goals.present() <= GoalKind::Chase;
    if (free && !corner_ && situation.now >= rests_until_) {
        if (target && target->threatening) {
            take_cover(situation, *target);
        } else if (!target && !memory.in_a_crowd()) {
            check_next_turn(situation, goals);
        }
    }
    if (!corner_) {
        return std::nullopt;
    }
    if (target) {
        watched_ = target->position;
        holds_until_ = std::min(situation.now + cover_lingers, held_since_ + longest_hold);
    }
    const auto stance = stance_at(situation.maze, *corner_, watched_);
    if (!free || !stance || outflanked(situation, memory) || situation.now >= holds_until_ ||
        !within(body.position, corner_->tip, left_corner)) {
        corner_.reset();
        rests_until_ = situation.now + between_corners;
        return std::nullopt;
    }
    MoveIntent intent = target ? fighter.aim(situation, *target)
                               : MoveIntent{.look = bearing(watched_ - situation.eye)};
    const Point rest = stance->position - body.position;
    intent.walk = within(rest, {}, 0.03_fx) ? Point{} : rest;
    intent.creep = within(rest, {}, 0.12_fx);
    // It reloads behind the wall, and is out again just before it can fire.
    intent.peek = Step(body.reload) > tuning::peek_takes + Tick(1) ? 0 : stance->side;
    return intent;
}

} // namespace mazewars::bots
