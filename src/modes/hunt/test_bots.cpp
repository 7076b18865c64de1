#include "hunt.hpp"
#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/generator.hpp"
#include "support/catch.hpp"

#include <set>

namespace mazewars::modes::hunt {
namespace {

bench::BotMatch hunt_among(int bots, Skill skill, std::uint64_t seed, bool pickups = false) {
    return {generate_maze(Difficulty::Normal, bots, seed),
            std::vector(bots, bench::BotSetup{.skill = skill}),
            {.mode = *mode_named("hunt"), .options = {{"rounds", 1}}, .pickups = pickups},
            seed};
}

TEST_CASE("bots are walls when the seekers come, and the better ones are in dead ends") {
    const auto in_dead_ends = [](Skill skill) {
        bench::BotMatch match = hunt_among(12, skill, 1);
        while (match.world().now < 20s) {
            match.think();
            match.step();
        }
        int walls = 0;
        int count = 0;
        for (const sim::Player& player : match.world().players) {
            if (const Body& body = player.self.body; body.form == BodyForm::Disguised) {
                ++walls;
                count += exits(match.world().maze, cell_at(body.position)) == 1 ? 1 : 0;
            }
        }
        CHECK(walls >= 8);
        return count;
    };
    const int hard = in_dead_ends(Skill::Hard);
    CHECK(hard >= 7);
    CHECK(in_dead_ends(Skill::Easy) < hard);
}

TEST_CASE("bots find hiders, now and then shoot a real wall, and do not get stuck") {
    int hits = 0;
    int shots = 0;
    for (const int seed : {1, 2, 3}) {
        bench::BotMatch match = hunt_among(6, Skill::Normal, seed);
        CHECK(match.play_to_the_end() == EndedBy::Goal);
        CHECK(match.stuck_for() == 0s);
        hits += match.scores().of(Team::None).hits;
        shots += match.scores().of(Team::None).shots;
    }
    CHECK(hits >= 6);
    CHECK(shots > hits);
}

TEST_CASE("in a hunt bots of both roles go for pickups") {
    std::set<std::pair<Role, Power>> held;
    for (const int seed : {1, 2}) {
        bench::BotMatch match = hunt_among(12, Skill::Normal, seed, true);
        while (match.world().now < 60s && !match.simulation().ended_by()) {
            match.think();
            match.step();
            for (const sim::Player& player : match.world().players) {
                for (const Power power : powers) {
                    if (player.power_spans.at(index_of(power)).covers(match.world().now)) {
                        held.emplace(player.self.body.role, power);
                    }
                }
            }
        }
        CHECK(match.stuck_for() == 0s);
    }
    CHECK(held.contains({seeker, Power::Bounce}));
    CHECK(held.contains({seeker, Power::Radar}));
    CHECK(held.contains({hider, Power::Shield}));
}

} // namespace
} // namespace mazewars::modes::hunt
