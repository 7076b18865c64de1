#include "maze/lattice.hpp"

#include <algorithm>
#include <cstdlib>

namespace mazewars {
namespace {

/// Positions from 1 to `side` - 2, about a quarter of the gaps between them being wide.
std::vector<int> spaced_along(int side, Random& random) {
    const int span = side - 3;
    int wide = std::max(2, span / 9);
    wide += (span - wide) % 2;
    std::vector<int> gaps((span - wide) / 2, 2);
    std::fill_n(gaps.begin(), wide, 3);
    random.shuffle(gaps);
    std::vector<int> positions{1};
    for (const int gap : gaps) {
        positions.push_back(positions.back() + gap);
    }
    return positions;
}

} // namespace

Lattice::Lattice(MazeSize size, Random& random)
    : size_(size), column_at_(spaced_along(size.width, random)),
      row_at_(spaced_along(size.height, random)), links_(count()) {}

void Lattice::link(Cell junction, int side) {
    links_[index(junction)] |= static_cast<std::uint8_t>(1 << side);
    links_[index(junction + sides[side])] |= static_cast<std::uint8_t>(1 << opposite_side(side));
}

bool Lattice::is_near(Cell from, Cell to, int steps) const {
    const int as_the_crow_flies = std::abs(to.x - from.x) + std::abs(to.y - from.y);
    if (as_the_crow_flies == 0 || as_the_crow_flies > steps) {
        return as_the_crow_flies == 0;
    }
    for (int side = 0; side < 4; ++side) {
        if (linked(from, side) && is_near(from + sides[side], to, steps - 1)) {
            return true;
        }
    }
    return false;
}

Maze Lattice::carve() const {
    Maze maze(size_.width, size_.height);
    for (const Cell junction : junctions()) {
        maze.set(place(junction), Tile::Floor);
        for (const int side : {0, 1}) {
            if (!linked(junction, side)) {
                continue;
            }
            const Cell end = place(junction + sides[side]);
            for (Cell cell = place(junction); cell != end; cell = cell + sides[side]) {
                maze.set(cell, Tile::Floor);
            }
        }
    }
    return maze;
}

} // namespace mazewars
