#include "bots/tactics.hpp"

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
    intent.walk = dodge(situation, memory.incoming()).value_or(intent.walk);
    return intent;
}

} // namespace mazewars::bots
