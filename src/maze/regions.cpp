// Floor is taken a row's unbroken run at a time, and runs that touch are merged. On a large maze
// that is several times as fast as flooding cell by cell, and the editor does it at every frame.
#include "maze/regions.hpp"

#include <algorithm>

namespace mazewars {
namespace {

struct FloorRun {
    /// By `Maze::index`; `end` is just past the run.
    int start;
    int end;
    /// An earlier run of the same region, or this one if it is the first.
    int parent;
};

std::vector<FloorRun> floor_runs(const Maze& maze) {
    std::vector<FloorRun> runs;
    std::vector<int> changes(maze.width() + 2);
    for (int y = 0; y < maze.height(); ++y) {
        int count = 0;
        bool on_floor = false;
        for (int x = 0; x <= maze.width(); ++x) {
            const bool floor = maze.is_floor({x, y});
            changes[count] = maze.index({x, y});
            count += static_cast<int>(floor != std::exchange(on_floor, floor));
        }
        for (int at = 0; at < count; at += 2) {
            runs.push_back({changes[at], changes[at + 1], static_cast<int>(runs.size())});
        }
    }
    return runs;
}

int first_of_region(std::vector<FloorRun>& runs, int run) {
    while (runs[run].parent != run) {
        run = runs[run].parent = runs[runs[run].parent].parent;
    }
    return run;
}

/// Moved up a row, a run overlaps just those that it touches.
void merge_touching(std::vector<FloorRun>& runs, int width) {
    for (int upper = 0, lower = 0; lower < std::ssize(runs);) {
        const int start = runs[lower].start - width;
        const int end = runs[lower].end - width;
        if (runs[upper].start < end && start < runs[upper].end) {
            const int a = first_of_region(runs, upper);
            const int b = first_of_region(runs, lower);
            runs[std::max(a, b)].parent = std::min(a, b);
        }
        const bool upper_is_done = runs[upper].end < end;
        upper += static_cast<int>(upper_is_done);
        lower += static_cast<int>(!upper_is_done);
    }
}

} // namespace

Regions find_regions(const Maze& maze) {
    std::vector<FloorRun> runs = floor_runs(maze);
    merge_touching(runs, maze.width());
    Regions regions{.of_cell = std::vector<int>(maze.area(), Regions::none)};
    for (const FloorRun& run : runs) {
        int region = regions.of_cell[runs[run.parent].start];
        if (region == Regions::none) {
            region = static_cast<int>(regions.sizes.size());
            regions.sizes.push_back(0);
        }
        std::fill(regions.of_cell.begin() + run.start, regions.of_cell.begin() + run.end, region);
        regions.sizes[region] += run.end - run.start;
    }
    if (!runs.empty()) {
        regions.largest = static_cast<int>(
            std::max_element(regions.sizes.begin(), regions.sizes.end()) - regions.sizes.begin());
    }
    return regions;
}

} // namespace mazewars
