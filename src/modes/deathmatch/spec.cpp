#include "deathmatch.hpp"

#include <algorithm>

namespace mazewars::modes::deathmatch {

/// The numbers are fitted to bots of normal skill; tests/bench/match_lengths.cpp checks them.
int automatic_win_score(const MatchSize& size) {
    const int players = std::max(size.players, 1);
    const int side = size.teams > 0 ? (players + size.teams - 1) / size.teams : 1;
    // Each member scores by how many of those they meet are opponents. The leader is lucky too.
    constexpr int for_luck = 160;
    const int per_member = 20 + 210 * (players - side) / players;
    // A vast team gains little from more members.
    constexpr int vast = 24;
    const int scorers = std::min(side, vast + (side - vast) / 4);
    // A generated maze has about this much floor. In a more crowded one, hits come faster.
    const int usual_floor = 44 * players;
    const int score =
        (for_luck + scorers * per_member) * 2 * usual_floor / (usual_floor + size.floor_cells);
    const int round_to = score < 500 ? hit_reward : 5 * hit_reward;
    return std::max(3 * hit_reward, (score + round_to / 2) / round_to * round_to);
}

constexpr ModeSpec spec{.summary = "Hit the others. The first to the winning score wins.",
                        .options = {&win_score, 1}};

} // namespace mazewars::modes::deathmatch
