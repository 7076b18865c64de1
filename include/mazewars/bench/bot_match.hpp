// A match among bots alone, with no server and no clock.
#pragma once

#include "mazewars/server/match.hpp"

#include <map>
#include <vector>

namespace mazewars::bench {

struct BotSetup {
    Role role = Role::Sphere;
    Skill skill = Skill::Normal;
    bots::Ability ability = bots::Ability::Used;
    int character = 0;
    Team team = Team::None;
    bool stays_home = false;
    bool ignores_pickups = false;
};

/// Adds up the spells of over 2 s in which a player or an entity tries to move, and gets nowhere.
class StuckWatch {
public:
    /// Call once a tick, with where it ended up.
    void observe(Point position, bool tried_to_move);

    [[nodiscard]] Tick stuck_for() const;

private:
    /// Where the present spell began, and how long it has lasted.
    Point anchor_;
    Tick spell_{};
    Tick earlier_spells_{};
};

/// Summed over the entities that a mode moves.
struct EntityTravel {
    /// The time spent trying to get somewhere, and the part of it that a StuckWatch counts.
    Tick underway{};
    Tick stuck{};
};

/// Each entrant's id is their place in the list.
class BotMatch {
public:
    BotMatch(Maze maze, std::span<const BotSetup> entrants, const MatchRules& rules,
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
    [[nodiscard]] EntityTravel entity_travel() const;

private:
    void watch_entities();

    Scores scores_;
    server::Match match_;
    std::vector<StuckWatch> watches_;
    /// Of the entities that are under way. `travel_` has the journeys that are over.
    std::map<EntityId, StuckWatch> journeys_;
    EntityTravel travel_;
};

} // namespace mazewars::bench
