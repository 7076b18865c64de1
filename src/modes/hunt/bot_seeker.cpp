#include "bot_seeker.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>
#include <limits>

namespace mazewars::modes::hunt {
namespace {

/// From this near it has had a good look at a cell. From further it may still notice a wall.
constexpr Fixed good_look = 2.6_fx;
constexpr Tick study_takes{15};
constexpr Tick looks_for_pickups_every{15};
/// In steps.
constexpr int furthest_goal = 60;
/// A way round a false wall that is longer by more than this makes it try the wall.
constexpr std::size_t longest_way_round = 24;

} // namespace

bots::MoveIntent SeekerBot::play(const bots::Situation& situation, const View& view,
                                 const Report& report) {
    listen(situation, report);
    look(situation, view);
    watch_runners(situation, view);
    if (const std::optional<bots::Target>& runner = memory_.target()) {
        route_ = {};
        bots::MoveIntent intent = fighter_.aim(situation, *runner);
        const Point offset = runner->position - situation.body.position;
        // A miss locks the gun, so it closes in first.
        intent.fire = intent.fire && within(offset, {}, 3_fx);
        intent.walk = within(offset, {}, 1_fx) ? Point{} : offset;
        intent.ability = !within(offset, {}, 3_fx);
        return intent;
    }
    if (suspect_ && situation.now >= suspect_->acts_at) {
        return test_suspect(situation, view);
    }
    return search(situation, view);
}

void SeekerBot::listen(const bots::Situation& situation, const Report& report) {
    if (report.calls.empty() || report.calls.back().number == last_call_) {
        return;
    }
    const auto newest_known = std::ranges::find(report.calls, last_call_, &Report::Heard::number);
    const bool afresh = newest_known == report.calls.end();
    if (afresh) {
        calls_.clear();
    }
    for (auto heard = afresh ? report.calls.begin() : newest_known + 1; heard != report.calls.end();
         ++heard) {
        if (situation.chance(skill_->hearing)) {
            calls_.push_back(heard->call);
        }
    }
    last_call_ = report.calls.back().number;
    seen_since_call_.fill(false);
    route_ = {};
}

bool SeekerBot::heard_from(Cell cell) const {
    return std::ranges::any_of(calls_, [&](const Call& call) { return call.covers(cell); });
}

void SeekerBot::look(const bots::Situation& situation, const View& view) {
    for (const FalseWall& wall : view.false_walls) {
        if (!on_screen(situation, view, wall.cell, sight_counts_within)) {
            continue;
        }
        if (std::ranges::count(walls_, wall.cell) == 0) {
            walls_.push_back(wall.cell);
        }
        const bool nearby = within(situation.body.position, centre_of(wall.cell), good_look + 1_fx);
        const int odds = skill_->alertness * oddness(situation.maze, wall.cell) * (nearby ? 3 : 1) *
                         (heard_from(wall.cell) ? 2 : 1) * (has_pickup(view, wall.cell) ? 4 : 1);
        if (situation.random.chance(odds, 300 * bots::ticks_per_second)) {
            suspect(situation, wall.cell);
        }
    }
    std::erase_if(walls_, [&](Cell cell) {
        return std::ranges::count(view.false_walls, cell, &FalseWall::cell) == 0 &&
               on_screen(situation, view, cell, good_look);
    });
    // A glance takes in several ticks' walking.
    if (situation.now.count() % 4 != 0) {
        return;
    }
    for (const Cell offset : CellRange{5, 5}) {
        if (const Cell cell = situation.here() + offset - Cell{2, 2};
            situation.maze.is_floor(cell) &&
            (cell == situation.here() || on_screen(situation, view, cell, good_look))) {
            seen_.add(cell);
            seen_since_call_.add(cell);
        }
    }
}

void SeekerBot::watch_runners(const bots::Situation& situation, const View& view) {
    View runners{.now = view.now, .self = view.self, .footsteps = view.footsteps};
    for (const Avatar& avatar : view.avatars) {
        const Cell cell = cell_at(avatar.position);
        if (avatar.role != hider || !on_screen(situation, view, cell, sight_counts_within * 2)) {
            continue;
        }
        runners.avatars.push_back(avatar);
        if (avatar.form == BodyForm::Morphing) {
            suspect(situation, cell);
        }
    }
    memory_.update(situation, runners, {}, std::nullopt);
    if (const auto& lost = memory_.lost()) {
        set_out(situation, cell_at(lost->avatar.position));
    } else if (const auto& noise = memory_.noise(); noise && situation.chance(skill_->hearing)) {
        set_out(situation, noise->source);
    } else if (const auto echoes = pickups::echoes_in(view);
               !echoes.empty() && situation.now % 1s == 0s) {
        set_out(situation, cell_at(echoes.front().position));
    }
}

void SeekerBot::suspect(const bots::Situation& situation, Cell cell) {
    if (!suspect_) {
        suspect_ = {cell, situation.now + situation.traits.reaction,
                    situation.now + 2 * lock_lasts};
    }
}

bots::MoveIntent SeekerBot::test_suspect(const bots::Situation& situation, const View& view) {
    const Body& body = situation.body;
    const Cell cell = suspect_->cell;
    const Point centre = centre_of(cell);
    const Point face = nearest_in(cell, body.position);
    const Point spot = face + (centre - face) / 4;
    const bool clear = !trace(body.position, spot,
                              [&](Cell met) { return met != cell && situation.maze.is_wall(met); });
    const bool gone = situation.maze.is_floor(cell) &&
                      on_screen(situation, view, cell, good_look) &&
                      std::ranges::count(view.false_walls, cell, &FalseWall::cell) == 0;
    const bool has_fired = body.reload > 0 && situation.maze.is_wall(cell);
    if (gone || has_fired || situation.now >= suspect_->gives_up_at || cell == situation.here()) {
        if (gone) {
            std::erase_if(calls_, [&](const Call& call) { return call.covers(cell); });
        }
        suspect_.reset();
        route_ = {};
        return {.look = body.heading};
    }
    if (clear && within(body.position, centre, good_look)) {
        const bool middle = !trace(body.position, centre, [&](Cell met) {
            return met != cell && situation.maze.is_wall(met);
        });
        return {.look = bearing((middle ? centre : spot) - body.position), .fire = true};
    }
    if (route_.empty() || route_.goal() != cell) {
        route_ = bots::Route(situation.maze,
                             find_path(situation.maze, situation.here(), cell, {.effort = 200}));
    }
    return route_.advance(body.position) ? route_.steer(body.position)
                                         : bots::MoveIntent{.look = body.heading};
}

bots::MoveIntent SeekerBot::search(const bots::Situation& situation, const View& view) {
    const Body& body = situation.body;
    fetch(situation, view);
    if (!route_.empty() && route_.goal() != errand_ &&
        on_screen(situation, view, route_.goal(), good_look)) {
        arrive(situation, route_.goal());
    }
    if (situation.now < studies_until_) {
        return {.look = bearing(centre_of(studied_) - body.position)};
    }
    if (!route_.advance(body.position)) {
        set_out(situation, choose_goal(situation, view));
        if (!route_.advance(body.position)) {
            return {.look = body.heading + Angle::degrees(90)};
        }
    } else if (std::exchange(walls_known_, walls_.size()) < walls_.size() &&
               route_.crosses(walls_)) {
        set_out(situation, route_.goal());
        return {.look = body.heading};
    }
    bots::MoveIntent intent = route_.steer(body.position);
    // It dashes to a far place, and never uses up what it may need for a chase.
    const Fixed charge = ability_charge(body);
    dashing_ = skill_->dashes && grid_distance(situation.here(), route_.goal()) > 4 &&
               charge > (dashing_ ? 0.3_fx : 0.7_fx);
    // A bouncing shot costs nothing, so it tries every wall on its way.
    intent.fire = pickups::held_at(view, id_, Power::Bounce, view.now - Tick(1)) &&
                  pickups::held_at(view, id_, Power::Bounce, view.now + Tick(1));
    intent.ability = dashing_ && !intent.fire;
    return intent;
}

void SeekerBot::fetch(const bots::Situation& situation, const View& view) {
    if (situation.now % looks_for_pickups_every != 0s) {
        return;
    }
    errand_ = pickup_near(situation, view, skill_->greed);
    if (errand_ && (route_.empty() || route_.goal() != errand_)) {
        set_out(situation, *errand_);
    }
}

void SeekerBot::arrive(const bots::Situation& situation, Cell goal) {
    route_ = {};
    seen_.add(goal);
    seen_since_call_.add(goal);
    if (exits(situation.maze, goal) > 1 || !heard_from(goal)) {
        return;
    }
    studied_ = goal;
    studies_until_ = situation.now + study_takes;
    if (situation.body.reload == 0 && situation.chance(skill_->rashness)) {
        // It shoots whatever wall ends the passage, and so is right now and then by luck.
        const auto* const way_in =
            std::ranges::find_if(sides.data(), sides.data() + sides.size() - 1,
                                 [&](Cell side) { return situation.maze.is_floor(goal + side); });
        suspect(situation, std::ranges::count(walls_, goal) > 0 ? goal : goal - *way_in);
    }
}

Cell SeekerBot::choose_goal(const bots::Situation& situation, const View& view) {
    std::vector<Cell> mates;
    for (const Avatar& avatar : view.avatars) {
        if (avatar.role == seeker) {
            mates.push_back(cell_at(avatar.position));
        }
    }
    const auto crowded = [&](Cell cell) {
        return std::ranges::any_of(mates, [&](Cell mate) { return grid_distance(mate, cell) < 4; });
    };
    Cell best = situation.here();
    int most = std::numeric_limits<int>::min();
    for (const auto& [cell, steps] : bots::floor_around(situation, furthest_goal)) {
        if (steps == 0 || seen_since_call_.contains(cell)) {
            continue;
        }
        int worth = (seen_.contains(cell) ? 0 : 12) + situation.random.below(4) - steps +
                    (oddness(situation.maze, cell) <= 2 ? skill_->nose : 0);
        constexpr int for_a_call = 45;
        if (worth + for_a_call > most) {
            worth += (heard_from(cell) ? for_a_call : 0) - (crowded(cell) ? 10 : 0);
        }
        if (worth > most) {
            most = worth;
            best = cell;
        }
    }
    if (best == situation.here()) {
        seen_since_call_.fill(false);
    }
    return best;
}

void SeekerBot::set_out(const bots::Situation& situation, Cell goal) {
    constexpr int effort = 2000;
    std::vector<Cell> path = find_path(situation.maze, situation.here(), goal, {.effort = effort});
    std::vector<Cell> walls = walls_;
    std::erase(walls, goal);
    if (std::ranges::find_first_of(path, walls) != path.end()) {
        std::vector<Cell> round =
            find_path(situation.maze, situation.here(), goal, {effort, walls});
        if (round.back() == path.back() && round.size() <= path.size() + longest_way_round) {
            path = std::move(round);
        }
    }
    walls_known_ = walls_.size();
    route_ = bots::Route(situation.maze, std::move(path));
}

} // namespace mazewars::modes::hunt
