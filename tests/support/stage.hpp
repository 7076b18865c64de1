#pragma once

#include "mazewars/sim/perceive.hpp"
#include "mazewars/sim/world.hpp"

#include <map>

namespace mazewars::test {

inline constexpr PlayerId ann{0};
inline constexpr PlayerId bob{1};
inline constexpr PlayerId cat{2};

/// A World past its countdown, with players put where a test wants them.
class Stage {
public:
    explicit Stage(Maze maze, const MatchRules& rules = {}, std::uint64_t seed = 1)
        : world(sim::make_world(std::move(maze), rules, seed)) {
        run(tuning::countdown);
    }

    /// They stand there, facing `degrees` clockwise from east, from the next tick on.
    void place(PlayerId id, Point position, int degrees = 0, Role role = Role::Sphere,
               Team team = Team::None) {
        sim::add_player(world, id, role, team);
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
            for (const Hit& hit : sim::step(world, inputs)) {
                hits.push_back(hit);
            }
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
    [[nodiscard]] int score(PlayerId id) const { return world.scores.of(id).score(); }
    [[nodiscard]] View told(PlayerId id) const { return sim::perceive(world, id, 250ms); }
    [[nodiscard]] View shown(PlayerId id) const { return sim::perceive_narrowly(world, id); }

    sim::World world;
    std::map<PlayerId, Command> held;
    std::vector<Hit> hits;
};

} // namespace mazewars::test
