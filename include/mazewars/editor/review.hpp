// What the game will make of the spawns and bases that a level's maker has marked.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <optional>
#include <vector>

namespace mazewars::editor {

/// Marks beyond these, in reading order, are not looked at.
inline constexpr std::size_t max_reviewed_spawns = 128;
inline constexpr std::size_t max_reviewed_bases = 8;

/// The marked spawns that the game skips while an opponent stands on another: those in its
/// view up to `sight` cells away, or fewer than `safe_steps` from it.
[[nodiscard]] std::vector<Cell> unsafe_spawns(const Maze& maze, int safe_steps, int sight);

/// The worst-off base against the best-off, in percent.
struct BaseBalance {
    /// Of the floor that is nearer to it than to any other.
    int territory = 0;
    /// Of the steps to its nearest rival.
    int distance = 0;

    [[nodiscard]] bool fair() const { return territory >= 80 && distance >= 85; }
};

/// Of the marked bases. Nothing if there are fewer than two.
[[nodiscard]] std::optional<BaseBalance> base_balance(const Maze& maze);

} // namespace mazewars::editor
