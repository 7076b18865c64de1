#include "mazewars/editor/shapes.hpp"

#include <algorithm>
#include <cstdlib>

namespace mazewars::editor {

Area Area::spanning(Cell a, Cell b) {
    return {
        {std::min(a.x, b.x), std::min(a.y, b.y)}, std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
}

bool Area::contains(Cell cell) const {
    const Cell offset = cell - corner;
    return offset.x >= 0 && offset.y >= 0 && offset.x < width && offset.y < height;
}

Area overlap(Area a, Area b) {
    const Cell corner{std::max(a.corner.x, b.corner.x), std::max(a.corner.y, b.corner.y)};
    const Area shared{corner, std::min(a.corner.x + a.width, b.corner.x + b.width) - corner.x,
                      std::min(a.corner.y + a.height, b.corner.y + b.height) - corner.y};
    return shared.empty() ? Area{} : shared;
}

std::vector<Cell> line_cells(Cell from, Cell to) {
    const Cell length{std::abs(to.x - from.x), std::abs(to.y - from.y)};
    const Cell direction{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    std::vector<Cell> cells{from};
    for (Cell gone; gone != length;) {
        // Step the way in which the true line next leaves the cell.
        const bool across =
            std::int64_t{2 * gone.x + 1} * length.y < std::int64_t{2 * gone.y + 1} * length.x;
        ++(across ? gone.x : gone.y);
        cells.push_back(from + Cell{gone.x * direction.x, gone.y * direction.y});
    }
    return cells;
}

Cell straightened(Cell from, Cell to) {
    return std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? Cell{to.x, from.y}
                                                              : Cell{from.x, to.y};
}

std::vector<Cell> rectangle_cells(Area area, bool filled, Area within) {
    const Area inside{area.corner + Cell{1, 1}, area.width - 2, area.height - 2};
    const Area visible = overlap(area, within);
    std::vector<Cell> cells;
    for (const Cell offset : visible.offsets()) {
        if (filled || !inside.contains(visible.corner + offset)) {
            cells.push_back(visible.corner + offset);
        }
    }
    return cells;
}

std::vector<Cell> flood_cells(const Maze& maze, Cell start) {
    std::vector<Cell> cells;
    std::vector<bool> flooded(maze.area());
    const auto reach = [&](Cell cell) {
        const bool alike =
            maze.is_floor(start) ? maze.is_floor(cell) : maze.at(cell) == maze.at(start);
        if (alike && maze.contains(cell) && !flooded[maze.index(cell)]) {
            flooded[maze.index(cell)] = true;
            cells.push_back(cell);
        }
    };
    reach(start);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is walked.
    for (std::size_t next = 0; next < cells.size(); ++next) {
        for (const Cell side : sides) {
            reach(cells[next] + side);
        }
    }
    return cells;
}

std::array<Cell, 4> mirror_images(const Maze& maze, Cell cell, Symmetry symmetry) {
    if (symmetry >= Symmetry::HalfTurn) {
        const Cell opposite{maze.width() - 1 - cell.x, maze.height() - 1 - cell.y};
        return symmetry == Symmetry::QuarterTurn && maze.width() == maze.height()
                   ? std::array{cell, Cell{opposite.y, cell.x}, opposite, Cell{cell.y, opposite.x}}
                   : std::array{cell, cell, opposite, opposite};
    }
    const bool across = symmetry == Symmetry::LeftRight || symmetry == Symmetry::FourWay;
    const bool down = symmetry == Symmetry::TopBottom || symmetry == Symmetry::FourWay;
    const Cell far{across ? maze.width() - 1 - cell.x : cell.x,
                   down ? maze.height() - 1 - cell.y : cell.y};
    return {cell, Cell{far.x, cell.y}, Cell{cell.x, far.y}, far};
}

} // namespace mazewars::editor
