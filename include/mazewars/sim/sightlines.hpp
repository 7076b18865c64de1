// Which cells can be seen from which, wherever in them the two ends stand.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace mazewars::sim {

/// A rectangle of cells, with both its corners.
struct Box {
    Cell low;
    Cell high;

    [[nodiscard]] static constexpr Box round(Cell a, Cell b) { return Box{a, a}.with({b, b}); }

    [[nodiscard]] constexpr Box with(const Box& other) const {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    [[nodiscard]] constexpr bool meets(const Box& other) const {
        // One branch in place of four that cannot be predicted.
        return ((high.x - other.low.x) | (other.high.x - low.x) | (high.y - other.low.y) |
                (other.high.y - low.y)) >= 0;
    }
};

/// The floor cells of which some point can be seen from some point of one cell, up to
/// `tuning::sight_range` away along each axis.
class Vista {
public:
    Vista(const Maze& maze, Cell from);

    [[nodiscard]] Cell from() const { return from_; }
    /// How many cells it holds.
    [[nodiscard]] int size() const { return size_; }

    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] bool contains(Cell cell) const {
        return bounds_.meets({cell, cell}) && seen_[place_of(cell)];
    }

private:
    [[nodiscard]] std::size_t place_of(Cell cell) const {
        return (cell.y - bounds_.low.y) * (bounds_.high.x - bounds_.low.x + 1) + cell.x -
               bounds_.low.x;
    }

    Cell from_;
    int size_ = 0;
    Box bounds_;
    /// A bit for each cell within the bounds.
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

    /// How many it holds.
    [[nodiscard]] std::size_t size() const { return vistas_.size(); }

private:
    const Vista& work_out(const Maze& maze, Cell cell);

    /// For each cell, 0 or one more than its place in `vistas_`.
    std::vector<std::uint16_t> places_;
    std::vector<Vista> vistas_;
    std::size_t oldest_ = 0;
};

} // namespace mazewars::sim
