#include "deathmatch.hpp"

namespace mazewars::modes::deathmatch {

int automatic_win_score(const MatchSize& size) {
    return 200 * (size.teams > 0 ? (size.players + size.teams - 1) / size.teams : 1);
}

constexpr ModeSpec spec{.summary = "Hit the others. The first to the winning score wins.",
                        .options = {&win_score, 1}};

} // namespace mazewars::modes::deathmatch
