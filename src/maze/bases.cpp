// Farthest-point sampling spreads a few dozen candidates over the middle of the maze. A
// branch-and-bound search shortlists the sets of them that lie far apart and evenly, and the set
// that also divides the floor most evenly wins. Every stage has a fixed budget.
#include "mazewars/maze/bases.hpp"

#include "maze/floor_graph.hpp"
#include "mazewars/maze/paths.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace mazewars {
namespace {

using Nodes = std::vector<int>;

/// More bases than this are only spread out.
constexpr int most_balanced = 4;
/// Only this much floor is searched, round the middle of the maze or round its marks.
constexpr int most_arena_cells = 8'000;
constexpr int most_territory_samples = 768;
constexpr std::size_t shortlist_length = 300;

Nodes first_nodes(int count) {
    Nodes nodes(count);
    std::iota(nodes.begin(), nodes.end(), 0);
    return nodes;
}

/// At most `most` of `nodes`, at even intervals.
Nodes thinned(const Nodes& nodes, int most) {
    Nodes kept(std::min<std::size_t>(nodes.size(), most));
    for (std::size_t place = 0; place < kept.size(); ++place) {
        kept[place] = nodes[place * nodes.size() / kept.size()];
    }
    return kept;
}

int farthest_of(const Nodes& nodes, const std::vector<int>& steps) {
    return *std::ranges::max_element(nodes, {}, [&](int node) { return steps[node]; });
}

/// Farthest-point sampling: adds the one of `choices` that is farthest from all of `chosen`, but no
/// farther than `reach` if that can be, until there are `count` or none is left.
Nodes spread_out(const FloorGraph& graph, Nodes chosen, const Nodes& choices, int count,
                 int reach) {
    std::vector<int> steps(graph.size(), FloorGraph::unreached);
    graph.relax(chosen, steps);
    const auto merit = [&](int node) { return steps[node] > reach ? 1 : 2 * steps[node]; };
    while (std::ssize(chosen) < count) {
        const int next = *std::ranges::max_element(choices, {}, merit);
        if (steps[next] == 0) {
            break;
        }
        chosen.push_back(next);
        graph.relax({&next, 1}, steps);
    }
    return chosen;
}

/// Tries every `count` of the marks for the greatest distance between the closest two.
struct MarkSearch {
    const Nodes& marks;
    int count = 0;
    /// By place in `marks`, twice.
    std::vector<std::vector<int>> apart;
    Nodes chosen;
    Nodes best;
    int best_gap = -1;

    void extend(int first, int gap) {
        if (gap <= best_gap) {
            return;
        }
        if (std::ssize(chosen) == count) {
            best.clear();
            for (const int place : chosen) {
                best.push_back(marks[place]);
            }
            best_gap = gap;
            return;
        }
        for (int next = first; next < std::ssize(marks); ++next) {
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

/// Exact for a handful of marks, and greedy where a search from each would take too long.
Nodes marks_farthest_apart(const FloorGraph& floor, const Nodes& marks, int count) {
    constexpr int most_marks_tried = 16;
    constexpr int most_cells_searched = 800'000;
    constexpr int most_marks_sampled = 4096;
    if (std::ssize(marks) > std::min(most_marks_tried, most_cells_searched / floor.size())) {
        const int outermost = farthest_of(marks, floor.distances(marks.front()));
        Nodes chosen = spread_out(floor, {outermost}, thinned(marks, most_marks_sampled), count,
                                  FloorGraph::unreached);
        std::ranges::sort(chosen);
        return chosen;
    }
    MarkSearch search{marks, count};
    for (const int from : marks) {
        const std::vector<int> steps = floor.distances(from);
        std::vector<int>& row = search.apart.emplace_back();
        for (const int to : marks) {
            row.push_back(steps[to]);
        }
    }
    search.extend(0, FloorGraph::unreached);
    return search.best;
}

/// Its nodes are in reading order.
FloorGraph whole_floor(const Maze& maze) {
    std::vector<Cell> cells;
    cells.reserve(maze.area());
    for (const Cell cell : maze.cells()) {
        if (maze.is_floor(cell)) {
            cells.push_back(cell);
        }
    }
    return {maze, std::move(cells)};
}

Cell floor_nearest_to(const Maze& maze, Cell centre) {
    Cell nearest;
    int least = FloorGraph::unreached;
    for (const Cell cell : maze.cells()) {
        if (grid_distance(cell, centre) < least && maze.is_floor(cell)) {
            nearest = cell;
            least = grid_distance(cell, centre);
        }
    }
    return nearest;
}

/// Halfway between the two ends of the maze, which a double sweep finds. Open floor has a whole
/// diagonal of such cells, so the centre of mass has a say too; on a huge maze it decides alone.
Cell middle_of(const Maze& maze) {
    Cell sum;
    int floor_cells = 0;
    for (const Cell cell : maze.cells()) {
        const int is_floor = static_cast<int>(maze.is_floor(cell));
        sum = sum + Cell{is_floor * cell.x, is_floor * cell.y};
        floor_cells += is_floor;
    }
    const Cell centre{sum.x / std::max(floor_cells, 1), sum.y / std::max(floor_cells, 1)};
    if (floor_cells == 0 || floor_cells > 4 * most_arena_cells) {
        return floor_nearest_to(maze, centre);
    }
    const FloorGraph floor = whole_floor(maze);
    const Nodes all = first_nodes(floor.size());
    const std::vector<int> from_one = floor.distances(farthest_of(all, floor.distances(0)));
    const std::vector<int> from_other = floor.distances(farthest_of(all, from_one));
    return floor.cell(std::ranges::min(all, {}, [&](int node) {
        return 2 * std::max(from_one[node], from_other[node]) +
               grid_distance(floor.cell(node), centre);
    }));
}

/// The floor that is searched. Its nodes are in order of distance from the marks, which come first,
/// or from the middle of a maze that has none.
struct BaseArena {
    FloorGraph graph;
    /// Where a base may be placed, in order. Dead ends are left out if there is enough other floor.
    Nodes sites;
    /// The sites on the maze's main loops, in order.
    Nodes looped;
};

/// The floor nearest to `cells`, with sites up to `reach` steps from them.
BaseArena arena_around(const Maze& maze, std::vector<Cell> cells, int reach, int count) {
    std::vector<bool> seen(maze.area());
    for (const Cell cell : cells) {
        seen[maze.index(cell)] = true;
    }
    std::vector<int> steps(cells.size());
    for (std::size_t done = 0; done < cells.size() && cells.size() < most_arena_cells; ++done) {
        for (const Cell side : sides) {
            if (const Cell next = cells[done] + side;
                maze.is_floor(next) && !seen[maze.index(next)]) {
                seen[maze.index(next)] = true;
                cells.push_back(next);
                steps.push_back(steps[done] + 1);
            }
        }
    }
    const int near = static_cast<int>(std::ranges::upper_bound(steps, reach) - steps.begin());
    BaseArena arena{{maze, std::move(cells)}, first_nodes(near)};
    std::erase_if(arena.sites, [&](int node) { return exits(maze, arena.graph.cell(node)) < 2; });
    if (std::ssize(arena.sites) < 4 * count) {
        arena.sites = first_nodes(near);
    }
    arena.looped = arena.graph.largest_looped_part();
    std::erase_if(arena.looped, [&](int node) { return node >= near; });
    return arena;
}

struct BaseCandidate {
    int node = 0;
    bool on_loop = false;
    /// Its exits, with those that stay on the main loops counted twice.
    int ways_in = 0;
    /// Steps to each earlier candidate.
    std::vector<int> apart;
    /// Steps to each of the cells by which territory is measured.
    std::vector<std::int16_t> to_samples;
};

/// The `marked` first nodes, then sites by farthest-point sampling, mostly from the loops.
std::vector<BaseCandidate> base_candidates(const BaseArena& arena, int marked, int count) {
    const FloorGraph& graph = arena.graph;
    const int wanted = count == most_balanced ? 48 : 72;
    const Nodes samples = thinned(first_nodes(graph.size()), most_territory_samples);
    const Nodes start = marked > 0 ? first_nodes(marked) : Nodes{arena.sites.back()};
    const int from_loops = std::min(
        wanted * 3 / 4, static_cast<int>(2 * arena.looped.size() * wanted / arena.sites.size()));
    Nodes nodes = spread_out(graph, start, arena.looped, from_loops, FloorGraph::unreached);
    nodes = spread_out(graph, nodes, arena.sites, wanted, FloorGraph::unreached);
    std::vector<BaseCandidate> candidates;
    for (const int node : nodes) {
        const std::vector<int> steps = graph.distances(node);
        BaseCandidate candidate{node, std::ranges::binary_search(arena.looped, node)};
        for (const int next : graph.neighbours(node)) {
            if (next != node) {
                candidate.ways_in += std::ranges::binary_search(arena.looped, next) ? 2 : 1;
            }
        }
        for (const BaseCandidate& earlier : candidates) {
            candidate.apart.push_back(std::min(steps[earlier.node], 2 * max_base_distance));
        }
        candidate.to_samples.resize(samples.size());
        std::ranges::transform(samples, candidate.to_samples.begin(), [&](int sample) {
            return static_cast<std::int16_t>(std::min(steps[sample], most_arena_cells));
        });
        candidates.push_back(std::move(candidate));
    }
    return candidates;
}

/// Finds the best set of up to `most_balanced` candidates that includes the marked ones. A score is
/// the distance between the closest two, less a share of it for each kind of unfairness.
class BalanceSearch {
public:
    BalanceSearch(std::vector<BaseCandidate> candidates, int marked, int count)
        : candidates_(std::move(candidates)), marked_(marked), count_(count) {}

    [[nodiscard]] Nodes best() {
        extend({0, 1, 2, 3}, marked_, max_base_distance, 0);
        std::ranges::sort(shortlist_, std::greater{});
        Entry winner{std::numeric_limits<int>::min()};
        for (Entry entry : shortlist_) {
            if (entry.score <= winner.score) {
                break;
            }
            entry.score -= entry.gap * territory_weight * territory_spread(entry.set);
            winner = std::max(winner, entry);
        }
        Nodes nodes;
        for (int base = 0; base < count_; ++base) {
            nodes.push_back(candidates_[winner.set[base]].node);
        }
        return nodes;
    }

private:
    /// Places in `candidates_`, rising.
    using Set = std::array<int, most_balanced>;

    struct Entry {
        int score = 0;
        int gap = 0;
        Set set{};

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    /// Scores are in thousandths of a step.
    static constexpr int step_score = 1000;
    static constexpr int overshoot_cost = 3 * step_score;
    static constexpr int uneven_gap_cost = 3 * step_score / 2;
    /// Thousandths of the gap, for each unit of difference.
    static constexpr int ways_in_weight = 80;
    static constexpr int territory_weight = 2;
    /// Thousandths of the gap, if any base that is placed lies off the main loops.
    static constexpr int off_loop_weight = 350;

    /// `gap` and `widest` are the least and greatest distances so far, but for those between marks.
    void extend(Set set, int size, int gap, int widest) {
        const int bound =
            gap * step_score - std::max(widest - max_base_distance, 0) * overshoot_cost;
        if (shortlist_.size() == shortlist_length && bound <= shortlist_.front().score) {
            return;
        }
        if (size == count_) {
            shortlist({bound - unevenness(set, gap), gap, set});
            return;
        }
        for (int next = size == 0 ? 0 : set[size - 1] + 1; next < std::ssize(candidates_); ++next) {
            int least = gap;
            int most = widest;
            for (int base = 0; base < size; ++base) {
                least = std::min(least, candidates_[next].apart[set[base]]);
                most = std::max(most, candidates_[next].apart[set[base]]);
            }
            set[size] = next;
            // Marks may lie so far apart that no cell is in reach of them all.
            extend(set, size + 1, least, marked_ > 1 ? 0 : most);
        }
    }

    /// Keeps the best entries in a heap with the worst on top.
    void shortlist(const Entry& entry) {
        shortlist_.push_back(entry);
        std::ranges::push_heap(shortlist_, std::greater{});
        if (shortlist_.size() > shortlist_length) {
            std::ranges::pop_heap(shortlist_, std::greater{});
            shortlist_.pop_back();
        }
    }

    /// The cost of poor or unequal ways in, and of unequal distances to the nearest rival.
    [[nodiscard]] int unevenness(const Set& set, int gap) const {
        Set nearest;
        nearest.fill(max_base_distance);
        int fewest_ways = std::numeric_limits<int>::max();
        int most_ways = 0;
        bool off_loop = false;
        for (int base = 0; base < count_; ++base) {
            const BaseCandidate& candidate = candidates_[set[base]];
            off_loop = off_loop || (base >= marked_ && !candidate.on_loop);
            fewest_ways = std::min(fewest_ways, candidate.ways_in);
            most_ways = std::max(most_ways, candidate.ways_in);
            for (int rival = 0; rival < base; ++rival) {
                nearest[base] = std::min(nearest[base], candidate.apart[set[rival]]);
                nearest[rival] = std::min(nearest[rival], candidate.apart[set[rival]]);
            }
        }
        const int loneliest = *std::max_element(nearest.begin(), nearest.begin() + count_);
        return (loneliest - gap) * uneven_gap_cost +
               gap *
                   ((most_ways - fewest_ways) * ways_in_weight + (off_loop ? off_loop_weight : 0));
    }

    /// The largest territory less the smallest, in thousandths of all of them. A base's territory
    /// is the floor that is nearer to it than to any other.
    [[nodiscard]] int territory_spread(const Set& set) const {
        Set territories{};
        std::vector<std::int16_t> to_rival;
        for (int base = 0; base < count_; ++base) {
            to_rival = candidates_[set[(base + 1) % count_]].to_samples;
            for (int other = 2; other < count_; ++other) {
                std::ranges::transform(to_rival,
                                       candidates_[set[(base + other) % count_]].to_samples,
                                       to_rival.begin(), std::ranges::min);
            }
            territories[base] = std::inner_product(to_rival.begin(), to_rival.end(),
                                                   candidates_[set[base]].to_samples.begin(), 0,
                                                   std::plus{}, std::greater{});
        }
        const auto [least, most] = std::ranges::minmax(std::span(territories).first(count_));
        return 1000 * (most - least) /
               std::max(std::accumulate(territories.begin(), territories.end(), 0), 1);
    }

    std::vector<BaseCandidate> candidates_;
    int marked_;
    int count_;
    std::vector<Entry> shortlist_;
};

/// The `marked` first nodes and then the placed bases: `count` in all, if there is room.
Nodes bases_in(const BaseArena& arena, int marked, int count) {
    if (count >= 2 && count <= most_balanced && std::ssize(arena.sites) >= count) {
        return BalanceSearch(base_candidates(arena, marked, count), marked, count).best();
    }
    const bool roomy_loops = std::ssize(arena.looped) >=
                             std::max<std::ptrdiff_t>(std::ssize(arena.sites) / 2, 4 * count);
    const Nodes& sites = roomy_loops ? arena.looped : arena.sites;
    const Nodes start = marked > 0 ? first_nodes(marked) : Nodes{sites.back()};
    return spread_out(arena.graph, start, sites, count, max_base_distance);
}

std::vector<Cell> with_placed_bases(const Maze& maze, const std::vector<Cell>& marks, int count) {
    const int marked = static_cast<int>(marks.size());
    const int reach = count > most_balanced ? FloorGraph::unreached
                      : marks.empty()       ? max_base_distance * 2 / 3
                                            : max_base_distance;
    const BaseArena arena =
        arena_around(maze, marks.empty() ? std::vector{middle_of(maze)} : marks, reach, count);
    std::vector<Cell> bases;
    for (const int node : bases_in(arena, marked, count)) {
        bases.push_back(arena.graph.cell(node));
    }
    std::ranges::sort(bases.begin() + marked, bases.end(), {},
                      [&](Cell cell) { return maze.index(cell); });
    return bases;
}

std::vector<Cell> without_spare_marks(const Maze& maze, int count) {
    const FloorGraph floor = whole_floor(maze);
    Nodes marks = first_nodes(floor.size());
    std::erase_if(marks, [&](int node) { return maze.at(floor.cell(node)) != Tile::Base; });
    std::vector<Cell> bases;
    for (const int node : marks_farthest_apart(floor, marks, count)) {
        bases.push_back(floor.cell(node));
    }
    return bases;
}

} // namespace

std::vector<Cell> place_bases(const Maze& maze, int count) {
    if (count < 1 || maze.area() == 0) {
        return std::vector<Cell>(std::max(count, 0));
    }
    std::vector<Cell> bases;
    for (const Cell cell : maze.cells()) {
        if (maze.at(cell) == Tile::Base) {
            bases.push_back(cell);
        }
    }
    if (std::ssize(bases) < count) {
        bases = with_placed_bases(maze, bases, count);
    } else if (std::ssize(bases) > count) {
        bases = without_spare_marks(maze, count);
    }
    // With too little floor, bases share cells.
    for (std::size_t again = 0; std::ssize(bases) < count; ++again) {
        bases.push_back(bases[again]);
    }
    return bases;
}

} // namespace mazewars
