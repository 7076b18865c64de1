// Where a bot is going when it is not fighting, and why.
#pragma once

#include "bots/explorer.hpp"
#include "bots/memory.hpp"
#include "bots/route.hpp"
#include "mazewars/bots/strategy.hpp"

namespace mazewars::bots {

/// From the least pressing to the most.
enum class GoalKind : std::uint8_t {
    Explore,
    Gunfire,
    Footsteps,
    Fetch,
    Chase,
    Flank,
    Hide,
    Escape
};

class Goals {
public:
    explicit Goals(const Maze& maze) : explorer_(maze) {}

    /// Where the mode wants it, which takes the place of exploring.
    void set_objective(const std::optional<Objective>& objective);
    [[nodiscard]] bool has_objective() const { return objective_.has_value(); }
    [[nodiscard]] bool urgent() const { return objective_ && objective_->urgent; }

    /// Takes up whatever the bot has just noticed, unless the present goal is more pressing.
    void consider(const Situation& situation, const Memory& memory);

    /// The next stride. When a goal is reached it explores.
    [[nodiscard]] MoveIntent travel(const Situation& situation, const Memory& memory);

    /// Sets out for `goal`, if it is within `effort` cells of searching.
    bool go(const Situation& situation, const Memory& memory, GoalKind kind, Cell goal, int effort);
    void follow(const Situation& situation, GoalKind kind, std::vector<Cell> path);
    void drop();

    [[nodiscard]] GoalKind present() const { return kind_; }
    [[nodiscard]] Cell goal() const { return route_.goal(); }
    /// The cells from `here` to the goal, without `here`.
    [[nodiscard]] std::span<const Cell> way_on(Cell here) const { return route_.after(here); }

private:
    void explore(const Situation& situation, const Memory& memory);

    Explorer explorer_;
    std::optional<Objective> objective_;
    GoalKind kind_ = GoalKind::Explore;
    Route route_;
    Tick began_at_{};
};

} // namespace mazewars::bots
