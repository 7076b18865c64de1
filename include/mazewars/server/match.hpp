// The match loop, with no network and no clock: a Simulation, and the commands of its players. The
// server and the bots' tournaments both run this one.
#pragma once

#include "mazewars/bots/bot.hpp"
#include "mazewars/sim/simulation.hpp"

#include <map>

namespace mazewars::server {

struct BotChoice {
    Skill skill = Skill::Normal;
    /// A place in `bots::names()`.
    int character = 0;
    std::uint64_t seed = 0;
    bots::Ability ability = bots::Ability::Used;
    bool stays_home = false;
    bool ignores_pickups = false;
};

class Match {
public:
    Match(Maze maze, const MatchRules& rules, std::uint64_t seed, sim::Scoreboard scoreboard)
        : simulation_(std::move(maze), rules, seed, std::move(scoreboard)) {}

    /// A person, unless `bot` is given.
    void add(const sim::Newcomer& newcomer, const std::optional<BotChoice>& bot);
    void remove(PlayerId id);

    /// What a player does in the next step. Fill it in for a person.
    [[nodiscard]] std::vector<Command>& commands_of(PlayerId id) { return seats_.at(id).commands; }
    /// Likewise, `PlayerInput::guessed`.
    [[nodiscard]] std::vector<Command>& guesses_of(PlayerId id) { return seats_.at(id).guessed; }

    /// One tick is these two in turn. They are apart so that the bots can be timed. The bots'
    /// orders are given as they think, and one that is refused is dropped.
    void let_bots_think();
    std::vector<Hit> step();

    [[nodiscard]] sim::Simulation& simulation() { return simulation_; }
    [[nodiscard]] const sim::Simulation& simulation() const { return simulation_; }

private:
    struct Seat {
        Team team = Team::None;
        std::optional<bots::Bot> bot;
        std::vector<Command> commands;
        std::vector<Command> guessed;
    };

    sim::Simulation simulation_;
    std::map<PlayerId, Seat> seats_;
    /// Who is in each team. Nobody is listed under `None`.
    std::array<std::vector<PlayerId>, max_teams + 1> teams_;
};

} // namespace mazewars::server
