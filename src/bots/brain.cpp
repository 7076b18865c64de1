#include "bots/brain.hpp"

namespace mazewars::bots {

MoveIntent Brain::play_plainly(const Situation& situation) {
    if (const auto from_cover = peeker.play(situation, memory, goals, fighter)) {
        if (memory.target()) {
            goals.drop();
        }
        return *from_cover;
    }
    MoveIntent intent;
    if (const auto& target = memory.target(); target && goals.urgent()) {
        intent = fighter.aim(situation, *target);
        intent.walk = goals.travel(situation, memory).walk;
    } else if (target) {
        goals.drop();
        intent = fighter.aim(situation, *target);
        intent.walk = fighter.footwork(situation, *target);
    } else {
        intent = goals.travel(situation, memory);
    }
    if (const auto aside = dodge(situation, memory.incoming())) {
        // It keeps some of its way along the shot's line, and gives up all of it across.
        const Point along = right_of(*aside);
        intent.walk = *aside + along * (dot(unit(intent.walk), along) * 3 / 4);
    }
    return intent;
}

} // namespace mazewars::bots
