#include "bots/places.hpp"
#include "bots/tactics.hpp"

namespace mazewars::bots {
namespace {

/// It grows back this long before it can fire, as a player lets go of one button to press another.
constexpr Step readying{9};
/// The least share of its energy that is worth starting a dash with.
constexpr Fixed shortest_dash = 0.35_fx;

void escape_or_flank(const Situation& situation, Brain& brain) {
    constexpr int effort = 30;
    const Memory& memory = brain.memory;
    if (!brain.cunning || brain.goals.urgent() || ability_charge(situation.body) < shortest_dash) {
        return;
    }
    const bool outgunned = memory.threats() > 1 || (memory.threats() == 1 && !memory.target());
    if (outgunned && brain.goals.present() != GoalKind::Escape &&
        Step(situation.body.reload) > readying && situation.chance(situation.traits.caution)) {
        if (const auto cover = cover_from(situation, memory.nearest_threat())) {
            brain.goals.go(situation, memory, GoalKind::Escape, *cover, effort);
        }
    } else if (memory.lost() && brain.goals.present() == GoalKind::Chase &&
               situation.chance(situation.traits.caution)) {
        if (auto path = way_round(situation, brain.goals.goal())) {
            brain.goals.follow(situation, GoalKind::Flank, std::move(*path));
        }
    }
}

} // namespace

MoveIntent play_sphere(const Situation& situation, Brain& brain) {
    escape_or_flank(situation, brain);
    const Body& body = situation.body;
    const GoalKind kind = brain.goals.present();
    if (kind == GoalKind::Escape) {
        MoveIntent intent = brain.goals.travel(situation, brain.memory);
        intent.ability = !body.must_release;
        return intent;
    }
    MoveIntent intent = brain.play_plainly(situation);
    if (brain.peeker.at_corner()) {
        return intent;
    }
    bool shrink = false;
    if (const auto& target = brain.memory.target()) {
        shrink = (target->threatening || !brain.memory.incoming().empty()) &&
                 Step(body.reload) > readying;
    } else if (!brain.memory.incoming().empty() || kind == GoalKind::Flank) {
        shrink = true;
    } else if (kind >= GoalKind::Footsteps || brain.goals.urgent()) {
        // A mode's errand is worth the risk of arriving tired.
        const bool thrifty = brain.memory.in_a_crowd() && !brain.goals.urgent();
        const Fixed reserve = situation.traits.reserve * (thrifty ? 2 : 1);
        shrink =
            ability_charge(body) > reserve + (body.form == BodyForm::Shrunk ? 0_fx : shortest_dash);
    }
    intent.ability = shrink && brain.cunning && !body.must_release;
    return intent;
}

} // namespace mazewars::bots
