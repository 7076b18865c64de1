// What holds for each mode in the list, with no word about any one of them.

#include "mazewars/bench/bot_match.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/sim/perceive.hpp"
#include "support/hud_stage.hpp"
#include "support/session.hpp"

#include <set>

using namespace mazewars;

namespace {

ModeId each_mode() {
    return static_cast<ModeId>(GENERATE(range(std::size_t{0}, mode_names.size())));
}

std::vector<bench::BotSetup> four_bots(const MatchRules& rules) {
    std::vector<bench::BotSetup> entrants(4);
    for (int place = 0; place < 4 && rules.team_count() > 0; ++place) {
        entrants[place].team = static_cast<Team>(1 + place % rules.team_count());
    }
    return entrants;
}

} // namespace

TEST_CASE("no two options share a key, and each allows its own default") {
    std::set<std::string_view> keys;
    for (const OptionSpec* option : all_options()) {
        CAPTURE(option->key);
        CHECK(keys.insert(option->key).second);
        CHECK(option->allows(MatchSettings{}.get(*option)));
        CHECK(
            (option->names.empty() || std::ssize(option->names) == option->high - option->low + 1));
    }
}

TEST_CASE("each mode says what it is, within the limits of the tables") {
    const ModeId mode = each_mode();
    CHECK_FALSE(spec_of(mode).summary.empty());
    CHECK_FALSE(hud::make_mode_hud(mode)->goal({.mode = mode}).text.empty());
    for (const Column& column : spec_of(mode).columns) {
        CHECK((column.cause < max_causes && column.title.size() <= 7));
    }
}

TEST_CASE("each mode is played to its end through a real server, and every client agrees") {
    server::Config config = test::dedicated();
    config.settings = {.rules = {.mode = each_mode(), .time_limit = 1min}, .bots = 5};
    test::SimulatedSession session(config, {.delay = 30ms, .loss = 0.02});
    test::SimulatedClient& guest = test::join(session, {.name = "Ada"});
    guest.bot.emplace(Skill::Hard, 1);
    test::start_match(session);
    REQUIRE(session.run_until([&] { return guest.client.room().outcome.has_value(); }, 70s));
    CHECK((guest.client.room().outcome == session.server.room().outcome));
    CHECK(guest.client.room().outcome->mode == config.settings.rules.mode);
    CHECK(guest.client.health().malformed == 0);
}

TEST_CASE(
    "in each mode bots reach the goal, and its HUD draws all the way, from eyes and from above") {
    const MatchRules rules{.mode = each_mode()};
    test::HudStage screen(generate_maze(Difficulty::Easy, 4, 1), {"A", "B", "C", "D"}, rules);
    screen.size = {1280, 720};
    const std::vector<bench::BotSetup> entrants = four_bots(rules);
    for (protocol::Member& member : screen.room.members) {
        member.team = entrants.at(index_of(member.id)).team;
    }
    bench::BotMatch match(screen.room.level.maze, entrants, rules, 1);

    while (!match.simulation().ended_by()) {
        match.think();
        match.step();
        if (const Tick now = match.world().now; now.count() % 45 == 0) {
            screen.subject = now.count() % 2 == 0 ? std::optional(PlayerId{}) : std::nullopt;
            screen.shown = {.now = now, .view = sim::perceive_all(match.world())};
            screen.show(1500ms);
            const hud::ModeHud& mode = *screen.display.frame().mode;
            const std::optional<hud::ClockCard> clock = mode.clock(screen.display.frame());
            const std::string caption = clock ? clock->caption : mode.goal(rules).text;
            REQUIRE_THAT(screen.text(), mentions(caption));
            REQUIRE_THAT(test::text_of(screen.drawn({.leaderboard = true})), mentions(caption));
        }
    }
    CHECK(match.simulation().ended_by() == EndedBy::Goal);
    CHECK_FALSE(match.simulation().winners().empty());
}

TEST_CASE("each mode plays on the smallest maze, and gives the same match from the same seed") {
    const MatchRules rules{.mode = each_mode(), .time_limit = 15s};
    const Maze maze =
        GENERATE(test::sketch({"####", "#..#", "####"}), generate_maze(Difficulty::Hard, 4, 1));
    const std::vector<bench::BotSetup> entrants = four_bots(rules);
    const auto hash = [&](std::uint64_t seed) {
        bench::BotMatch match(maze, entrants, rules, seed);
        match.play_to_the_end();
        return match.simulation().state_hash();
    };
    CHECK(hash(1) == hash(1));
    CHECK(hash(1) != hash(2));
}
