#include "bots/places.hpp"
#include "bots/tactics.hpp"
#include "mazewars/maze/paths.hpp"

namespace mazewars::bots {
namespace {

/// It lets a target who is coming its way get this near.
constexpr Fixed sure_range = 5_fx;
/// How long it watches one way before it tries another.
constexpr Tick watch_lasts = 1s;
/// How often it thinks of hiding with nobody about.
constexpr Tick restless_for = 6s;

/// Whether whoever made the noise could be here in a moment, and is not just behind a wall.
bool means_company(const Situation& situation, const Noise& noise) {
    const int steps = situation.traits.foresight;
    if (grid_distance(noise.source, situation.here()) > steps) {
        return false;
    }
    const auto path =
        find_path(situation.maze, situation.here(), noise.source, {.effort = 4 * steps});
    return std::ssize(path) <= steps + 1 && grid_distance(path.back(), noise.source) <= 1;
}

/// How long it lies in wait with nothing to be heard.
Tick wait_of(const Traits& traits) {
    return traits.patience * traits.persistence / 100;
}

} // namespace

void CubeTactics::seek_lair(const Situation& situation, Brain& brain) {
    constexpr int effort = 40;
    const auto& noise = brain.memory.noise();
    // Those who are firing are busy where they are, and it does better to join in.
    const bool company =
        noise && noise->kind == Noise::Kind::Footsteps && means_company(situation, *noise);
    const bool due = restless_until_ && situation.now >= restless_until_;
    if (due || !restless_until_) {
        restless_until_ = situation.now + restless_for;
    }
    const bool from_habit = due && !brain.memory.in_a_crowd();
    if (!company && !(from_habit && situation.chance(situation.traits.caution / 2))) {
        return;
    }
    const auto place = hiding_place(situation, company ? 1 : 4);
    if (place && (place == situation.here() ||
                  brain.goals.go(situation, brain.memory, GoalKind::Hide, *place, effort))) {
        lair_ = place;
        expected_from_ = company ? std::optional(noise->source) : std::nullopt;
    }
}

void CubeTactics::keep_watch(const Situation& situation, const Memory& memory) {
    if (const auto& noise = memory.noise(); noise && means_company(situation, *noise)) {
        expected_from_ = noise->source;
        gives_up_at_ = situation.now + wait_of(situation.traits);
    }
    const auto source = std::exchange(expected_from_, std::nullopt);
    if (const auto way = source ? approach_from(situation, *source) : std::nullopt) {
        watching_ = *way;
        watches_until_ = situation.now + watch_lasts;
    } else if (situation.now >= watches_until_) {
        watching_ = some_outlook(situation);
        watches_until_ = situation.now + watch_lasts;
    }
}

MoveIntent CubeTactics::lurk(const Situation& situation, Brain& brain) {
    const Body& body = situation.body;
    const Memory& memory = brain.memory;
    if (const auto& target = memory.target()) {
        MoveIntent intent = brain.fighter.aim(situation, *target);
        const Point offset = target->position - body.position;
        const bool coming = dot(target->velocity, unit(offset)) < -1_fx;
        if (body.form == BodyForm::Disguised && coming && !within(offset, {}, sure_range)) {
            intent.fire = false;
        }
        watching_ = intent.look;
        intent.ability = true;
        return intent;
    }
    if (situation.now >= gives_up_at_ || brain.goals.urgent() || memory.lost() ||
        !memory.incoming().empty()) {
        // Its first step ends the disguise.
        gives_up_at_ = situation.now;
        brain.goals.consider(situation, memory);
        return brain.play_plainly(situation);
    }
    keep_watch(situation, memory);
    return {.look = watching_, .ability = true};
}

MoveIntent CubeTactics::play(const Situation& situation, Brain& brain) {
    const Body& body = situation.body;
    if (hiding(body.form)) {
        lair_.reset();
        return lurk(situation, brain);
    }
    const bool able = body.spent == 0 && !body.ability_locked && !brain.goals.urgent() &&
                      !brain.memory.target() && brain.memory.threats() == 0;
    if (!able || (brain.goals.present() != GoalKind::Hide && lair_ != situation.here())) {
        lair_.reset();
    }
    if (able && brain.cunning && !lair_) {
        seek_lair(situation, brain);
    }
    if (lair_ != situation.here() || body.must_release) {
        return brain.play_plainly(situation);
    }
    brain.goals.drop();
    watches_until_ = situation.now;
    gives_up_at_ = situation.now + wait_of(situation.traits);
    return lurk(situation, brain);
}

} // namespace mazewars::bots
