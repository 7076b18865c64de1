// Where a bot is going when it is not fighting, and why.
#pragma once

#include "bots/explorer.hpp"
#include "bots/memory.hpp"
#include "bots/route.hpp"

namespace mazewars::bots {

/// From the least pressing to the most.
enum class Errand : std::uint8_t { Explore, Gunfire, Footsteps, Chase, Flank, Hide, Escape };

class Errands {
public:
    explicit Errands(const Maze& maze) : explorer_(maze) {}

    /// Takes up whatever the bot has just noticed, unless the present errand is more pressing.
    void consider(const Situation& situation, const Memory& memory);

    /// The next stride. When an errand is done it explores.
    [[nodiscard]] Intent travel(const Situation& situation, const Memory& memory);

    /// Sets out for `goal`, if it is within `effort` cells of searching.
    bool go(const Situation& situation, const Memory& memory, Errand errand, Cell goal, int effort);
    void follow(const Situation& situation, Errand errand, std::vector<Cell> path);
    void drop();

    [[nodiscard]] Errand present() const { return errand_; }
    [[nodiscard]] Cell goal() const { return route_.goal(); }

private:
    void explore(const Situation& situation, const Memory& memory);

    Explorer explorer_;
    Errand errand_ = Errand::Explore;
    Route route_;
    Tick began_at_{};
};

} // namespace mazewars::bots
