// A match among bots alone, with no server and no clock.
#pragma once

#include "mazewars/bots/bot.hpp"
#include "mazewars/sim/world.hpp"

#include <vector>

namespace mazewars::bench {

struct Entrant {
    Role role = Role::Sphere;
    Skill skill = Skill::Normal;
    bots::Ability ability = bots::Ability::Used;
    int character = 0;
    Team team = Team::None;
};

/// Adds up the time that one player spends trying to move and getting nowhere for over 2 s.
class StuckWatch {
public:
    /// Call once a tick, with where the player ended up.
    void observe(Point position, bool tried_to_move);

    [[nodiscard]] Tick stuck_for() const;

private:
    /// Where the present spell began, and how long it has lasted.
    Point anchor_;
    Tick spell_{};
    Tick earlier_spells_{};
};

/// Each entrant's id is their place in the list.
class BotMatch {
public:
    BotMatch(Maze maze, std::span<const Entrant> entrants, const MatchRules& rules,
             std::uint64_t seed);
    /// The bots refer to its maze.
    BotMatch(const BotMatch&) = delete;
    BotMatch& operator=(const BotMatch&) = delete;

    /// One tick is these three in turn. They are apart so that each can be timed.
    void perceive();
    void think();
    std::vector<Hit> step();

    void play_to_the_end();

    [[nodiscard]] const sim::World& world() const { return world_; }
    [[nodiscard]] PlayerId leader() const;
    /// Summed over the bots.
    [[nodiscard]] Tick stuck_for() const;

private:
    struct Seat {
        bots::Bot bot;
        std::vector<PlayerId> allies;
        View view;
        std::array<Command, steps_per_tick> commands;
        StuckWatch watch;
    };

    sim::World world_;
    std::vector<Seat> seats_;
    std::vector<sim::PlayerInput> inputs_;
};

} // namespace mazewars::bench
