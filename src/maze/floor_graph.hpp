// Floor cells as an adjacency list, for work that searches the same floor many times.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <array>
#include <span>
#include <vector>

namespace mazewars {

/// A node is a cell's place in the list that the graph was made from.
class FloorGraph {
public:
    /// More steps than any walk takes.
    static constexpr int unreached = max_maze_side * max_maze_side;

    /// `cells` are distinct floor cells of `maze`. All others count as wall.
    FloorGraph(const Maze& maze, std::vector<Cell> cells);

    [[nodiscard]] int size() const { return static_cast<int>(cells_.size()); }
    [[nodiscard]] Cell cell(int node) const { return cells_[node]; }
    /// By `sides`. Where there is a wall, a node is its own neighbour.
    [[nodiscard]] const std::array<int, 4>& neighbours(int node) const { return links_[node]; }

    /// Breadth-first search: lowers each node's `steps` to its distance from the nearest of
    /// `sources`, and gives the nodes that it lowered, nearest first.
    std::vector<int> relax(std::span<const int> sources, std::vector<int>& steps) const;

    /// Every node's distance from `source`.
    [[nodiscard]] std::vector<int> distances(int source) const;

    /// The nodes of the largest 2-edge-connected component, in order: any two of them are joined by
    /// two walks that share no step.
    [[nodiscard]] std::vector<int> largest_looped_part() const;

private:
    std::vector<Cell> cells_;
    std::vector<std::array<int, 4>> links_;
};

} // namespace mazewars
