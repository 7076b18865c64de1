#pragma once

#include "mazewars/bots/bot.hpp"
#include "support/stage.hpp"

namespace mazewars::test {

/// A Stage on which Ann is a bot.
class Trial : public Stage {
public:
    Trial(Maze maze, Skill skill, std::uint64_t seed, const MatchRules& rules = {.respawn = false},
          bots::Ability ability = bots::Ability::Used)
        : Stage(std::move(maze), rules, seed),
          bot_({world.maze, rules, ann, Team::None, skill, seed}, static_cast<int>(seed), ability) {
    }

    void tick() { obey(shown(ann)); }

    void obey(const View& view) {
        last = bot_.think(view, allies);
        if (fidgeting_) {
            held[*fidgeting_].forward = world.now.count() % 2 == 0 ? 3 : -3;
        }
        std::vector<sim::PlayerInput> inputs{{ann, last}};
        for (const auto& [id, command] : held) {
            for (int step = 0; step < steps_per_tick && id != ann; ++step) {
                inputs.push_back({id, {&command, 1}});
            }
        }
        simulation.step(inputs);
    }

    /// Whether `done` came true within the time.
    template <typename Done>
    bool until(Tick limit, Done done) {
        for (; limit > Tick(0) && !done(); --limit) {
            tick();
        }
        return done();
    }

    /// From now on they step to and fro on the spot, and so are heard.
    void fidget(PlayerId id) { fidgeting_ = id; }
    void stop_fidgeting() {
        held[fidgeting_.value()].forward = 0;
        fidgeting_.reset();
    }

    [[nodiscard]] bool fired() const { return scores.of(ann).shots > 0; }
    [[nodiscard]] bool scored() const { return scores.of(ann).hits > 0; }
    [[nodiscard]] const Body& body() { return self(ann).body; }

    std::vector<PlayerId> allies;
    std::array<Command, steps_per_tick> last;

private:
    bots::Bot bot_;
    std::optional<PlayerId> fidgeting_;
};

inline constexpr int tries = 30;

/// In how many of a number of seeded tries `happens` is true.
template <typename Happens>
int times(Happens happens) {
    int count = 0;
    for (std::uint64_t seed = 0; seed < tries; ++seed) {
        count += happens(seed) ? 1 : 0;
    }
    return count;
}

} // namespace mazewars::test
