// A match among bots alone, with no server and no clock.
#pragma once

#include "mazewars/server/match.hpp"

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

    /// One tick is these two in turn. They are apart so that the bots can be timed.
    void think() { match_.let_bots_think(); }
    std::vector<Hit> step();

    EndedBy play_to_the_end();

    [[nodiscard]] const sim::Simulation& simulation() const { return match_.simulation(); }
    [[nodiscard]] const sim::World& world() const { return simulation().world(); }
    [[nodiscard]] const Scores& scores() const { return scores_; }
    /// Summed over the bots.
    [[nodiscard]] Tick stuck_for() const;

private:
    Scores scores_;
    server::Match match_;
    std::vector<StuckWatch> watches_;
};

} // namespace mazewars::bench
