#include "bots/places.hpp"
#include "bots/tactics.hpp"
#include "mazewars/maze/paths.hpp"

#include <algorithm>

namespace mazewars::bots {
namespace {

/// It lets a target who is coming its way get this near.
constexpr Fixed sure_range = 5_fx;

/// Whether whoever made the noise could be here in a moment, and is not just behind a wall.
bool means_company(const Situation& situation, const Noise& noise) {
    constexpr int effort = 30;
    constexpr std::size_t steps = 8;
    if (grid_distance(noise.source, situation.here()) > static_cast<int>(steps)) {
        return false;
    }
    const auto path = find_path(situation.maze, situation.here(), noise.source, {.effort = effort});
    return path.size() <= steps && grid_distance(path.back(), noise.source) <= 1;
}

} // namespace

void CubeTactics::seek_hiding_place(const Situation& situation, Wits& wits) {
    constexpr int effort = 40;
    const auto& noise = wits.memory.noise();
    const bool company = noise && means_company(situation, *noise);
    const bool habit = restless_until_ && situation.now >= restless_until_;
    if (habit || !restless_until_) {
        restless_until_ = situation.now + 6s;
    }
    if (!(company && situation.chance(situation.traits.cunning)) &&
        !(habit && situation.chance(situation.traits.caution / 2))) {
        return;
    }
    const auto place = hiding_place(situation, company ? 1 : 4);
    if (place && (place == situation.here() ||
                  wits.errands.go(situation, wits.memory, Errand::Hide, *place, effort))) {
        lair_ = place;
    }
}

Intent CubeTactics::lurk(const Situation& situation, Wits& wits) {
    const Body& body = situation.body;
    const Memory& memory = wits.memory;
    if (const auto& target = memory.target()) {
        Intent intent = wits.fighter.aim(situation, *target);
        const Point offset = target->position - body.position;
        const bool coming = dot(target->velocity, unit(offset)) < -1_fx;
        if (body.form == Form::Disguised && coming && !within(offset, {}, sure_range)) {
            intent.fire = false;
        }
        watching_ = intent.look;
        intent.ability = true;
        return intent;
    }
    if (const auto& noise = memory.noise()) {
        if (const auto way = approach_from(situation, noise->source)) {
            watching_ = *way;
            looks_elsewhere_at_ = situation.now + 1s;
        }
    }
    if (situation.now >= looks_elsewhere_at_) {
        watching_ = some_outlook(situation);
        looks_elsewhere_at_ = situation.now + Tick(situation.random.between(20, 45));
    }
    if (situation.now >= gives_up_at_ || memory.lost() || !memory.incoming().empty()) {
        // Its first step ends the disguise.
        wits.errands.consider(situation, memory);
        gives_up_at_ = situation.now;
        return wits.play_plainly(situation);
    }
    return {.look = watching_, .ability = true};
}

Intent CubeTactics::play(const Situation& situation, Wits& wits) {
    const Body& body = situation.body;
    if (hiding(body.form)) {
        lair_.reset();
        return lurk(situation, wits);
    }
    if (wits.memory.target() || wits.memory.threats() > 0 || body.spent > 0 ||
        (wits.errands.present() != Errand::Hide && lair_ != situation.here())) {
        lair_.reset();
    }
    if (!lair_ && !wits.memory.target() && body.spent == 0 &&
        wits.errands.present() < Errand::Chase) {
        seek_hiding_place(situation, wits);
    }
    if (lair_ != situation.here() || body.must_release) {
        return wits.play_plainly(situation);
    }
    wits.errands.drop();
    watching_ = body.heading;
    looks_elsewhere_at_ = situation.now;
    gives_up_at_ = situation.now + situation.traits.patience;
    return lurk(situation, wits);
}

} // namespace mazewars::bots
