#include "screens/editor/grid_paint.hpp"

#include "mazewars/render/theme.hpp"
#include "mazewars/ui/style.hpp"

#include <cmath>

namespace mazewars::screens::editing {
namespace {

constexpr Colour floor_shade = Colour::rgb(0x0b1522);
constexpr int mark_count = static_cast<int>(CellMark::OpenBorder) + 1;
constexpr int tile_count = static_cast<int>(Tile::LastWall) + 1;
/// Smaller cells are plain colour, with no grid lines or symbols.
constexpr float smallest_detailed_cell = 6;

/// A cell has one look for each wall colour, and one for each mark on the floor.
int look_of(Tile tile, CellMark mark) {
    const CellMark own = tile == Tile::Spawn  ? CellMark::Spawn
                         : tile == Tile::Base ? CellMark::Base
                                              : CellMark::None;
    const CellMark shown = std::max(mark, own);
    // Walls have no mark. A sum, since a branch on each cell of a maze is slow.
    return static_cast<int>(is_wall(tile)) * (mark_count + static_cast<int>(tile)) +
           static_cast<int>(shown);
}

/// How much of the mark's symbol covers a point, which is from -0.5 to 0.5 each way in the cell.
float symbol_coverage(CellMark mark, float x, float y, float pixels) {
    const auto within = [pixels](float distance, float reach) {
        return std::clamp((reach - distance) * pixels + 0.5F, 0.F, 1.F);
    };
    const float radius = std::hypot(x, y);
    switch (mark) {
    case CellMark::DeadEnd: return within(radius, 0.1F);
    case CellMark::Spawn:
        return std::max(within(std::abs(radius - 0.3F), 0.05F), within(radius, 0.11F));
    case CellMark::Base: {
        const float pole = within(std::abs(x + 0.2F), 0.045F) * within(std::abs(y), 0.34F);
        const float pennant = within(-x, 0.2F) * within(std::abs(y + 0.13F) + 0.4F * x, 0.13F);
        return 0.18F + 0.82F * std::max(pole, pennant);
    }
    case CellMark::Unreachable:
        return 0.16F + 0.45F * within(std::abs(std::remainder(x + y, 0.5F)), 0.05F);
    case CellMark::OpenBorder:
        return 0.3F +
               0.7F * within(std::abs(std::abs(x) - std::abs(y)), 0.09F) * within(radius, 0.38F);
    case CellMark::None: break;
    }
    return 0;
}

Colour plain_colour(int look) {
    if (look >= mark_count) {
        return grid_colour(static_cast<Tile>(look - mark_count));
    }
    const auto mark = static_cast<CellMark>(look);
    return mark <= CellMark::DeadEnd ? floor_shade : mix(floor_shade, mark_colour(mark), 0.7F);
}

/// A square picture of each look, one above the other.
Image draw_looks(int side) {
    Image looks = Image::filled(side, side * (mark_count + tile_count));
    const auto pixels = static_cast<float>(side);
    for (const Cell place : CellRange{looks.width, looks.height}) {
        const int look = place.y / side;
        const int y = place.y % side;
        const bool on_grid_line = place.x == 0 || y == 0;
        Colour colour = plain_colour(look);
        if (side > 1 && look >= mark_count) {
            colour = mix(colour, ui::colours::night, on_grid_line ? 0.4F : 0.18F);
        } else if (side > 1) {
            const auto mark = static_cast<CellMark>(look);
            const auto along = [pixels](int at) { return static_cast<float>(at) / pixels - 0.5F; };
            colour = on_grid_line ? mix(floor_shade, ui::colours::line, 0.5F)
                                  : mix(floor_shade, mark_colour(mark),
                                        symbol_coverage(mark, along(place.x), along(y), pixels));
        }
        looks.at(place.x, place.y) = colour.pixel();
    }
    return looks;
}

/// Where a line of pixels falls: in which cell, and how far into that cell's picture.
struct GridPlace {
    int cell;
    int inside;
};

std::vector<GridPlace> grid_places(int length, float origin, float cell_size, int side) {
    std::vector<GridPlace> places(length);
    for (int at = 0; at < length; ++at) {
        const float cells = (static_cast<float>(at) + 0.5F - origin) / cell_size;
        const float cell = std::floor(cells);
        places[at] = {
            static_cast<int>(cell),
            std::min(side - 1, static_cast<int>((cells - cell) * static_cast<float>(side)))};
    }
    return places;
}

} // namespace

Colour grid_colour(Tile tile) {
    return is_wall(tile) ? render::map_colour(render::Theme::Vector, tile) : floor_shade;
}

Colour mark_colour(CellMark mark) {
    constexpr std::array<Colour, mark_count> mark_colours{
        floor_shade,       ui::colours::disabled, ui::colours::good,
        ui::colours::text, ui::colours::warning,  ui::colours::danger};
    return mark_colours[static_cast<std::size_t>(mark)];
}

void paint_grid(Canvas canvas, const Maze& maze, std::span<const CellMark> marks, ui::Vec origin,
                float cell_size) {
    const int side =
        cell_size + 0.5F < smallest_detailed_cell ? 1 : static_cast<int>(std::lround(cell_size));
    const Image looks = draw_looks(side);
    const std::vector<GridPlace> columns = grid_places(canvas.width, origin.x, cell_size, side);
    const std::vector<GridPlace> rows = grid_places(canvas.height, origin.y, cell_size, side);
    const auto first_from = [&](int cell) {
        return static_cast<int>(std::ranges::lower_bound(columns, cell, {}, &GridPlace::cell) -
                                columns.begin());
    };
    const int left = first_from(0);
    const int right = first_from(maze.width());
    // For the row of cells in hand: where each column of pixels starts in `looks`.
    std::vector<int> sources(canvas.width);
    for (int y = 0; y < canvas.height; ++y) {
        Pixel* const out = canvas.row(y);
        std::fill_n(out, canvas.width, ui::colours::night.pixel());
        if (!maze.contains({0, rows[y].cell})) {
            continue;
        }
        if (y == 0 || rows[y].cell != rows[y - 1].cell) {
            int look = 0;
            for (int x = left; x < right; ++x) {
                const Cell cell{columns[x].cell, rows[y].cell};
                if (x == left || cell.x != columns[x - 1].cell) {
                    const bool dead_end = side > 1 && maze.is_floor(cell) && exits(maze, cell) == 1;
                    look = look_of(maze.at(cell),
                                   std::max(marks[maze.index(cell)],
                                            dead_end ? CellMark::DeadEnd : CellMark::None));
                }
                sources[x] = look * side * side + columns[x].inside;
            }
        }
        const Pixel* const line = looks.pixels.data() + rows[y].inside * side;
        for (int x = left; x < right; ++x) {
            out[x] = line[sources[x]];
        }
    }
}

} // namespace mazewars::screens::editing
