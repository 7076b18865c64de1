// scripts/ordeal.sh runs these on many more seeds.

#include "mazewars/base/log.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/rules/tuning.hpp"
#include "simulation/simulation.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cstdlib>

using namespace mazewars;

namespace {

constexpr int matches_per_seed = 5;
constexpr std::uint64_t usual_seeds = 8;

std::uint64_t from_environment(const char* name, std::uint64_t usual) {
    const char* value = std::getenv(name);
    return value != nullptr ? whole_number<std::uint64_t>(value).value() : usual;
}

/// Gives nothing after too few seeds to have met everything.
std::optional<test::Experience> run_seeds(server::Config (*config_for)(std::uint64_t seed)) {
    log::set_level(log::Severity::Off);
    const std::uint64_t first = from_environment("MAZEWARS_FIRST_SEED", 1);
    const std::uint64_t count = from_environment("MAZEWARS_SEEDS", usual_seeds);
    test::Experience experience;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        const Status held = run_simulation(config_for(seed), seed, matches_per_seed, experience);
        INFO("repeat with MAZEWARS_FIRST_SEED=" << seed << " MAZEWARS_SEEDS=1");
        INFO((held ? "" : held.error().message));
        CHECK(held.ok());
    }
    for (const auto& [event, times] : experience.counts) {
        fmt::print("{:>12} {}\n", times, event);
    }
    return count >= usual_seeds ? std::optional(experience) : std::nullopt;
}

/// Each seed begins in the next mode, with goals that can be reached in a short match.
MatchRules first_rules(std::uint64_t seed, std::chrono::seconds time_limit) {
    return {.mode = static_cast<ModeId>(seed % mode_names.size()),
            .options = {{"win_score", 30},
                        {"start_tanks", 6},
                        {"build_seconds", 1},
                        {"factory_health", 10},
                        {"hide_seconds", 5}},
            .time_limit = time_limit,
            .pickups = seed % 3 != seed / 3 % 3};
}

server::Config short_matches(std::uint64_t seed) {
    return {.settings = {.rules = first_rules(seed, 20s), .bots = 2, .next_game_vote = true},
            .seed = seed};
}

/// The low bits of a command's number, of a tick and of a moment all wrap within the 20 s.
constexpr Tick nearly_over = MatchRules::longest_match + tuning::countdown - 20s;

server::Config about_to_wrap(std::uint64_t seed) {
    return {.settings = {.rules = first_rules(seed, 0s), .bots = 2, .record = true},
            .seed = UINT64_MAX - 1,
            .match_age = nearly_over};
}

} // namespace

TEST_CASE("the invariants hold under random player actions and network faults", "[ordinary]") {
    if (auto met = run_seeds(short_matches)) {
        for (const char* event : {"hits",
                                  "events heard",
                                  "orders",
                                  "lines of chat",
                                  "snapshots",
                                  "secrets",
                                  "scores resumed",
                                  "switches in mid-match",
                                  "starts",
                                  "early ends",
                                  "changes of settings",
                                  "kicks",
                                  "leaves",
                                  "crashes",
                                  "outages",
                                  "stalls",
                                  "one-way cuts",
                                  "thin links",
                                  "narrow paths",
                                  "reconnections",
                                  "time-outs",
                                  "changes of address",
                                  "games chosen by vote",
                                  "resets of wins",
                                  "tanks",
                                  "ticks with a wreck",
                                  "echoes",
                                  "ticks with a shield",
                                  "ticks with a rebound"}) {
            CAPTURE(event);
            CHECK(met->counts[event] > 0);
        }
        for (const std::string_view mode : mode_names) {
            for (const char* event : {"matches", "hits", "pickups taken"}) {
                CAPTURE(mode, event);
                CHECK(met->counts[fmt::format("{}: {}", mode, event)] > 0);
            }
        }
    }
}

TEST_CASE("the invariants hold when every counter begins just short of wrapping", "[wrapping]") {
    if (auto met = run_seeds(about_to_wrap)) {
        CHECK(std::ranges::includes(met->match_numbers, std::array{0, 255}));
        CHECK(std::ranges::includes(met->lives, std::array{0, 255}));
        CHECK(met->highest_command > Step(nearly_over).count() + 1000);
        CHECK(met->highest_tick.count() == MatchRules::longest_match.count() - 1);
        CHECK(met->counts["replays"] >= met->counts["matches"]);
    }
}
