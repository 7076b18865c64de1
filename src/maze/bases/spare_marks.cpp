#include "maze/bases/spare_marks.hpp"

#include "maze/bases/sampling.hpp"
#include "mazewars/maze/paths.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <vector>

namespace mazewars::base_placement {
namespace {

constexpr int most_marks_tried = 16;

/// Tries every `count` of the marks for the greatest distance between the closest two.
struct MarkSearch {
    int count = 0;
    /// The distance from each mark to each.
    std::vector<std::vector<int>> apart;
    Nodes chosen;
    Nodes best;
    int best_gap = -1;

    void extend(int first, int gap) {
        if (gap <= best_gap) {
            return;
        }
        if (std::ssize(chosen) == count) {
            best = chosen;
            best_gap = gap;
            return;
        }
        for (int next = first; next < std::ssize(apart); ++next) {
            int narrowed = gap;
            for (const int place : chosen) {
                narrowed = std::min(narrowed, apart[place][next]);
            }
            chosen.push_back(next);
            extend(next + 1, narrowed);
            chosen.pop_back();
        }
    }
};

/// Which `count` of `marks` lie farthest apart, in order: exact for a handful, and greedy for more.
/// `distances_from(place)` gives that mark's distance to each.
Nodes marks_farthest_apart(int marks, int count, const auto& distances_from) {
    if (marks <= most_marks_tried) {
        MarkSearch search{count};
        for (int place = 0; place < marks; ++place) {
            search.apart.push_back(distances_from(place));
        }
        search.extend(0, FloorGraph::unreached);
        return search.best;
    }
    const Nodes places = first_nodes(marks);
    Nodes chosen{farthest_of(places, distances_from(0))};
    std::vector<int> nearest(marks, FloorGraph::unreached);
    while (std::ssize(chosen) < count) {
        std::ranges::transform(nearest, distances_from(chosen.back()), nearest.begin(),
                               std::ranges::min);
        chosen.push_back(farthest_of(places, nearest));
    }
    std::ranges::sort(chosen);
    return chosen;
}

} // namespace

std::vector<Cell> without_spare_marks(const Maze& maze, const std::vector<Cell>& all, int count) {
    constexpr int most_marks_sampled = 4096;
    constexpr int most_cells_searched = 1'000'000;
    std::vector<Cell> marks;
    for (const int place : thinned(first_nodes(static_cast<int>(all.size())), most_marks_sampled)) {
        marks.push_back(all[place]);
    }
    const int marked = static_cast<int>(marks.size());
    // Making the graph costs about as much as two searches.
    const int searches = 2 + (marked <= most_marks_tried ? marked : count);
    std::optional<FloorGraph> floor;
    Nodes nodes;
    if (searches <= most_cells_searched / maze.area()) {
        floor = whole_floor(maze);
        for (int node = 0; std::ssize(nodes) < marked; ++node) {
            if (floor->cell(node) == marks[nodes.size()]) {
                nodes.push_back(node);
            }
        }
    }
    const auto distances_from = [&](int from) {
        const std::vector<int> steps = floor ? floor->distances(nodes[from]) : std::vector<int>();
        std::vector<int> apart(marked);
        for (int to = 0; to < marked; ++to) {
            apart[to] = floor ? steps[nodes[to]] : grid_distance(marks[from], marks[to]);
        }
        return apart;
    };
    std::vector<Cell> bases;
    for (const int place : marks_farthest_apart(marked, count, distances_from)) {
        bases.push_back(marks[place]);
    }
    return bases;
}

} // namespace mazewars::base_placement
