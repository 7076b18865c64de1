#include "maze/regions.hpp"

namespace mazewars {

Regions find_regions(const Maze& maze) {
    Regions regions{.of_cell = std::vector<int>(maze.area(), Regions::none)};
    std::vector<Cell> frontier;
    for (const Cell start : maze.cells()) {
        const int region = static_cast<int>(regions.sizes.size());
        int size = 0;
        const auto reach = [&](Cell cell) {
            if (maze.is_floor(cell) && regions.of_cell[maze.index(cell)] == Regions::none) {
                regions.of_cell[maze.index(cell)] = region;
                frontier.push_back(cell);
                ++size;
            }
        };
        reach(start);
        while (!frontier.empty()) {
            const Cell cell = frontier.back();
            frontier.pop_back();
            for (const Cell side : sides) {
                reach(cell + side);
            }
        }
        if (size > 0) {
            if (regions.largest == Regions::none || size > regions.sizes[regions.largest]) {
                regions.largest = region;
            }
            regions.sizes.push_back(size);
        }
    }
    return regions;
}

} // namespace mazewars
