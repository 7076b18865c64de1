// Which cells can be seen from which, wherever in them the two ends stand.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <cstdint>
#include <vector>

namespace mazewars::sim {

/// The floor cells of which some point can be seen from some point of one cell, up to
/// `tuning::sight_range` away along each axis.
class Vista {
public:
    Vista(const Maze& maze, Cell from);

    [[nodiscard]] Cell from() const { return from_; }

    [[nodiscard]] bool contains(Cell cell) const {
        const auto x = static_cast<unsigned>(cell.x - corner_.x);
        const auto y = static_cast<unsigned>(cell.y - corner_.y);
        return x < width_ && y < height_ && seen_[y * width_ + x];
    }

private:
    Cell from_;
    /// The box round what is seen, and a bit for each cell in it.
    Cell corner_;
    unsigned width_ = 0;
    unsigned height_ = 0;
    std::vector<bool> seen_;
};

/// The vistas of one maze, each worked out when first asked for. Only the latest few thousand are
/// kept, which is all of them on a maze of ordinary size.
class Sightlines {
public:
    /// `cell` is in the maze. The result is valid until the next call.
    [[nodiscard]] const Vista& from(const Maze& maze, Cell cell) {
        const int place = places_.empty() ? 0 : places_[maze.index(cell)];
        return place > 0 ? vistas_[place - 1] : work_out(maze, cell);
    }

private:
    const Vista& work_out(const Maze& maze, Cell cell);

    /// For each cell, 0 or one more than its place in `vistas_`.
    std::vector<std::uint16_t> places_;
    std::vector<Vista> vistas_;
    std::size_t oldest_ = 0;
};

} // namespace mazewars::sim
