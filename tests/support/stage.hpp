#pragma once

#include "mazewars/sim/perceive.hpp"
#include "mazewars/sim/simulation.hpp"

#include <map>

namespace mazewars::test {

inline constexpr PlayerId ann{0};
inline constexpr PlayerId bob{1};
inline constexpr PlayerId cat{2};

/// A World past its countdown, with players put where a test wants them.
class Stage {
public:
    explicit Stage(Maze maze, const MatchRules& rules = {}, std::uint64_t seed = 1,
                   Tick countdown_run = tuning::countdown)
        : simulation(std::move(maze), rules, seed, scoreboard()) {
        run(countdown_run);
    }

    /// The mode begins afresh, so this suits only one that keeps no state of its own.
    Stage(const Stage& other)
        : scores(other.scores), hits(other.hits), awards(other.awards),
          simulation(other.world.maze, other.world.rules, 0, scoreboard()), held(other.held),
          shots_told_(other.shots_told_) {
        world = other.world;
    }
    Stage& operator=(const Stage&) = delete;

    /// They stand there, facing `degrees` clockwise from east, from the next tick on.
    void place(PlayerId id, Point position, int degrees = 0, Role role = Role::Sphere,
               Team team = Team::None) {
        simulation.add_player({id, role, team});
        self(id).body.position = position;
        self(id).body.heading = Angle::degrees(degrees);
        sim::find_player(world, id)->poses.at(world.now).position = position;
        held[id] = {.heading = Angle::degrees(degrees)};
    }

    /// Steps with the `held` commands, and adds to `hits`.
    void run(Tick time) {
        for (; time > Tick(0); --time) {
            std::vector<std::array<Command, steps_per_tick>> commands;
            commands.reserve(held.size());
            std::vector<sim::PlayerInput> inputs;
            inputs.reserve(held.size());
            for (const auto& [id, command] : held) {
                commands.push_back({command, command});
                inputs.push_back({id, commands.back()});
            }
            simulation.step(inputs);
        }
    }

    /// One tick in which they pull the trigger.
    void fire(std::initializer_list<PlayerId> shooters, std::optional<Subtick> seen_at = {}) {
        for (const PlayerId id : shooters) {
            held[id].fire = true;
            held[id].seen_at = seen_at;
        }
        run(Tick(1));
        for (const PlayerId id : shooters) {
            held[id].fire = false;
        }
    }

    /// Presses a Cube's ability for as long as a morph takes.
    void disguise(PlayerId id) {
        held[id].ability = true;
        run(std::chrono::ceil<Tick>(tuning::morph_takes));
        held[id].ability = false;
    }

    [[nodiscard]] Self& self(PlayerId id) { return sim::find_player(world, id)->self; }
    [[nodiscard]] int score(PlayerId id) const { return scores.of(id).score; }
    [[nodiscard]] View told(PlayerId id, Duration lookahead = 250ms) {
        View view = sim::perceive(world, simulation.pvs_cache(), id, lookahead, shots_told_[id]);
        shots_told_[id] = view.shots;
        return view;
    }
    [[nodiscard]] View shown(PlayerId id) {
        return sim::perceive_narrowly(world, simulation.pvs_cache(), id);
    }

    Scores scores;
    /// All that has been announced.
    std::vector<Hit> hits;
    std::vector<Award> awards;
    sim::Simulation simulation;
    sim::World& world = simulation.world();
    std::map<PlayerId, Command> held;

private:
    sim::Scoreboard scoreboard() {
        return {scores, [this](const ScoreEvent& event) {
                    sim::scoreboard_of(scores).announce(event);
                    if (const auto* hit = std::get_if<Hit>(&event)) {
                        hits.push_back(*hit);
                    } else if (const auto* award = std::get_if<Award>(&event)) {
                        awards.push_back(*award);
                    }
                }};
    }

    std::map<PlayerId, std::vector<Shot>> shots_told_;
};

} // namespace mazewars::test
