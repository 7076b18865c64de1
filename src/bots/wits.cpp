#include "bots/wits.hpp"

namespace mazewars::bots {

Intent Wits::play_plainly(const Situation& situation) {
    Intent intent;
    if (const auto& target = memory.target()) {
        errands.drop();
        intent = fighter.aim(situation, *target);
        intent.walk = fighter.footwork(situation, *target);
    } else {
        intent = errands.travel(situation, memory);
    }
    if (const auto aside = dodge(situation, memory.incoming())) {
        // It keeps some of its way along the shot's line, and gives up all of it across.
        const Point along = right_of(*aside);
        intent.walk = *aside + along * (dot(unit(intent.walk), along) * 3 / 4);
    }
    return intent;
}

} // namespace mazewars::bots
