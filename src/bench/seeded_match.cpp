#include "mazewars/bench/seeded_match.hpp"

#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/generator.hpp"

namespace mazewars::bench {

std::string play_seeded_match(ModeId mode, std::uint64_t seed) {
    constexpr int players = 12;
    const MatchRules rules = with_farthest_goal({.mode = mode, .time_limit = 2min});
    const int teams = rules.team_count();
    std::vector<BotSetup> entrants;
    entrants.reserve(players);
    for (int place = 0; place < players; ++place) {
        entrants.push_back(
            {.role = role_in_turn(place),
             .skill = static_cast<Skill>(place % 3),
             .character = place,
             .team = teams > 0 ? static_cast<Team>(1 + place / 2 % teams) : Team::None});
    }
    BotMatch match(generate_maze(Difficulty::Normal, players, seed), entrants, rules, seed);
    match.play_to_the_end();
    int hits = 0;
    for (const sim::Player& player : match.world().players) {
        hits += match.scores().of(player.id).hits;
    }
    return fmt::format("{:016x} after {} hits", match.simulation().state_hash(), hits);
}

} // namespace mazewars::bench
