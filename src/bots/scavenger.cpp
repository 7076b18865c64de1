#include "bots/scavenger.hpp"

#include "mazewars/maze/paths.hpp"
#include "mazewars/maze/sight.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

constexpr Tick plans_every{15};
/// How many cells a search for a pickup or an echo may visit.
constexpr int fetching_effort = 150;
/// It watches the wall behind which an echo is, from this near.
constexpr Fixed echo_alarm = 3.5_fx;
constexpr Fixed longest_bank = 8_fx;

/// How many steps out of its way a power is worth.
int worth_of(Power power) {
    switch (power) {
    case Power::Bounce: return 7;
    case Power::Radar: return 9;
    case Power::Shield: break;
    }
    return 16;
}

std::optional<Point> nearest_echo(const View& view, Point from) {
    const std::vector<pickups::Echo> echoes = pickups::echoes_in(view);
    const auto nearest = std::ranges::min_element(echoes, {}, [&](const pickups::Echo& echo) {
        return length_squared(echo.position - from);
    });
    return nearest != echoes.end() ? std::optional(nearest->position) : std::nullopt;
}

/// Of a fan of headings toward `target`, the one whose shot gets there soonest.
std::optional<Angle> bank_toward(const Situation& situation, Point target) {
    constexpr Fixed near_enough = 0.25_fx;
    const Point eye = situation.body.position;
    std::optional<Angle> best;
    Fixed shortest = longest_bank;
    for (int degrees = -75; degrees <= 75; degrees += 5) {
        const Angle heading = bearing(target - eye) + Angle::degrees(degrees);
        Fixed flown;
        for (std::optional leg =
                 Shot{.origin = eye, .heading = heading, .bounces = pickups::bounces};
             leg && flown < shortest; leg = rebound_of(*leg, situation.maze)) {
            const Point way = direction(leg->heading);
            const Fixed span = distance_to_wall(situation.maze, leg->origin, leg->heading);
            const Fixed along = dot(target - leg->origin, way);
            if (along > 0_fx && along < span && flown + along < shortest &&
                abs(dot(target - leg->origin, right_of(way))) < near_enough) {
                shortest = flown + along;
                best = heading;
            }
            flown += span;
        }
    }
    return best;
}

} // namespace

void Scavenger::consider(const Situation& situation, const View& view, Brain& brain) {
    const std::optional<Point> echo = nearest_echo(view, situation.body.position);
    const Memory& memory = brain.memory;
    if (echo || memory.lost() || memory.noise()) {
        quarry_ = echo            ? *echo
                  : memory.lost() ? memory.lost()->avatar.position + memory.lost()->velocity / 3
                                  : centre_of(memory.noise()->source);
        quarry_at_ = situation.now;
    } else if (situation.now > quarry_at_ + 1s) {
        quarry_.reset();
    }
    if (situation.now < plans_at_ || memory.target() || brain.goals.urgent() ||
        brain.goals.present() > GoalKind::Fetch) {
        return;
    }
    plans_at_ = situation.now + plans_every;
    fetch(situation, view, brain);
    if (echo && brain.goals.present() < GoalKind::Fetch && !brain.goals.has_objective()) {
        brain.goals.go(situation, memory, GoalKind::Footsteps, cell_at(*echo), fetching_effort);
    }
}

void Scavenger::fetch(const Situation& situation, const View& view, Brain& brain) const {
    std::vector<Cell> best;
    int best_gain = 0;
    for (const pickups::Pad& pad : pickups::pads_in(view)) {
        const int worth = worth_of(pad.power) / (brain.goals.has_objective() ? 2 : 1);
        if (!pad.stocked() || holds(view, pad.power) ||
            worth - grid_distance(situation.here(), pad.cell) < best_gain) {
            continue;
        }
        std::vector<Cell> path = find_path(situation.maze, situation.here(), pad.cell,
                                           {fetching_effort, brain.memory.blocked()});
        if (const int gain = worth + 1 - static_cast<int>(path.size());
            path.back() == pad.cell && gain >= best_gain) {
            best_gain = gain;
            best = std::move(path);
        }
    }
    const bool fetching = brain.goals.present() == GoalKind::Fetch;
    if (best.empty() && fetching) {
        brain.goals.drop();
    } else if (best.size() > 1 && (!fetching || brain.goals.goal() != best.back())) {
        brain.goals.follow(situation, GoalKind::Fetch, std::move(best));
    }
}

MoveIntent Scavenger::use_powers(const Situation& situation, const View& view, const Brain& brain,
                                 MoveIntent intent) {
    const Body& body = situation.body;
    if (!quarry_ || brain.memory.target() || body.form != BodyForm::Plain || intent.ability) {
        return intent;
    }
    if (holds(view, Power::Radar) && within(body.position, *quarry_, echo_alarm)) {
        intent.look = bearing(*quarry_ - body.position);
    }
    if (!holds(view, Power::Bounce) || !within(body.position, *quarry_, longest_bank) ||
        in_sight(situation.maze, body.position, *quarry_)) {
        return intent;
    }
    // It takes as long to work out an angle as to react to anything else.
    if (situation.now >= banks_at_) {
        banks_at_ = situation.now + situation.traits.reaction;
        bank_ = situation.chance(situation.traits.cunning) ? bank_toward(situation, *quarry_)
                                                           : std::nullopt;
    }
    return bank_ ? MoveIntent{.look = *bank_, .fire = true} : intent;
}

} // namespace mazewars::bots
