// The authoritative simulation: a World, its Mode, and the fixed timestep that advances them.
#pragma once

#include "mazewars/maze/pvs.hpp"
#include "mazewars/sim/mode.hpp"

namespace mazewars::sim {

/// One player's commands for one tick: usually `steps_per_tick`, fewer when they are late and more
/// when they catch up. The body of a player with none stands still.
struct PlayerInput {
    PlayerId player{};
    std::span<const Command> commands;
    /// Stand-ins for commands that are late. They move the player's Pose, which the others see and
    /// shoot at, for this tick alone. The body waits for the real ones, so its owner's prediction
    /// stays right.
    std::span<const Command> guessed{};
};

struct Newcomer {
    PlayerId id{};
    Role role = Role::Sphere;
    Team team = Team::None;
    /// Their own side, which counts if they have no team.
    Side solo = solo_side(id);
};

class Simulation {
public:
    /// An empty world at the start of its countdown. The maze has floor.
    Simulation(Maze maze, const MatchRules& rules, std::uint64_t seed, Scoreboard scoreboard);
    /// The mode refers to its world.
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Puts a player in a safe cell.
    void add_player(const Newcomer& newcomer);
    /// Takes a player and their shots away. These two leave their tally as it is.
    void remove_player(PlayerId id);
    /// Applies at the player's next respawn (with respawn off, at the next hit on them), unless
    /// the mode deals the roles.
    void choose_role(PlayerId id, Role role);
    Status give_order(PlayerId id, const Order& order);

    /// Advances one tick and gives its hits, which have been announced. While `now` is negative
    /// commands only turn. Shots are lag compensated: see src/sim/lag_compensation.hpp.
    std::vector<Hit> step(std::span<const PlayerInput> inputs);

    /// Empty until the mode's goal is reached or time is up.
    [[nodiscard]] std::optional<EndedBy> ended_by() const;
    [[nodiscard]] Winners winners() const { return mode_->winners(); }

    /// A digest of all that decides play, the same on every platform.
    [[nodiscard]] std::uint64_t state_hash() const;

    [[nodiscard]] const Mode& mode() const { return *mode_; }
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    /// For this world's maze. Play does not depend on what it holds.
    [[nodiscard]] PvsCache& pvs_cache() { return pvs_cache_; }

private:
    void run_commands(Player& player, std::span<const Command> commands);
    void run_as_before_hit(Player& player, const Command& command);
    void fire(Player& shooter, const Moved& moved, Subtick moment);
    bool land_shots(std::vector<Hit>& hits);
    void report_misses();
    Hit hit_player(const Projectile& projectile, Player& victim);
    void suffer_hit(Player& victim, Angle from);
    void come_back(Player& player);

    World world_;
    PvsCache pvs_cache_{tuning::sight_range};
    Scoreboard scoreboard_;
    std::unique_ptr<Mode> mode_;
};

} // namespace mazewars::sim
