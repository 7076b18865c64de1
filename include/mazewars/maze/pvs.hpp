// Potentially visible sets (PVS): which cells can be seen from which, wherever in them the two ends
// stand.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace mazewars {

/// A rectangle of cells, with both its corners.
struct CellBox {
    Cell low;
    Cell high;

    [[nodiscard]] static constexpr CellBox round(Cell a, Cell b) {
        return CellBox{a, a}.with({b, b});
    }

    [[nodiscard]] constexpr CellBox with(const CellBox& other) const {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    [[nodiscard]] constexpr bool meets(const CellBox& other) const {
        // One branch in place of four that cannot be predicted.
        return ((high.x - other.low.x) | (other.high.x - low.x) | (high.y - other.low.y) |
                (other.high.y - low.y)) >= 0;
    }

    friend bool operator==(const CellBox&, const CellBox&) = default;
};

/// A set of the cells within a box, a bit for each.
class CellSet {
public:
    CellSet() = default;
    /// Empty. `bounds` has no negative coordinate.
    explicit CellSet(const CellBox& bounds);
    /// Empty, with room for every cell of the maze.
    explicit CellSet(const Maze& maze)
        : CellSet(CellBox{{}, {maze.width() - 1, maze.height() - 1}}) {}

    [[nodiscard]] const CellBox& bounds() const { return bounds_; }
    [[nodiscard]] bool contains(Cell cell) const {
        return bounds_.meets({cell, cell}) && (words_[place_of(cell)] >> (cell.x % 64) & 1U) != 0;
    }
    [[nodiscard]] int size() const;
    /// What is added lies within the bounds.
    void add(Cell cell) { words_[place_of(cell)] |= std::uint64_t{1} << (cell.x % 64); }
    void add(const CellSet& other);
    void add_row(int y, int first, int last);
    /// Makes it hold every cell, or none.
    void fill(bool all) { words_.assign(words_.size(), all ? UINT64_MAX : 0); }

    friend bool operator==(const CellSet&, const CellSet&) = default;

private:
    /// Words begin at multiples of 64 in the maze, so that two sets are joined a word at a time.
    [[nodiscard]] std::size_t place_of(Cell cell) const {
        return (cell.y - bounds_.low.y) * row_words_ + cell.x / 64 - bounds_.low.x / 64;
    }

    CellBox bounds_;
    int row_words_ = 1;
    std::vector<std::uint64_t> words_{0};
};

/// The floor cells of which some point can be seen from some point of one cell, up to `range` away
/// along each axis.
class Pvs {
public:
    Pvs(const Maze& maze, Cell from, int range);

    [[nodiscard]] Cell from() const { return from_; }
    /// How many cells it holds.
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] const CellSet& cells() const { return cells_; }
    [[nodiscard]] const CellBox& bounds() const { return cells_.bounds(); }
    [[nodiscard]] bool contains(Cell cell) const { return cells_.contains(cell); }

private:
    Cell from_;
    int size_ = 0;
    CellSet cells_;
};

/// The sets of one maze, each worked out when first asked for. Only the latest few thousand are
/// kept, which is all of them on a maze of ordinary size.
class PvsCache {
public:
    explicit PvsCache(int range) : range_(range) {}

    /// `cell` is in the maze. The result is valid until the next call.
    [[nodiscard]] const Pvs& from(const Maze& maze, Cell cell) {
        const Pvs* const held = find(maze, cell);
        return held != nullptr ? *held : work_out(maze, cell);
    }

    /// Null if it would have to be worked out.
    [[nodiscard]] const Pvs* find(const Maze& maze, Cell cell) const {
        const int place = places_.empty() ? 0 : places_[maze.index(cell)];
        return place > 0 ? &sets_[place - 1] : nullptr;
    }

    /// How many it holds.
    [[nodiscard]] std::size_t size() const { return sets_.size(); }

private:
    const Pvs& work_out(const Maze& maze, Cell cell);

    int range_;
    /// For each cell, 0 or one more than its place in `sets_`.
    std::vector<std::uint16_t> places_;
    std::vector<Pvs> sets_;
    std::size_t oldest_ = 0;
};

} // namespace mazewars
