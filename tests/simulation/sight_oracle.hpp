// Whether any point of one cell can be seen from any point of another, by brute force. It shares no
// code with the game's own visibility, so that it can judge that.
#pragma once

#include "mazewars/maze/maze.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace mazewars::test {

class SightOracle {
public:
    explicit SightOracle(Maze maze) : maze_(std::move(maze)) {}

    [[nodiscard]] const Maze& maze() const { return maze_; }

    /// A line that only grazes a wall counts as clear, so it errs, by a hair, toward visible.
    [[nodiscard]] bool visible(Cell a, Cell b) {
        if (maze_.is_wall(a) || maze_.is_wall(b)) {
            return false;
        }
        const auto [known, is_new] =
            known_.try_emplace(std::int64_t{maze_.index(a)} * maze_.area() + maze_.index(b));
        if (is_new) {
            known->second = has_staircase(a, b) && has_line(a, b);
        }
        return known->second;
    }

private:
    /// Whether `b` can be reached with no step away from it, as a straight line would reach it.
    [[nodiscard]] bool has_staircase(Cell a, Cell b) const {
        const Cell way{b.x < a.x ? -1 : 1, b.y < a.y ? -1 : 1};
        std::vector<bool> row(std::abs(b.x - a.x) + 1);
        row[0] = true;
        for (int y = 0; y <= std::abs(b.y - a.y); ++y) {
            for (int x = 0; x < std::ssize(row); ++x) {
                row[x] = (row[x] || (x > 0 && row[x - 1])) &&
                         maze_.is_floor(a + Cell{x * way.x, y * way.y});
            }
        }
        return row.back();
    }

    /// A clear line can be slid and turned until it rests on two corners of the grid. So trying the
    /// line through every two corners between the cells tries all that matter.
    [[nodiscard]] bool has_line(Cell a, Cell b) const {
        const Cell low{std::min(a.x, b.x), std::min(a.y, b.y)};
        const Cell size{std::abs(b.x - a.x) + 1, std::abs(b.y - a.y) + 1};
        // A line between the two cells can rest only on corners in the band that joins them.
        const auto in_band = [&](Cell corner) {
            const Cell along = b - a;
            const Cell twice = corner + corner - a - a - Cell{1, 1};
            return std::abs(along.x * twice.y - along.y * twice.x) <=
                   std::abs(along.x) + std::abs(along.y);
        };
        std::vector<Cell> corners;
        std::vector<Cell> walls;
        for (const Cell offset : CellRange{size.x + 1, size.y + 1}) {
            const Cell cell = low + offset;
            if (in_band(cell)) {
                corners.push_back(cell);
            }
            if (offset.x < size.x && offset.y < size.y && maze_.is_wall(cell)) {
                walls.push_back(cell);
            }
        }
        for (const Cell from : corners) {
            for (const Cell to : corners) {
                const auto meets = [&](Cell cell) { return crossing(from, to - from, cell); };
                if (from < to && meets(a) >= 0 && meets(b) >= 0 &&
                    std::ranges::none_of(walls, [&](Cell wall) { return meets(wall) > 0; })) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Positive if the line goes through the cell, zero if it grazes it, and negative if it misses.
    static std::int64_t crossing(Cell start, Cell along, Cell cell) {
        const auto side = [&](Cell corner) {
            const Cell offset = cell + corner - start;
            return std::int64_t{along.x} * offset.y - std::int64_t{along.y} * offset.x;
        };
        const auto [least, most] =
            std::minmax({side({0, 0}), side({1, 0}), side({0, 1}), side({1, 1})});
        return -least * most;
    }

    Maze maze_;
    std::unordered_map<std::int64_t, bool> known_;
};

} // namespace mazewars::test
