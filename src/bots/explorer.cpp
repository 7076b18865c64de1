#include "bots/explorer.hpp"

#include "mazewars/maze/paths.hpp"

#include <algorithm>
#include <limits>

namespace mazewars::bots {
namespace {

/// In seconds. What has gone unseen for this long is as good as new, and outweighs its liking for
/// junctions: nobody can sit in a dead end for ever.
constexpr int forgotten_after = 90;

/// A patch is one cell, unless the maze is so large that a full server of bots would fill memory.
int patch_side_for(const Maze& maze) {
    constexpr int most_patches_along = 128;
    return (std::max(maze.width(), maze.height()) - 1) / most_patches_along + 1;
}

/// Starts late, so that at the start of a match all is long unseen.
std::uint16_t stamp_of(Tick now) {
    return static_cast<std::uint16_t>(now / 1s + forgotten_after);
}

} // namespace

Explorer::Explorer(const Maze& maze)
    : patch_side_(patch_side_for(maze)), patches_across_(maze.width() / patch_side_ + 1),
      seen_at_(patches_across_ * (maze.height() / patch_side_ + 1)) {}

std::size_t Explorer::patch_of(Cell cell) const {
    return cell.y / patch_side_ * patches_across_ + cell.x / patch_side_;
}

void Explorer::look_around(const Situation& situation) {
    constexpr int furthest = 8;
    if (std::exchange(last_cell_, situation.here()) == situation.here()) {
        return;
    }
    const Point ahead = direction(situation.body.heading);
    for (const Cell side : sides) {
        const int depth = dot(ahead, offset_of(side)) > 0.5_fx ? furthest : 2;
        Cell cell = situation.here();
        for (int run = 0; run < depth && situation.maze.is_floor(cell); ++run) {
            seen_at_[patch_of(cell)] = stamp_of(situation.now);
            cell = cell + side;
        }
    }
}

Cell Explorer::next_goal(const Situation& situation) const {
    constexpr int radius = 14;
    constexpr int samples = 16;
    const Maze& maze = situation.maze;
    const Cell here = situation.here();
    const Point ahead = direction(situation.body.heading);
    const auto near = [&](int middle, int size) {
        return situation.random.between(std::max(0, middle - radius),
                                        std::min(size - 1, middle + radius));
    };
    Cell best = here;
    int best_worth = std::numeric_limits<int>::min();
    for (int sample = 0; sample < samples; ++sample) {
        const Cell cell{near(here.x, maze.width()), near(here.y, maze.height())};
        if (maze.is_wall(cell) || cell == here) {
            continue;
        }
        const int unseen_for =
            static_cast<std::uint16_t>(stamp_of(situation.now) - seen_at_[patch_of(cell)]);
        const int worth = std::min(unseen_for, forgotten_after) +
                          (dot(ahead, offset_of(cell - here)) > 0_fx ? 15 : 0) +
                          std::min(exits(maze, cell), 3) * 12 +
                          std::min(grid_distance(cell, here), 6) * 2;
        if (worth > best_worth) {
            best = cell;
            best_worth = worth;
        }
    }
    return best;
}

} // namespace mazewars::bots
