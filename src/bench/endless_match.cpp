#include "bench/endless_match.hpp"

#include "mazewars/base/log.hpp"

#include <algorithm>
#include <numeric>

namespace mazewars::bench {

std::unique_ptr<harness::SimulatedSession> endless_match(int players, MatchRules rules,
                                                         std::optional<Maze> maze,
                                                         const net::LinkConditions& link,
                                                         std::uint64_t seed) {
    log::set_level(log::Severity::Warning);
    rules.time_limit = 0s;
    server::Config config{
        .settings = {.rules = with_farthest_goal(std::move(rules)), .max_players = players},
        .seed = seed};
    if (maze) {
        config.levels = {{.maze = std::move(*maze), .name = "Benchmark"}};
    }
    auto session = std::make_unique<harness::SimulatedSession>(config, link, seed);
    for (int number = 0; number < players; ++number) {
        harness::SimulatedClient& guest =
            session->add({.name = fmt::format("Guest {}", number), .role = role_in_turn(number)});
        guest.bot.emplace(Skill::Normal, seed * max_players + number);
    }
    const auto has_joined = [](const harness::SimulatedClient& guest) {
        return guest.client.stage() == client::Stage::Joined;
    };
    if (!session->run_until([&] { return std::ranges::all_of(session->guests, has_joined); },
                            10min) ||
        !session->server.administer(protocol::StartMatch{})) {
        throw std::logic_error("the benchmark's match did not begin");
    }
    return session;
}

TickCosts time_ticks(harness::SimulatedSession& session, Duration length,
                     const std::function<void(const server::TickOutput&)>& also) {
    std::vector<double> costs;
    session.on_tick = [&](const server::TickOutput& output) {
        costs.push_back(1000 * in_seconds(session.tick_cost));
        if (also) {
            also(output);
        }
    };
    session.run_for(length);
    session.on_tick = {};
    std::ranges::sort(costs);
    return {.ticks = costs.size(),
            .mean = std::reduce(costs.begin(), costs.end()) / static_cast<double>(costs.size()),
            .p99 = costs[costs.size() * 99 / 100],
            .max = costs.back()};
}

} // namespace mazewars::bench
