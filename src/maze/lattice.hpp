// The generator's plan of a maze: junctions on a grid, and which neighbours are linked.
#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/maze/generator.hpp"

#include <bit>
#include <vector>

namespace mazewars {

/// A rectangle of junctions, both corners included, with no walls inside.
struct LatticeRoom {
    Cell first;
    Cell last;
};

/// Junctions are named by column and row. Most lie two cells apart and some three, which leaves
/// walls thick enough to hold an alcove.
class Lattice {
public:
    Lattice(MazeSize size, Random& random);

    [[nodiscard]] int columns() const { return static_cast<int>(column_at_.size()); }
    [[nodiscard]] int rows() const { return static_cast<int>(row_at_.size()); }
    [[nodiscard]] int count() const { return columns() * rows(); }
    [[nodiscard]] CellRange junctions() const { return {columns(), rows()}; }
    [[nodiscard]] int index(Cell junction) const { return junction.y * columns() + junction.x; }
    [[nodiscard]] bool contains(Cell junction) const {
        return junction.x >= 0 && junction.y >= 0 && junction.x < columns() && junction.y < rows();
    }

    /// `side` is an index into `sides`.
    [[nodiscard]] bool linked(Cell junction, int side) const {
        return (links_[index(junction)] >> side & 1) != 0;
    }
    [[nodiscard]] int links(Cell junction) const { return std::popcount(links_[index(junction)]); }
    void link(Cell junction, int side);

    /// Whether `to` is at most `steps` links from `from`.
    [[nodiscard]] bool is_near(Cell from, Cell to, int steps) const;

    /// The maze cell in which a junction lies.
    [[nodiscard]] Cell place(Cell junction) const {
        return {column_at_[junction.x], row_at_[junction.y]};
    }

    /// Floor at every junction and along every link.
    [[nodiscard]] Maze carve() const;

private:
    MazeSize size_;
    std::vector<int> column_at_;
    std::vector<int> row_at_;
    std::vector<std::uint8_t> links_;
};

[[nodiscard]] constexpr int opposite_side(int side) {
    return (side + 2) % 4;
}

} // namespace mazewars
