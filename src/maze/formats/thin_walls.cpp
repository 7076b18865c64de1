#include "maze/formats/thin_walls.hpp"

#include <cmath>
#include <numeric>
#include <span>

namespace mazewars::formats {
namespace {

std::vector<bool> lines_with_strokes(const Raster& raster, bool across) {
    std::vector<int> longest(across ? raster.size.y : raster.size.x);
    std::vector<int> runs(std::max(raster.size.x, raster.size.y) + 1);
    raster.for_runs(across, [&](int line, int, int length, bool dark) {
        if (dark) {
            ++runs[length];
            longest[line] = std::max(longest[line], length);
        }
    });
    // Most runs only cross a wall.
    const auto thickness = static_cast<int>(std::ranges::max_element(runs) - runs.begin());
    std::vector<bool> lines(longest.size());
    std::transform(longest.begin(), longest.end(), lines.begin(),
                   [&](int length) { return length > thickness * 3 / 2 + 1; });
    return lines;
}

std::vector<Band> groups_of(const std::vector<bool>& lines) {
    std::vector<Band> groups;
    for (int at = 0; at < std::ssize(lines); ++at) {
        if (lines[at] && (at == 0 || !lines[at - 1])) {
            groups.push_back({at, at});
        }
        if (lines[at]) {
            groups.back().end = at + 1;
        }
    }
    return groups;
}

/// The distance from one line to the next, where none between them is bare.
double pitch_of(const std::vector<Band>& walls) {
    std::vector<double> gaps(walls.size() - 1);
    std::transform(walls.begin(), walls.end() - 1, walls.begin() + 1, gaps.begin(),
                   [](Band a, Band b) { return (b.start + b.end - a.start - a.end) / 2.; });
    std::erase_if(gaps, [least = std::ranges::min(gaps)](double gap) { return gap > 1.4 * least; });
    return std::reduce(gaps.begin(), gaps.end()) / static_cast<double>(gaps.size());
}

/// Lines and corridors in turn, with the bare lines put in. Empty if they are not evenly spaced.
std::vector<Band> bands_of(const std::vector<Band>& walls, int length) {
    if (walls.size() < 2) {
        return {};
    }
    const double pitch = pitch_of(walls);
    const int thickness = std::ranges::min(walls, {}, &Band::size).size();
    if (std::max(walls.front().start, length - walls.back().end) > thickness / 2 ||
        std::ranges::max(walls, {}, &Band::size).size() > thickness * 3 / 2 + 1) {
        return {};
    }
    std::vector<Band> bands{walls.front()};
    for (const Band wall : std::span(walls).subspan(1)) {
        const Band last = bands.back();
        const double gap = (wall.start + wall.end - last.start - last.end) / 2.;
        const auto steps = static_cast<int>(std::lround(gap / pitch));
        if (std::abs(gap - steps * pitch) > pitch / 6) {
            return {};
        }
        for (int step = 1; step <= steps; ++step) {
            const int start = last.start + static_cast<int>(std::lround(gap * step / steps));
            const Band line = step == steps ? wall : Band{start, start + last.size()};
            bands.push_back({bands.back().end, line.start});
            bands.push_back(line);
        }
    }
    return std::ranges::min(bands, {}, &Band::size).size() > 0 ? bands : std::vector<Band>{};
}

/// Without its ends, where the caps of other walls reach in.
Band middle_of(Band band) {
    return {band.start + band.size() / 5, band.end - band.size() / 5};
}

/// The share of a block that is dark. A wall need only be dark somewhere across its thickness.
double dark_share(const Raster& raster, Band across, Band down, Cell block) {
    const bool thin_x = block.x % 2 == 0 && block.y % 2 == 1;
    const bool thin_y = block.y % 2 == 0 && block.x % 2 == 1;
    across = thin_x ? across : middle_of(across);
    down = thin_y ? down : middle_of(down);
    int dark = 0;
    std::vector<bool> crossed(thin_x ? down.size() : across.size());
    for (const Cell at : CellRange{across.size(), down.size()}) {
        if (raster.dark(at + Cell{across.start, down.start})) {
            ++dark;
            crossed[thin_x ? at.y : at.x] = true;
        }
    }
    return thin_x || thin_y ? static_cast<double>(std::ranges::count(crossed, true)) /
                                  static_cast<double>(crossed.size())
                            : static_cast<double>(dark) / (across.size() * down.size());
}

} // namespace

WallLines wall_lines_of(const Raster& raster) {
    return {lines_with_strokes(raster, false), lines_with_strokes(raster, true)};
}

std::optional<ThinWalls> reduce_thin_walls(const Raster& raster, const WallLines& lines) {
    const std::vector<Band> upright = groups_of(lines.columns);
    const std::vector<Band> level = groups_of(lines.rows);
    ThinWalls found{bands_of(upright, raster.size.x), bands_of(level, raster.size.y)};
    const auto [narrower, wider] = std::minmax({found.columns.size(), found.rows.size()});
    if (narrower == 0 || wider > max_maze_side) {
        return std::nullopt;
    }
    found.has_bare_line = narrower + wider + 2 > 2 * (upright.size() + level.size());
    found.narrowest_corridor = raster.size.x;
    for (const std::vector<Band>* bands : {&found.columns, &found.rows}) {
        for (std::size_t at = 0; at < bands->size(); ++at) {
            const int size = (*bands)[at].size();
            found.thickest_wall = std::max(found.thickest_wall, at % 2 == 0 ? size : 0);
            found.narrowest_corridor =
                std::min(found.narrowest_corridor, at % 2 == 1 ? size : raster.size.x);
        }
    }
    Maze& maze = found.maze =
        Maze(static_cast<int>(found.columns.size()), static_cast<int>(found.rows.size()));
    for (const Cell block : maze.cells()) {
        const double dark = dark_share(raster, found.columns[block.x], found.rows[block.y], block);
        const int corridors = block.x % 2 + block.y % 2;
        if (corridors == 2 ? dark > 0.05 : corridors == 1 && dark > 0.1 && dark < 0.9) {
            return std::nullopt;
        }
        maze.set(block, dark > 0.5 ? Tile::Wall : Tile::Floor);
    }
    // A pen leaves corners open, and some drawings have no posts.
    for (const Cell post : CellRange{maze.width() / 2 + 1, maze.height() / 2 + 1}) {
        for (const Cell side : sides) {
            if (const Cell next = post + post + side; maze.contains(next) && maze.is_wall(next)) {
                maze.set(post + post, Tile::Wall);
            }
        }
    }
    return found;
}

} // namespace mazewars::formats
