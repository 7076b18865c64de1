#include "mazewars/bench/pickup_bench.hpp"

#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/tools/json_line.hpp"

#include <algorithm>

namespace mazewars::bench {
namespace {

void count_powers(PickupFigures& figures, const sim::World& world,
                  std::span<const BotSetup> entrants) {
    for (const sim::Player& player : world.players) {
        for (const Power power : powers) {
            const sim::PowerSpan& span = player.power_spans.at(index_of(power));
            if (span.broken && span.until == world.now) {
                ++figures.shields_broken;
            } else if (span.until == world.now + pickups::lasts(power)) {
                ++(entrants[index_of(player.id)].ignores_pickups
                       ? figures.taken_by_others
                       : figures.taken_by_seekers.at(index_of(power)));
            }
        }
    }
}

bool came_off_a_wall(const Hit& hit, const sim::World& world) {
    return std::ranges::any_of(world.projectiles, [&](const sim::Projectile& projectile) {
        const Shot& shot = projectile.shot;
        return shot.owner == hit.shooter && shot.rebound && shot.struck_at > hit.at - Tick(2);
    });
}

} // namespace

PickupFigures weigh_pickups(int matches, std::uint64_t seed) {
    PickupFigures figures{.matches = matches};
    Random random(seed);
    Tick stuck{};
    Tick played{1};
    for (int number = 0; number < matches; ++number) {
        const int players = 2 << (number / 9 % 3);
        const int first_character = random.below(max_players / 2);
        std::vector<BotSetup> entrants(players);
        for (int place = 0; place < players; ++place) {
            entrants[place] = {.role = role_in_turn(first_character + place / 2),
                               .skill = skills.at(number % 3),
                               .character = first_character + place / 2,
                               .ignores_pickups = (place + number) % 2 == 0};
        }
        Maze maze = generate_maze(difficulties.at(number / 3 % 3), players, random.next());
        BotMatch match(std::move(maze), entrants, {.pickups = true}, random.next());
        while (!match.simulation().ended_by()) {
            match.think();
            for (const Hit& hit : match.step()) {
                ++figures.hits;
                figures.hits_off_walls += came_off_a_wall(hit, match.world()) ? 1 : 0;
            }
            count_powers(figures, match.world(), entrants);
        }
        const Winners winners = match.simulation().winners();
        for (const sim::Player& player : match.world().players) {
            const bool won = std::ranges::count(winners, player.side) > 0;
            figures.won_by_seekers += won && !entrants[index_of(player.id)].ignores_pickups ? 1 : 0;
        }
        stuck += match.stuck_for();
        played += match.world().now * players;
    }
    figures.stuck_share = in_seconds(stuck) / in_seconds(played);
    return figures;
}

std::string bench_pickups(std::uint64_t seed, bool as_json) {
    const PickupFigures figures = weigh_pickups(4 * 27, seed);
    const double wins = static_cast<double>(figures.won_by_seekers) / figures.matches;
    const auto [bounces, radars, shields] = figures.taken_by_seekers;
    if (as_json) {
        return tools::json_line({{"matches", figures.matches},
                                 {"seeking_wins", wins},
                                 {"taken_by_seekers", bounces + radars + shields},
                                 {"taken_by_others", figures.taken_by_others},
                                 {"shields_broken", figures.shields_broken},
                                 {"hits", figures.hits},
                                 {"hits_off_walls", figures.hits_off_walls},
                                 {"stuck_share", figures.stuck_share}});
    }
    return fmt::format("{} matches\n"
                       "seeking pickups wins  {:5.1f}%\n"
                       "seekers took          {} bounces, {} radars and {} shields\n"
                       "the others took       {} in passing\n"
                       "shields took          {} shots\n"
                       "hits off a wall       {} of {}\n"
                       "time spent stuck      {:7.3f}%",
                       figures.matches, 100 * wins, bounces, radars, shields,
                       figures.taken_by_others, figures.shields_broken, figures.hits_off_walls,
                       figures.hits, 100 * figures.stuck_share);
}

} // namespace mazewars::bench
