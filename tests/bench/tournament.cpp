#include "mazewars/bench/bot_bench.hpp"
#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/generator.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

using namespace mazewars;
using namespace mazewars::bench;

TEST_CASE("trying to move and getting nowhere counts in full once it has lasted over 2 s") {
    StuckWatch watch;
    const auto push = [&](Tick time, bool trying, Fixed x) {
        for (; time > Tick(0); --time) {
            watch.observe({x + 0.1_fx * static_cast<int>(time.count() % 3), 5_fx}, trying);
        }
    };
    push(10s, false, 5_fx);
    push(2s, true, 5_fx);
    CHECK(watch.stuck_for() == 0s);
    push(1s, true, 5_fx);
    CHECK(watch.stuck_for() == 3s);
    push(2s, true, 6_fx);
    CHECK(watch.stuck_for() == 3s);
}

TEST_CASE("each figure of a tournament comes from its own contest") {
    const std::vector<Bout> bouts{
        {Contest::SpheresAgainstCubes, Skill::Easy, 4, true, 1min, 6s},
        {Contest::SpheresAgainstCubes, Skill::Hard, 2, false, 1min},
        {Contest::MimicAgainstNone, Skill::Hard, 2, true, 1min},
        {Contest::ShrinkAgainstNone, Skill::Hard, 2, false, 2min},
        {Contest::Defaults, Skill::Normal, 8, true, 11min},
    };
    const BotFigures figures = figures_of(bouts);
    CHECK(figures.sphere_win_share == 0.5);
    CHECK(figures.role_matches == 2);
    CHECK(figures.mimic_wins == 1);
    CHECK(figures.shrink_wins == 0);
    CHECK(figures.match_minutes == 11);
    CHECK(figures.stuck_share == Approx(0.001));
}

TEST_CASE("a match between the roles counts once for its size, and once for its skill") {
    const std::vector<Bout> bouts{
        {Contest::SpheresAgainstCubes, Skill::Easy, 2, true},
        {Contest::SpheresAgainstCubes, Skill::Hard, 2, false},
        {Contest::SpheresAgainstCubes, Skill::Hard, 8, false},
        {Contest::SpheresAgainstCubes, Skill::Easy, 10, true},
        {Contest::ShrinkAgainstNone, Skill::Normal, 2, true},
    };
    std::string found;
    for (const RoleBalance& kind : role_balances(bouts)) {
        found += fmt::format("{} {:.1f} of {}; ", kind.key, kind.sphere_win_share, kind.matches);
    }
    CHECK(found == "duel 0.5 of 2; group 0.0 of 1; crowd 1.0 of 1; "
                   "easy 1.0 of 2; normal 0.0 of 0; hard 0.0 of 2; ");
}

TEST_CASE("tanks' time stuck is a share of their time under way, in every contest") {
    const std::vector<Bout> bouts{
        {.contest = Contest::AbroadAgainstHome, .first_side_won = true, .entities = {70s, 1s}},
        {.contest = Contest::AbroadAgainstHome, .drawn = true},
        {.contest = Contest::Defaults, .first_side_won = true, .entities = {30s, 2s}},
    };
    const BotFigures figures = figures_of(bouts);
    CHECK(figures.entity_stuck_share == Approx(0.03));
    CHECK(figures.stay_at_home_loses == 0.5);
}

TEST_CASE("eight bots finish a seeded match in 2 to 6 minutes") {
    std::vector<BotSetup> entrants(8);
    for (int place = 0; place < 8; ++place) {
        entrants[place] = {.role = place % 2 == 0 ? Role::Sphere : Role::Cube, .character = place};
    }
    BotMatch match(generate_maze(Difficulty::Normal, 8, 1), entrants, {}, 1);
    match.play_to_the_end();
    CHECK(match.simulation().ended_by() == EndedBy::Goal);
    CHECK(match.world().now >= 2min);
    CHECK(match.world().now <= 6min);
    CHECK(match.stuck_for() == 0s);
}

TEST_CASE("a team of hard bots beats a team of easy ones") {
    const BotSetup hard{.skill = Skill::Hard, .team = Team::Blue};
    const BotSetup easy{.skill = Skill::Easy, .team = Team::Orange};
    BotMatch match(generate_maze(Difficulty::Normal, 4, 1), std::array{easy, hard, easy, hard},
                   {.teams = 2}, 1);
    match.play_to_the_end();
    const Scores& scores = match.scores();
    CHECK(scores.of(Team::Blue).score >= 200);
    CHECK(scores.of(Team::Blue).hits == scores.of(Team::Orange).times_hit);
}
