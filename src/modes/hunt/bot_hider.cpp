#include "bot_hider.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>
#include <limits>

namespace mazewars::modes::hunt {
namespace {

/// In steps: how far it goes for a place at leisure, and with the seekers about.
constexpr int at_leisure = 30;
constexpr int in_haste = 12;
/// A bot walks three a second, and allows for corners.
constexpr int steps_a_second = 2;

} // namespace

bots::MoveIntent HiderBot::play(const bots::Situation& situation, const View& view,
                                const Report& report) {
    const Body& body = situation.body;
    look(situation, view);
    if (hiding(body.form) && place_ == situation.here()) {
        was_hidden_ = true;
        return lie_low(situation, view, report);
    }
    if (std::exchange(was_hidden_, false)) {
        spoilt_.push_back(situation.here());
        place_.reset();
    }
    fetching_ =
        fetching_ && !danger_ && has_pickup(view, route_.goal()) && route_.advance(body.position);
    if (fetching_) {
        return route_.steer(body.position);
    }
    if (!place_ || route_.crosses(taken_) ||
        (place_ != situation.here() && !route_.advance(body.position))) {
        choose_place(situation, view,
                     report.phase == RoundPhase::Hiding
                         ? std::clamp(steps_a_second * (report.seconds_left - 2), 4, at_leisure)
                         : in_haste);
    }
    if (place_ == situation.here()) {
        gaze_ = bearing(bots::offset_of(std::ranges::max(
            sides, {}, [&](Cell side) { return run_length(situation.maze, *place_, side); })));
        return {.look = body.heading, .ability = !body.must_release};
    }
    return route_.advance(body.position) ? route_.steer(body.position)
                                         : bots::MoveIntent{.look = body.heading};
}

void HiderBot::look(const bots::Situation& situation, const View& view) {
    const auto note_taken = [&](Cell cell) {
        if (std::ranges::count(taken_, cell) == 0 && on_screen(situation, view, cell, 6_fx)) {
            taken_.push_back(cell);
        }
    };
    for (const FalseWall& wall : view.false_walls) {
        note_taken(wall.cell);
    }
    for (const Avatar& avatar : view.avatars) {
        const Cell cell = cell_at(avatar.position);
        if (avatar.role == seeker && on_screen(situation, view, cell, sight_counts_within)) {
            danger_ = cell;
        } else if (avatar.form == BodyForm::Morphing && cell != situation.here()) {
            note_taken(cell);
        } else if (avatar.role == hider && gives_way_to(situation, avatar)) {
            taken_.push_back(*place_);
        }
    }
    for (const pickups::Echo& echo : pickups::echoes_in(view)) {
        if (within(echo.position, situation.body.position, sight_counts_within)) {
            danger_ = cell_at(echo.position);
        }
    }
    std::erase(taken_, situation.here());
}

/// Two who want one place would give each other away there. Chance parts two who are level.
bool HiderBot::gives_way_to(const bots::Situation& situation, const Avatar& rival) const {
    if (!place_ || hiding(situation.body.form)) {
        return false;
    }
    const Point place = centre_of(*place_);
    const Point own = situation.body.position;
    return within(own, place, 4_fx) && within(own, rival.position, 2_fx) &&
           length_squared(rival.position - place) <= length_squared(own - place) &&
           situation.chance(10);
}

void HiderBot::choose_place(const bots::Situation& situation, const View& view, int within_steps) {
    std::vector<Cell> avoided = taken_;
    if (danger_ && danger_ != situation.here()) {
        avoided.push_back(*danger_);
    }
    std::vector<bots::NearbyCell> places = bots::floor_around(situation, within_steps, avoided);
    const auto near = [](std::span<const Cell> cells, Cell cell) {
        return std::ranges::any_of(cells, [&](Cell one) { return grid_distance(one, cell) < 4; });
    };
    const std::vector<pickups::Pad> pads = pickups::pads_in(view);
    int least = std::numeric_limits<int>::max();
    situation.random.shuffle(places);
    places.resize(std::min<std::size_t>(places.size(), skill_->places_tried));
    for (const auto& [cell, steps] : places) {
        // A neighbour's calls would bring the seekers to both.
        const int cost = 20 * oddness(situation.maze, cell) + situation.random.below(15) +
                         (near(avoided, cell) ? 25 : 0) + (near(spoilt_, cell) ? 50 : 0) +
                         (std::ranges::count(pads, cell, &pickups::Pad::cell) > 0 ? 50 : 0) +
                         steps / 4;
        if (cost < least) {
            least = cost;
            place_ = cell;
        }
    }
    route_ = bots::Route(situation.maze,
                         find_path(situation.maze, situation.here(), *place_, {.avoid = avoided}));
    danger_.reset();
}

bool HiderBot::feels_safe(const bots::Situation& situation, const Report& report) const {
    const auto has_seeker = [&](const bots::NearbyCell& near) {
        return std::ranges::count(report.seekers, near.cell) > 0;
    };
    return !report.has(InSight) &&
           std::ranges::none_of(bots::floor_around(situation, skill_->caution), has_seeker);
}

bots::MoveIntent HiderBot::lie_low(const bots::Situation& situation, const View& view,
                                   const Report& report) {
    const bool parity = report.has(CallParity);
    const bool called = std::exchange(call_parity_, parity) != parity;
    // The call has told them where to look, so it leaves if they are too far off to see it go.
    if (called && feels_safe(situation, report)) {
        if (const std::optional<Cell> pickup = pickup_near(situation, view, 2 * skill_->greed)) {
            route_ =
                bots::Route(situation.maze, find_path(situation.maze, situation.here(), *pickup));
            fetching_ = !route_.empty();
            danger_.reset();
            place_.reset();
        } else if (situation.chance(skill_->restlessness)) {
            danger_ = report.seekers.empty() ? danger_ : report.seekers.front();
            place_.reset();
        }
    }
    if (situation.now >= next_thought_at_) {
        next_thought_at_ = situation.now + 2s;
        taunts_ = report.has(MayTaunt) && report.has(InEarshot) &&
                  situation.chance(skill_->cheek) && feels_safe(situation, report);
    }
    return {.look = gaze_};
}

} // namespace mazewars::modes::hunt
