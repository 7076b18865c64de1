// Reads other people's pictures: finds the grid, checks that the picture bears it out, and samples
// it.
#include "mazewars/maze/picture.hpp"

#include "maze/formats/ink.hpp"
#include "maze/formats/own_picture.hpp"
#include "maze/formats/ruling.hpp"
#include "maze/formats/thin_walls.hpp"
#include "maze/regions.hpp"

#include <algorithm>
#include <numeric>

namespace mazewars {
namespace {

using formats::Ink;
using formats::Profile;
using formats::Raster;

Profile profile_of(const Raster& raster, bool across) {
    Profile profile(across ? raster.size.x : raster.size.y);
    raster.for_runs(across, [&](int, int start, int length, bool) {
        profile.edges[start] += start > 0 ? 1 : 0;
        ++profile.runs[length];
    });
    return profile;
}

std::vector<int> every_pixel(int length) {
    std::vector<int> pixels(length);
    std::iota(pixels.begin(), pixels.end(), 0);
    return pixels;
}

/// The pixels at which to sample the cells.
struct Ruling {
    std::vector<int> columns;
    std::vector<int> rows;
};

/// Whether every cell of an even grid is of one shade, but for its edges and a speck or two.
bool is_borne_out(const Ruling& grid, const Raster& ink) {
    const Cell cells{static_cast<int>(grid.columns.size()), static_cast<int>(grid.rows.size())};
    if (cells.x == 0 || cells.y == 0) {
        return false;
    }
    const Cell reach{(ink.size.x / cells.x - 1) / 3, (ink.size.y / cells.y - 1) / 3};
    const CellRange core{2 * reach.x + 1, 2 * reach.y + 1};
    for (const Cell cell : CellRange{cells.x, cells.y}) {
        const Cell middle{grid.columns[cell.x], grid.rows[cell.y]};
        int odd = 0;
        for (const Cell offset : core) {
            odd += ink.dark(middle + offset - reach) != ink.dark(middle) ? 1 : 0;
        }
        if (4 * odd > core.width * core.height) {
            return false;
        }
    }
    return true;
}

Error too_blurred() {
    return fail("the picture is too blurred for its cells to be told apart; use the original, or "
                "scale that up by a whole number with no smoothing");
}

/// The size of the cells of a picture that is ruled with hairlines, or 0.
int run_beyond_hairlines(const Profile& profile, int thinnest) {
    const auto next = std::find_if(
        profile.runs.begin() + std::min<int>(thinnest + 2, static_cast<int>(profile.runs.size())),
        profile.runs.end(), [](int count) { return count > 0; });
    const auto length = static_cast<int>(next - profile.runs.begin());
    return length >= 5 * thinnest && 4 * length < std::ssize(profile.runs) ? length : 0;
}

/// At a scale between 1 and 2, some columns and rows are there twice.
bool has_doubled_lines(const Profile& profile) {
    return std::count(profile.edges.begin() + 1, profile.edges.end(), 0) > 0;
}

/// May put the margin back on `cropped`.
Result<Ruling> find_ruling(Ink& ink, Raster& cropped) {
    const Profile across = profile_of(cropped, true);
    const Profile down = profile_of(cropped, false);
    const Cell thinnest{formats::thinnest_run(across, ink.shaded),
                        formats::thinnest_run(down, ink.shaded)};
    const auto even_grid = [&](Cell size) {
        return Ruling{formats::even_cells(across, size.x), formats::even_cells(down, size.y)};
    };
    if (const Cell size{run_beyond_hairlines(across, thinnest.x),
                        run_beyond_hairlines(down, thinnest.y)};
        size.x > 0 && std::abs(size.x - size.y) <= 1) {
        if (const Ruling even = even_grid(size);
            is_borne_out(even, cropped) && cropped.dark({even.columns[0], even.rows[0]})) {
            ink.warnings.emplace_back("the thinnest lines were taken for a grid, and left out");
            return even;
        }
    }
    if (std::min(thinnest.x, thinnest.y) > 1) {
        if (const Ruling even = even_grid(thinnest); is_borne_out(even, cropped)) {
            if (formats::is_the_only_fit(across, even.columns.size()) &&
                formats::is_the_only_fit(down, even.rows.size())) {
                if (ink.shaded && cropped.size.x < 3 * std::ssize(even.columns)) {
                    ink.warnings.emplace_back(
                        "cells of under 3 blurred pixels may be misread; use the original");
                }
                return even;
            }
            return ink.blurred
                       ? too_blurred()
                       : fail("the picture fits grids of several sizes, since it has few walls and "
                              "its cells are no whole number of pixels; scale the original up by a "
                              "whole number");
        }
    } else if (!ink.blurred && std::max(cropped.size.x, cropped.size.y) <= max_maze_side) {
        if (has_doubled_lines(across) || has_doubled_lines(down)) {
            ink.warnings.emplace_back(
                "each pixel was read as a cell, though some rows or columns repeat; "
                "if the picture was enlarged, use the original");
        }
        if (formats::walled_share(cropped) <= 0.5) {
            cropped = ink.raster;
        }
        return Ruling{every_pixel(cropped.size.x), every_pixel(cropped.size.y)};
    }
    if (ink.blurred && (formats::has_ragged_edges(across) || formats::has_ragged_edges(down))) {
        return too_blurred();
    }
    ink.warnings.emplace_back("the walls lie on no even grid, so each band between two edges was "
                              "read as a row or a column");
    return Ruling{formats::cells_between_edges(across), formats::cells_between_edges(down)};
}

/// As thin walls come out, when their lines are not found.
bool has_only_wide_corridors(const Maze& maze) {
    int inner_walls = 0;
    for (const Cell cell : maze.cells()) {
        const auto between_walls = [&](Cell side) {
            return maze.is_wall(cell + side) && maze.is_wall(cell - side);
        };
        if (maze.is_floor(cell) && (between_walls(sides[0]) || between_walls(sides[1]))) {
            return false;
        }
        inner_walls += maze.is_wall(cell) && !maze.on_border(cell) ? 1 : 0;
    }
    return inner_walls > 0;
}

Result<LevelFile> read_blocks(Ink ink) {
    Raster cropped = formats::without_margin(ink.raster, ink.warnings);
    if (cropped.ink.empty()) {
        return fail("the picture has nothing dark in it; draw walls dark and floor light");
    }
    const Result<Ruling> ruling = find_ruling(ink, cropped);
    if (!ruling) {
        return ruling.error();
    }
    const auto& [columns, rows] = *ruling;
    if (std::max(std::ssize(columns), std::ssize(rows)) > max_maze_side) {
        return fail("the picture shows {}×{} cells, or no grid at all; a maze is at most {}×{}",
                    columns.size(), rows.size(), max_maze_side, max_maze_side);
    }
    Maze maze(static_cast<int>(columns.size()), static_cast<int>(rows.size()));
    for (const Cell cell : maze.cells()) {
        const Cell pixel{columns[cell.x], rows[cell.y]};
        if (ink.blurred && std::abs(cropped.at(pixel) - cropped.threshold) < ink.contrast / 20) {
            return too_blurred();
        }
        maze.set(cell, cropped.dark(pixel) ? Tile::Wall : Tile::Floor);
    }
    if (has_only_wide_corridors(maze)) {
        ink.warnings.emplace_back("every corridor came out wider than a cell");
    }
    return LevelFile{{std::move(maze)}, "png", {}, std::move(ink.warnings)};
}

std::optional<LevelFile> read_lines(Ink ink) {
    // A thin line that falls between pixels is only grey.
    ink.raster.threshold -= ink.contrast / 4;
    const Raster cropped = formats::without_margin(ink.raster, ink.warnings);
    auto thin = cropped.ink.empty()
                    ? std::nullopt
                    : formats::reduce_thin_walls(cropped, formats::wall_lines_of(cropped));
    if (!thin || std::min(thin->maze.width(), thin->maze.height()) < 5) {
        return std::nullopt;
    }
    // Blocks are for the even grid to read.
    if (thin->narrowest_corridor <= thin->thickest_wall) {
        return std::nullopt;
    }
    if (thin->has_bare_line) {
        ink.warnings.emplace_back("a whole line of the grid has no wall on it; if the picture was "
                                  "shrunk, use the original");
    } else if (thin->narrowest_corridor < 5) {
        ink.warnings.push_back(fmt::format("corridors {} pixels wide were read as one cell wide",
                                           thin->narrowest_corridor));
    }
    return LevelFile{{std::move(thin->maze)}, "png", {}, std::move(ink.warnings)};
}

constexpr std::string_view light_name = "Light";
constexpr std::string_view marks_name = "Bright colours";

Result<LevelFile> read_shade(const Image& image, bool light_walls, const Corrections& corrections) {
    const bool colours_are_walls = corrections.is_wall(marks_name, false);
    Ink ink = formats::ink_of(image, light_walls, colours_are_walls);
    std::vector<LegendEntry> legend{{std::string(light_name), light_walls}};
    if (ink.has_marks) {
        legend.push_back({std::string(marks_name), colours_are_walls});
    }
    std::optional<LevelFile> lines = corrections.keep_widths ? std::nullopt : read_lines(ink);
    Result<LevelFile> file = lines ? Result(std::move(*lines)) : read_blocks(std::move(ink));
    if (file) {
        file->legend = std::move(legend);
    }
    return file;
}

/// How like a maze one reading of a picture is.
struct Plausibility {
    int ways_out = 0;
    /// The size of each piece of the floor.
    std::vector<int> pieces;

    explicit Plausibility(const Result<LevelFile>& file) {
        if (file) {
            const Maze& maze = file->level.maze;
            pieces = find_regions(maze).sizes;
            for (const Cell cell : maze.cells()) {
                ways_out += maze.on_border(cell) && maze.is_floor(cell) ? 1 : 0;
            }
        }
    }

    [[nodiscard]] bool whole() const { return ways_out <= 2 && pieces.size() == 1; }
};

/// Whether the light shade makes a whole maze, and the dark one is in pieces or only its margin.
bool light_is_wall(const Plausibility& light, const Plausibility& dark) {
    constexpr int least_floor = 20;
    return light.whole() && light.pieces[0] >= least_floor &&
           (dark.ways_out == 0 || (dark.pieces.size() > 1 && dark.ways_out > light.ways_out));
}

} // namespace

Result<LevelFile> read_picture(const Image& image, const Corrections& corrections) {
    if (auto own = formats::from_own_picture(image)) {
        return LevelFile{{std::move(*own)}, "png"};
    }
    if (const bool light = corrections.is_wall(light_name, false);
        light == corrections.is_wall(light_name, true)) {
        return read_shade(image, light, corrections);
    }
    Result<LevelFile> dark = read_shade(image, false, corrections);
    // A dark margin round light walls passes for a border.
    const Colour corner = Colour::of(image.pixels.empty() ? 0 : image.pixels.front());
    const bool may_be_margin = corner.a >= 128 && corner.g < 128;
    const Plausibility of_dark(dark);
    if (of_dark.whole() && !may_be_margin) {
        return dark;
    }
    Result<LevelFile> light = read_shade(image, true, corrections);
    if (light_is_wall(Plausibility(light), of_dark)) {
        light->warnings.emplace_back("light was read as wall, and dark as floor");
        return light;
    }
    // Light walls on light paper lose their border, and their corridors then pass for walls.
    if (constexpr int most_doors = 4; of_dark.ways_out > most_doors) {
        dark->warnings.emplace_back("the border has many gaps; if the walls are the light shade, "
                                    "crop the picture to them");
    }
    return dark;
}

} // namespace mazewars
