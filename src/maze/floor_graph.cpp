#include "maze/floor_graph.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace mazewars {

FloorGraph::FloorGraph(const Maze& maze, std::vector<Cell> cells)
    : cells_(std::move(cells)), links_(cells_.size()) {
    // With a margin all round, so that no neighbour needs a bounds check.
    const int stride = maze.width() + 2;
    const auto place = [&](Cell at) { return (at.y + 1) * stride + at.x + 1; };
    std::vector<int> node_at(stride * (maze.height() + 2), -1);
    for (int node = 0; node < size(); ++node) {
        node_at[place(cells_[node])] = node;
    }
    for (int node = 0; node < size(); ++node) {
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const int next = node_at[place(cells_[node] + sides[side])];
            links_[node][side] = next < 0 ? node : next;
        }
    }
}

std::vector<int> FloorGraph::relax(std::span<const int> sources, std::vector<int>& steps) const {
    std::vector<int> queue(sources.begin(), sources.end());
    for (const int source : sources) {
        steps[source] = 0;
    }
    std::size_t end = queue.size();
    for (std::size_t done = 0; done < end; ++done) {
        if (queue.size() < end + sides.size()) {
            queue.resize(2 * end + sides.size());
        }
        const int node = queue[done];
        const int further = steps[node] + 1;
        // Adds instead of branching, since a branch predictor cannot learn a maze.
        for (const int next : links_[node]) {
            const int before = steps[next];
            queue[end] = next;
            end += static_cast<std::size_t>(further < before);
            steps[next] = std::min(before, further);
        }
    }
    queue.resize(end);
    return queue;
}

std::vector<int> FloorGraph::distances(int source) const {
    std::vector<int> steps(cells_.size(), unreached);
    relax({&source, 1}, steps);
    return steps;
}

// Tarjan's bridge search, with a stack of its own because a corridor may be very long.
std::vector<int> FloorGraph::largest_looped_part() const {
    struct Descent {
        int node = 0;
        int parent = 0;
        std::size_t first_open = 0;
        std::size_t side = 0;
    };
    std::vector<int> order(cells_.size());
    std::vector<int> low(cells_.size());
    std::vector<Descent> stack;
    std::vector<int> open;
    std::vector<int> largest;
    int visited = 0;
    const auto enter = [&](int node, int parent) {
        order[node] = low[node] = ++visited;
        stack.push_back({node, parent, open.size()});
        open.push_back(node);
    };
    for (int root = 0; root < size(); ++root) {
        if (order[root] == 0) {
            enter(root, root);
        }
        while (!stack.empty()) {
            const auto [node, parent, first_open, side] = stack.back();
            if (side < sides.size()) {
                ++stack.back().side;
                if (const int next = links_[node][side]; order[next] == 0) {
                    enter(next, node);
                } else if (next != parent) {
                    low[node] = std::min(low[node], order[next]);
                }
                continue;
            }
            stack.pop_back();
            low[parent] = std::min(low[parent], low[node]);
            if (low[node] == order[node]) {
                if (open.size() - first_open > largest.size()) {
                    largest.assign(open.begin() + static_cast<std::ptrdiff_t>(first_open),
                                   open.end());
                }
                open.resize(first_open);
            }
        }
    }
    std::ranges::sort(largest);
    return largest;
}

} // namespace mazewars
