#include "mazewars/bench/seeded_match.hpp"

#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/generator.hpp"

namespace mazewars::bench {

SeededMatch play_seeded_match(std::uint64_t seed) {
    constexpr int players = 12;
    std::vector<Entrant> entrants;
    entrants.reserve(players);
    for (int place = 0; place < players; ++place) {
        entrants.push_back({.role = role_in_turn(place),
                            .skill = static_cast<Skill>(place % 3),
                            .character = place});
    }
    BotMatch match(generate_maze(Difficulty::Normal, players, seed), entrants,
                   with_farthest_goal({.time_limit = 2min}), seed);
    match.play_to_the_end();
    SeededMatch end{.state_hash = match.simulation().state_hash()};
    for (const sim::Player& player : match.world().players) {
        end.hits += match.scores().of(player.id).hits;
    }
    return end;
}

} // namespace mazewars::bench
