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
#include <optional>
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
constexpr int most_marks_tried = 16;
constexpr std::size_t shortlist_length = 600;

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

/// The cells by which territory is measured. Where the maze goes on beyond the arena, the rim
/// stands for all the floor behind it and gives half of them.
Nodes territory_samples(const FloorGraph& graph) {
    const Nodes all = first_nodes(graph.size());
    if (graph.size() < most_arena_cells) {
        return thinned(all, most_territory_samples);
    }
    Nodes samples = thinned(all, most_territory_samples / 2);
    samples.insert(samples.end(), all.end() - most_territory_samples / 2, all.end());
    return samples;
}

using SampleSteps = std::vector<std::int16_t>;

struct BaseCandidate {
    int node = 0;
    bool on_loop = false;
    /// Its exits, with those that stay on the main loops counted twice.
    int ways_in = 0;
    /// Steps to each earlier candidate.
    std::vector<int> apart;
    /// Steps to each of the `territory_samples`.
    SampleSteps to_samples;
};

/// The `marked` first nodes, then sites by farthest-point sampling, mostly from the loops.
std::vector<BaseCandidate> base_candidates(const BaseArena& arena, int marked, int count) {
    const FloorGraph& graph = arena.graph;
    const int wanted = count == most_balanced ? 48 : 72;
    const Nodes samples = territory_samples(graph);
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
        : candidates_(std::move(candidates)), marked_(marked), count_(count),
          absent_(candidates_.front().to_samples.size(), most_arena_cells) {}

    [[nodiscard]] Nodes best() {
        extend(Partial(), 0);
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
    static constexpr int territory_weight = 3;
    /// Thousandths of the gap, if any base that is placed lies off the main loops.
    static constexpr int off_loop_weight = 350;

    /// Some of a set. Adding to it can only lower its `bound`.
    struct Partial {
        Set set{};
        int size = 0;
        /// The least and greatest distances, but for those between marks.
        int gap = max_base_distance;
        int widest = 0;
        int fewest_ways = std::numeric_limits<int>::max();
        int most_ways = 0;
        bool off_loop = false;

        [[nodiscard]] int bound() const {
            const int unfair = std::max(most_ways - fewest_ways, 0) * ways_in_weight +
                               (off_loop ? off_loop_weight : 0);
            return gap * (step_score - unfair) -
                   std::max(widest - max_base_distance, 0) * overshoot_cost;
        }
    };

    [[nodiscard]] Partial with(Partial partial, int next) const {
        const BaseCandidate& candidate = candidates_[next];
        const bool placed = next >= marked_;
        for (int base = 0; placed && base < partial.size; ++base) {
            const int apart = candidate.apart[partial.set[base]];
            partial.gap = std::min(partial.gap, apart);
            // Marks may lie so far apart that no cell is in reach of them all.
            partial.widest = marked_ > 1 ? 0 : std::max(partial.widest, apart);
        }
        partial.fewest_ways = std::min(partial.fewest_ways, candidate.ways_in);
        partial.most_ways = std::max(partial.most_ways, candidate.ways_in);
        partial.off_loop = partial.off_loop || (placed && !candidate.on_loop);
        partial.set[partial.size++] = next;
        return partial;
    }

    [[nodiscard]] bool makes_shortlist(int score) const {
        return shortlist_.size() < shortlist_length || score > shortlist_.front().score;
    }

    /// Tries `partial` with each candidate from `first` on.
    void extend(const Partial& partial, int first) {
        const int end = partial.size < marked_ ? first + 1 : static_cast<int>(candidates_.size());
        for (int next = first; next < end; ++next) {
            const Partial longer = with(partial, next);
            if (!makes_shortlist(longer.bound())) {
                continue;
            }
            if (longer.size < count_) {
                extend(longer, next + 1);
                continue;
            }
            const int score =
                longer.bound() - (loneliest_gap(longer.set) - longer.gap) * uneven_gap_cost;
            if (makes_shortlist(score)) {
                shortlist({score, longer.gap, longer.set});
            }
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

    /// The greatest of the distances from a base to its nearest rival.
    [[nodiscard]] int loneliest_gap(const Set& set) const {
        Set nearest{};
        std::fill_n(nearest.begin(), count_, max_base_distance);
        for (int base = 1; base < count_; ++base) {
            for (int rival = 0; rival < base; ++rival) {
                const int apart = candidates_[set[base]].apart[set[rival]];
                nearest[base] = std::min(nearest[base], apart);
                nearest[rival] = std::min(nearest[rival], apart);
            }
        }
        return std::ranges::max(nearest);
    }

    /// The largest territory less the smallest, in thousandths of all of them. A base's territory
    /// is the floor that is nearer to it than to any other.
    [[nodiscard]] int territory_spread(const Set& set) const {
        std::array<const SampleSteps*, most_balanced> rows{};
        for (int base = 0; base < most_balanced; ++base) {
            rows[base] = base < count_ ? &candidates_[set[base]].to_samples : &absent_;
        }
        // Written out for four, so that the compiler can vectorize it.
        Set territories{};
        for (std::size_t sample = 0; sample < absent_.size(); ++sample) {
            const std::int16_t a = (*rows[0])[sample];
            const std::int16_t b = (*rows[1])[sample];
            const std::int16_t c = (*rows[2])[sample];
            const std::int16_t d = (*rows[3])[sample];
            territories[0] += static_cast<int>(a < std::min(b, std::min(c, d)));
            territories[1] += static_cast<int>(b < std::min(a, std::min(c, d)));
            territories[2] += static_cast<int>(c < std::min(d, std::min(a, b)));
            territories[3] += static_cast<int>(d < std::min(c, std::min(a, b)));
        }
        const auto [least, most] = std::ranges::minmax(std::span(territories).first(count_));
        return 1000 * (most - least) /
               std::max(std::accumulate(territories.begin(), territories.end(), 0), 1);
    }

    std::vector<BaseCandidate> candidates_;
    int marked_;
    int count_;
    /// Stands in for a base that is not there: it is nearest to nothing.
    SampleSteps absent_;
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

/// Goes by path length if the searches fit in the budget, and otherwise by distance on the grid.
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
        bases = without_spare_marks(maze, bases, count);
    }
    // With too little floor, bases share cells.
    for (std::size_t again = 0; std::ssize(bases) < count; ++again) {
        bases.push_back(bases[again]);
    }
    return bases;
}

} // namespace mazewars
