#include "bots/places.hpp"
#include "bots/tactics.hpp"

namespace mazewars::bots {
namespace {

/// It grows back this long before it can fire, as a player lets go of one button to press another.
constexpr Step readying{9};
/// The least share of its energy that is worth starting a dash with.
constexpr Fixed shortest_dash = 0.35_fx;

void escape_or_flank(const Situation& situation, Wits& wits) {
    constexpr int effort = 30;
    const Memory& memory = wits.memory;
    if (!wits.cunning || ability_charge(situation.body) < shortest_dash) {
        return;
    }
    const bool outgunned = memory.threats() > 1 || (memory.threats() == 1 && !memory.target());
    if (outgunned && wits.errands.present() != Errand::Escape &&
        Step(situation.body.reload) > readying && situation.chance(situation.traits.caution)) {
        if (const auto cover = cover_from(situation, memory.nearest_threat())) {
            wits.errands.go(situation, memory, Errand::Escape, *cover, effort);
        }
    } else if (memory.lost() && wits.errands.present() == Errand::Chase &&
               situation.chance(situation.traits.caution)) {
        if (auto path = way_round(situation, wits.errands.goal())) {
            wits.errands.follow(situation, Errand::Flank, std::move(*path));
        }
    }
}

} // namespace

Intent play_sphere(const Situation& situation, Wits& wits) {
    escape_or_flank(situation, wits);
    const Body& body = situation.body;
    const Errand errand = wits.errands.present();
    if (errand == Errand::Escape) {
        Intent intent = wits.errands.travel(situation, wits.memory);
        intent.ability = !body.must_release;
        return intent;
    }
    Intent intent = wits.play_plainly(situation);
    bool shrink = false;
    if (const auto& target = wits.memory.target()) {
        shrink = (target->threatening || !wits.memory.incoming().empty()) &&
                 Step(body.reload) > readying;
    } else if (!wits.memory.incoming().empty() || errand == Errand::Flank) {
        shrink = true;
    } else if (errand >= Errand::Footsteps) {
        shrink = ability_charge(body) >
                 situation.traits.reserve + (body.form == Form::Shrunk ? 0_fx : shortest_dash);
    }
    intent.ability = shrink && wits.cunning && !body.must_release;
    return intent;
}

} // namespace mazewars::bots
